#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/fact.hpp"
#include "engine/store/database.hpp"

namespace inarow {

/// The table of a store that holds one kind of FamilyFact. Its family writes it, and it throws as
/// StoreFile does.
class FactTable {
 public:
  using Visitor = std::function<void(const Fact&)>;

  virtual ~FactTable() = default;

  virtual std::string_view kind() const = 0;

  /// Says whether the fact is new. `source` is named if an old one contradicts it.
  /// Requires: a transaction, and a fact of its kind.
  virtual bool add(const Fact& fact, const std::string& source) = 0;

  virtual void for_each(const Visitor& visit) = 0;

  /// At most so many of the costliest, the cheapest of them first.
  virtual void for_costliest(std::size_t count, const Visitor& visit) = 0;
};

/// Those of all the families. They refer to both arguments.
std::vector<std::unique_ptr<FactTable>> fact_tables(Database& database, const std::string& game);

}  // namespace inarow
