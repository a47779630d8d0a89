#pragma once

#include <string>
#include <vector>

#include "core/fact.hpp"

namespace inarow::cluster {

/// All ranks run one program with the same options, so numbers cross as they lie in memory.
struct Message {
  enum class Kind {
    // To a worker, which answers each job exactly once.
    job,
    cancel,
    quit,
    // From one.
    reached,
    missed,
    too_large,
    cancelled,
    interrupted,
    failed,
    contradicted,
  };

  struct Head {
    Kind kind;
    /// A job asks whether the side to move reaches the target.
    PackedBoard board{};
    Score target{};
    /// Of a job, the most for each of the worker's threads, or 0 for any. Of an answer, those
    /// spent.
    std::uint64_t nodes = 0;
    /// What a result on the way must have cost to be passed on.
    std::uint64_t least_fact_nodes = 0;
    std::size_t facts = 0;
  };

  Head head;
  std::vector<Fact> facts{};
  std::string failure{};

  std::string encoded() const {
    Head counted = head;
    counted.facts = facts.size();
    std::string bytes(reinterpret_cast<const char*>(&counted), sizeof(Head));
    for (const Fact& fact : facts) bytes.append(reinterpret_cast<const char*>(&fact), sizeof(Fact));
    return bytes + failure;
  }

  static Message decoded(const std::string& bytes) {
    Message message{};
    std::size_t at = 0;
    const auto read = [&](auto& value) {
      at += bytes.copy(reinterpret_cast<char*>(&value), sizeof(value), at);
    };
    read(message.head);
    message.facts.resize(message.head.facts);
    for (Fact& fact : message.facts) read(fact);
    message.failure = bytes.substr(at);
    return message;
  }
};

}  // namespace inarow::cluster
