#pragma once

#include <fmt/format.h>

#include <optional>
#include <string>

#include "inarow/errors.hpp"

namespace inarow {

/// An InputError whose kind and parts a program can read, to say it in words of its own.
class Refusal : public InputError {
 public:
  enum class Code {
    bad_input,  ///< Any other InputError.
    bad_game,
    bad_position,
    bad_move,
    zero_among_moves,  ///< They count from 1. That casts doubt on all others from the same source.
    base_in_doubt,     ///< The numbers may count from 0 or from 1.
    game_over,
    needs_moves,
    bad_tree,
  };

  /// What does not apply is 0 or empty. Numbers count from 1.
  struct Place {
    int move = 0;
    std::string word{};  ///< That move, as it was written.
    int line = 0;
    int column = 0;
  };

  /// The `cause` is the message without its place, and without advice that names an option.
  Refusal(Code kind, const std::string& message, std::string bare_cause, Place where)
      : InputError(message), code(kind), cause(std::move(bare_cause)), place(std::move(where)) {}
  Refusal(Code kind, const std::string& message) : Refusal(kind, message, message, {}) {}

  /// The error as it is, if it has a code already.
  static Refusal of(const InputError& error, Code otherwise) {
    const auto* const refusal = dynamic_cast<const Refusal*>(&error);
    return refusal != nullptr ? *refusal : Refusal(otherwise, error.what());
  }

  /// The same, with these words before its message.
  Refusal within(std::string_view subject) const {
    return {code, fmt::format("{}: {}", subject, what()), cause, place};
  }

  Code code;
  std::string cause;
  Place place;
};

/// Throws InputError with this cause.
template <class... Values>
[[noreturn]] void refuse(fmt::format_string<Values...> cause, Values&&... values) {
  throw InputError(fmt::format(cause, std::forward<Values>(values)...));
}

/// The result of `read`, or nothing if it throws InputError.
auto unless_refused(const auto& read) -> std::optional<decltype(read())> try {
  return read();
} catch (const InputError&) {
  return std::nullopt;
}

}  // namespace inarow
