#include "engine/store/store_file.hpp"

#include <algorithm>
#include <filesystem>

#include "inarow/errors.hpp"

namespace inarow {
namespace {

constexpr std::int64_t kApplicationId = 0x494E5257;  // "INRW"

constexpr const char* kTables = R"(
CREATE TABLE game (spec TEXT NOT NULL);
CREATE TABLE bounds (
  position TEXT PRIMARY KEY,
  ply INTEGER NOT NULL,
  lower INTEGER NOT NULL,
  upper INTEGER NOT NULL,
  nodes INTEGER NOT NULL,
  checksum INTEGER NOT NULL
) WITHOUT ROWID)";

std::int64_t checksum_of(const std::string& game, const StoreFile::Row& row) {
  return checksum(game + ' ' + row.position + ' ' + std::to_string(row.bounds.lower.value) + ' ' +
                  std::to_string(row.bounds.upper.value));
}

void check_identity(Database& database) {
  if (database.number("PRAGMA application_id") != kApplicationId) {
    throw InputError("'" + database.name() + "' is not a store");
  }
  if (const auto version = database.number("PRAGMA user_version");
      version < 1 || version > StoreFile::kVersion) {
    throw InputError("the store '" + database.name() + "' is of version " +
                     std::to_string(version) + ", and this program reads versions 1 to " +
                     std::to_string(StoreFile::kVersion));
  }
}

/// Opening a database may change it, so another program's is refused before that.
const std::string& unless_foreign(const std::string& path) {
  std::error_code error;
  const auto status = std::filesystem::status(path, error);
  if (!std::filesystem::exists(status)) return path;
  if (!std::filesystem::is_regular_file(status)) throw InputError("'" + path + "' is not a store");
  if (std::filesystem::file_size(path, error) == 0) return path;
  Database database(path, Database::Access::peek);
  // The header is then believed even if the rest of the file is behind it, as in mid-write.
  database.run("PRAGMA writable_schema = ON");
  check_identity(database);
  return path;
}

/// Where one line fills all 64 or 128 cells, nobody can make it, yet 0.1.0 stored wins and losses.
/// Such rows are passed over, and the next answer replaces them.
bool is_misjudged(const std::string& game, const StoreFile::Row& row) {
  return (game == "1x64,k=64" || game == "1x1x64,k=64" || game == "1x128,k=128" ||
          game == "1x1x128,k=128") &&
         row.bounds.clamp(Score{0}) != Score{0};
}

std::string range_text(Bounds bounds) {
  const std::string lower = std::to_string(bounds.lower.value);
  return bounds.is_exact() ? lower : lower + " to " + std::to_string(bounds.upper.value);
}

}  // namespace

StoreFile::StoreFile(const std::string& path, const std::optional<std::string>& game)
    : database_(unless_foreign(path),
                game ? Database::Access::create : Database::Access::existing) {
  if (game) make_if_empty(*game);
  database_.run_interruptibly([&] { check_whole_file(); });
  if (game && *game != game_) {
    throw InputError("the store '" + path + "' is of " + game_ + ", not of " + *game);
  }
}

StoreFile::StoreFile(Database database) : database_(std::move(database)) { check_whole_file(); }

bool StoreFile::is_yet_to_be_made(const std::string& path) {
  std::error_code error;
  const bool is_empty = std::filesystem::file_size(path, error) == 0;
  return is_empty || error == std::errc::no_such_file_or_directory;
}

void StoreFile::make_if_empty(const std::string& game) {
  if (database_.number("PRAGMA application_id") != 0) return;
  Transaction transaction(database_);
  // Another process may have been quicker.
  if (database_.number("PRAGMA schema_version") != 0) return;
  database_.run(("PRAGMA application_id = " + std::to_string(kApplicationId) +
                 "; PRAGMA user_version = 1;" + kTables)
                    .c_str());
  Query(database_, "INSERT INTO game VALUES (?)").start({game});
  transaction.commit();
}

