#pragma once

#include <functional>
#include <optional>
#include <string>

#include "engine/store/fact_table.hpp"
#include "inarow/score.hpp"

namespace inarow {

/// The format of a store, as docs/stores.md describes it. For one thread at a time. Everything here
/// throws InputError for a file that cannot be trusted, and LimitError if the disk fails.
class StoreFile {
 public:
  /// A store is of version 1 until it gets its first FamilyFact.
  static constexpr int kVersion = 2;

  struct Row {
    std::string position;
    Bounds bounds;
    std::uint64_t nodes;
  };

  /// With a game, the store must be of that one, and is made if the file is missing or empty.
  StoreFile(const std::string& path, const std::optional<std::string>& game);
  explicit StoreFile(Database database);
  StoreFile(StoreFile&&) = delete;

  /// Whether the file is missing or empty.
  static bool is_yet_to_be_made(const std::string& path);

  const std::string& name() const { return database_.name(); }
  const std::string& game() const { return game_; }
  Database& database() { return database_; }

  std::optional<Row> find(const std::string& position);

  /// Adds to what is known of the position, and says whether that is more. `source` is named if the
  /// two contradict each other. Requires: a transaction.
  bool add(const Row& row, const std::string& source);

  void for_each_row(const std::function<void(const Row&)>& visit);

  /// At most so many of the costliest rows, the cheapest of them first.
  void for_costliest_rows(std::size_t count, const std::function<void(const Row&)>& visit);

  /// The same three for the facts that are not of one board.
  bool add_family_fact(const Fact& fact, const std::string& source);
  void for_each_family_fact(const FactTable::Visitor& visit);
  void for_costliest_family_facts(std::size_t count, const FactTable::Visitor& visit);

  /// Gives free pages back to the file system.
  void compact();

 private:
  void make_if_empty(const std::string& game);
  void check_whole_file();
  Row row_of(const Query& query) const;
  void visit_rows(Query& rows, bool has_row, const std::function<void(const Row&)>& visit) const;

  Database database_;
  std::string game_;
  std::vector<std::unique_ptr<FactTable>> fact_tables_ = fact_tables(database_, game_);
  std::optional<Query> find_;
  std::optional<Query> replace_;
};

}  // namespace inarow
