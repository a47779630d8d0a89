#pragma once

// Does this proof hold?

#include <atomic>
#include <functional>

#include "api/explain.hpp"

namespace inarow::api {

struct CheckRequest {
  std::function<std::optional<std::string>()> next_line;  ///< Nothing at the end.
  std::function<std::string()> place;                     ///< That of the last line, for an error.

  /// The game that it must be about, and the option by which the user has said so.
  std::optional<Rules> game{};
  std::string_view game_option{};

  const std::atomic<bool>* interrupt = nullptr;
  std::function<void(std::uint64_t lemmas)> on_progress{};
};

struct CheckReply {
  std::optional<proof::Claim> claim;  ///< If it was read, whether or not it is true.
  std::optional<std::string> flaw;    ///< With its place. Nothing if the proof holds.
  std::uint64_t lemmas = 0;
  double seconds = 0;

  Json json() const;
  std::string report() const;
};

/// Throws InputError if the text is no proof, LimitError if it is too large for the memory, and
/// Stopped on an interrupt.
CheckReply check(const CheckRequest& request);

/// The same, and InputError unless the proof holds.
PlayableProof check_for_play(const CheckRequest& request);

}  // namespace inarow::api