void StoreFile::check_whole_file() {
  check_identity(database_);
  Query structure(database_, "PRAGMA quick_check(1)");
  if (!structure.start() || structure.text(0) != "ok") {
    database_.fail_as_damaged("its pages do not fit together");
  }
  Query game(database_, "SELECT spec FROM game");
  if (game.start()) game_ = game.text(0);
  if (game_.empty() || game.next() ||
      game_.find_first_not_of("0123456789,=abcdefghijklmnopqrstuvwxyz") != game_.npos) {
    database_.fail_as_damaged("it does not name one game");
  }
  for_each_row([](const Row& /*checked*/) {});
  for_each_family_fact([](const Fact& /*checked*/) {});
  find_.emplace(database_,
                "SELECT position, lower, upper, nodes, checksum FROM bounds WHERE position = ?");
  replace_.emplace(database_,
                   "REPLACE INTO bounds (position, ply, lower, upper, nodes, checksum) "
                   "VALUES (?, ?, ?, ?, ?, ?)");
}

StoreFile::Row StoreFile::row_of(const Query& query) const {
  const auto score = [&](int column) {
    const int limit = Score::infinity().value;
    return Score{static_cast<int>(std::clamp<std::int64_t>(query.number(column), -limit, limit))};
  };
  Row row{query.text(0), {score(1), score(2)}, static_cast<std::uint64_t>(query.number(3))};
  if (row.position.find_first_not_of(".xo") != row.position.npos) {
    database_.fail_as_damaged("a row's position is not a board");
  }
  if (query.number(4) != checksum_of(game_, row) || row.bounds.upper < row.bounds.lower) {
    database_.fail_as_damaged("the row of " + row.position + " does not match its checksum");
  }
  return row;
}

std::optional<StoreFile::Row> StoreFile::find(const std::string& position) {
  if (!find_->start({position})) return std::nullopt;
  const Row row = row_of(*find_);
  find_->stop();
  return is_misjudged(game_, row) ? std::nullopt : std::optional(row);
}

bool StoreFile::add(const Row& row, const std::string& source) {
  Row sum = row;
  if (const auto old = find(row.position)) {
    sum = {row.position, row.bounds & old->bounds, std::max(row.nodes, old->nodes)};
    if (sum.bounds == old->bounds) return false;
    if (sum.bounds.upper < sum.bounds.lower) {
      throw InputError("a contradiction: the score of " + row.position + " is " +
                       range_text(old->bounds) + " in '" + name() + "', and " +
                       range_text(row.bounds) + " in " + source);
    }
  }
  const auto ply =
      std::ssize(row.position) - std::count(row.position.begin(), row.position.end(), '.');
  replace_->start({sum.position, ply, sum.bounds.lower.value, sum.bounds.upper.value,
                   static_cast<std::int64_t>(sum.nodes), checksum_of(game_, sum)});
  return true;
}

void StoreFile::for_each_row(const std::function<void(const Row&)>& visit) {
  Query rows(database_, "SELECT position, lower, upper, nodes, checksum FROM bounds");
  visit_rows(rows, rows.start(), visit);
}

void StoreFile::for_costliest_rows(std::size_t count,
                                   const std::function<void(const Row&)>& visit) {
  Query rows(database_,
             "SELECT * FROM (SELECT position, lower, upper, nodes, checksum FROM bounds "
             "ORDER BY nodes DESC LIMIT ?) ORDER BY nodes");
  database_.run_interruptibly(
      [&] { visit_rows(rows, rows.start({static_cast<std::int64_t>(count)}), visit); });
}

void StoreFile::visit_rows(Query& rows, bool has_row,
                           const std::function<void(const Row&)>& visit) const {
  for (; has_row; has_row = rows.next()) {
    if (const Row row = row_of(rows); !is_misjudged(game_, row)) visit(row);
  }
}

bool StoreFile::add_family_fact(const Fact& fact, const std::string& source) {
  for (const auto& table : fact_tables_) {
    if (table->kind() == fact.of_family.value().kind()) return table->add(fact, source);
  }
  throw std::logic_error("a store has no table for a kind of fact");
}

void StoreFile::for_each_family_fact(const FactTable::Visitor& visit) {
  for (const auto& table : fact_tables_) table->for_each(visit);
}

void StoreFile::for_costliest_family_facts(std::size_t count, const FactTable::Visitor& visit) {
  for (const auto& table : fact_tables_) table->for_costliest(count, visit);
}

void StoreFile::compact() {
  database_.run_interruptibly([&] { database_.run("VACUUM"); });
}

}  // namespace inarow
