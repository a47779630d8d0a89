#include "engine/store/fact_table.hpp"

#include "engine/backends/placement/attack_table.hpp"

namespace inarow {

std::vector<std::unique_ptr<FactTable>> fact_tables(Database& database, const std::string& game) {
  std::vector<std::unique_ptr<FactTable>> tables;
  tables.push_back(std::make_unique<AttackTable>(database, game));
  return tables;
}

}  // namespace inarow
