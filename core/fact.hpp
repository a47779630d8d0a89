#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>

#include "core/packed_board.hpp"

namespace inarow {

/// A result of a kind that only its family of games can read. All others just carry its bytes: to a
/// store, or to another machine.
class FamilyFact {
 public:
  /// `Kind::kName` tells it from all other kinds.
  template <class Kind>
  explicit FamilyFact(const Kind& fact) {
    static_assert(std::is_trivially_copyable_v<Kind> && sizeof(Kind) <= sizeof(bytes_));
    static_assert(Kind::kName.size() < sizeof(kind_));
    Kind::kName.copy(kind_.data(), Kind::kName.size());
    std::memcpy(bytes_.data(), &fact, sizeof(Kind));
  }

  std::string_view kind() const { return kind_.data(); }

  /// Nothing if it is of another kind.
  template <class Kind>
  std::optional<Kind> as() const {
    if (kind() != Kind::kName) return std::nullopt;
    Kind fact{};
    std::memcpy(static_cast<void*>(&fact), bytes_.data(), sizeof(Kind));
    return fact;
  }

 private:
  std::array<char, 16> kind_{};
  std::array<std::byte, 208> bytes_{};
};

/// What has been proved about an unfinished position, and the nodes that it took.
struct Fact {
  /// A search reports no cheaper result, since finding one again costs less than keeping it.
  static constexpr std::uint64_t kLeastNodes = 1 << 11;

  PackedBoard board{};
  Bounds bounds{};
  std::uint64_t nodes = 0;
  std::optional<FamilyFact> of_family{};    ///< In place of a board, whose bounds then say nothing.
  std::uint64_t least_nodes = kLeastNodes;  ///< Fewer, from a search whose nodes take long.

  /// After so much work in all. The price grows with the work, so the number of results grows only
  /// with its logarithm, and each is a tiny share of the whole.
  bool is_worth_keeping(std::uint64_t total) const {
    return nodes >= std::max(least_nodes, total >> 14);
  }
};

}  // namespace inarow
