#pragma once

#include "api/explain.hpp"
#include "app/commands.hpp"

// Proofs as the commands read them.
namespace inarow::app {

/// A checker that heeds an interrupt within a line.
proof::Checker interruptible_checker(std::deque<proof::Lemma>* kept = nullptr);

/// The flaw and its place, or nothing if the proof holds. Throws InputError if the file is no
/// proof, LimitError if it is too large for the memory, and Stopped on an interrupt.
std::optional<std::string> check_proof(const std::string& path, const Arguments& arguments,
                                       proof::Checker& checker);

/// Throws InputError unless the proof holds, and otherwise as `check_proof` does.
api::PlayableProof read_playable_proof(const std::string& path, const Arguments& arguments);

}  // namespace inarow::app
