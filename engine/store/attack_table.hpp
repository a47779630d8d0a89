#pragma once

#include <functional>
#include <string>

#include "core/fact.hpp"
#include "engine/store/database.hpp"

namespace inarow {

/// The table `attacks` of a store of version 2, as docs/stores.md describes it. A store of version
/// 1 reads as having no rows. It throws as StoreFile does.
class AttackTable {
 public:
  struct Row {
    std::string cells;
    std::int64_t moves_left;
    bool attacker_moves;
    bool defender_has_lines;
    bool attacker_wins;
    std::uint64_t nodes;

    static Row of(const AttackResult& result, int cells, std::uint64_t nodes);
    AttackResult result() const;
  };
  using Visitor = std::function<void(const Row&)>;

  AttackTable(Database& database, const std::string& game) : database_(database), game_(game) {}

  /// Says whether the row is new. `source` is named if an old one contradicts it.
  /// Requires: a transaction.
  bool add(const Row& row, const std::string& source);

  void for_each_row(const Visitor& visit);

  /// At most so many of the costliest rows, the cheapest of them first.
  void for_costliest_rows(std::size_t count, const Visitor& visit);

 private:
  bool exists();
  std::int64_t checksum_of(const Row& row) const;
  void visit_rows(Query& rows, bool has_row, const Visitor& visit) const;

  Database& database_;
  const std::string& game_;
};

}  // namespace inarow
