#pragma once

#include <string>

#include "core/games/placement/attack_result.hpp"
#include "engine/store/fact_table.hpp"

namespace inarow {

/// The table `attacks` of a store of version 2, as docs/stores.md describes it. A store of version
/// 1 reads as having no rows.
class AttackTable final : public FactTable {
 public:
  struct Row {
    std::string cells;
    std::int64_t moves_left;
    bool attacker_moves;
    bool defender_has_lines;
    bool attacker_wins;
    std::uint64_t nodes;

    static Row of(const AttackResult& result, std::uint64_t nodes);
    AttackResult result() const;
  };

  AttackTable(Database& database, const std::string& game) : database_(database), game_(game) {}

  std::string_view kind() const override { return AttackResult::kName; }
  bool add(const Fact& fact, const std::string& source) override;
  void for_each(const Visitor& visit) override;
  void for_costliest(std::size_t count, const Visitor& visit) override;

 private:
  bool exists();
  std::int64_t checksum_of(const Row& row) const;
  void visit_rows(Query& rows, bool has_row, const Visitor& visit) const;

  Database& database_;
  const std::string& game_;
};

}  // namespace inarow
