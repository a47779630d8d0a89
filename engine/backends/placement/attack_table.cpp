#include "engine/backends/placement/attack_table.hpp"

namespace inarow {
namespace {

constexpr const char* kUpgrade = R"(
PRAGMA user_version = 2;
CREATE TABLE attacks (
  cells TEXT NOT NULL,
  moves_left INTEGER NOT NULL,
  attacker_moves INTEGER NOT NULL,
  defender_has_lines INTEGER NOT NULL,
  attacker_wins INTEGER NOT NULL,
  nodes INTEGER NOT NULL,
  checksum INTEGER NOT NULL
);
CREATE UNIQUE INDEX questions ON attacks (lower(cells), moves_left, attacker_moves, defender_has_lines))";

/// By who can use the cell: nobody, the attacker, the defender, both, and both in the zone.
constexpr std::string_view kLetters = "-adeE";

/// The format writes any number of moves as 127, so that number and this one change places.
std::uint8_t swapped_with_any(std::int64_t moves) {
  constexpr int kWritten = 127;
  constexpr int kAny = AttackResult::kAnyNumber;
  return static_cast<std::uint8_t>(moves == kAny ? kWritten : moves == kWritten ? kAny : moves);
}

}  // namespace

AttackTable::Row AttackTable::Row::of(const AttackResult& result, std::uint64_t nodes) {
  const Uint512 zone = result.zone & result.attacker & result.defender;
  std::string letters;
  for (int cell = 0; cell < result.cells; ++cell) {
    const auto has = [cell](Uint512 set) { return has_cell(set, cell) ? 1 : 0; };
    letters += kLetters[has(result.attacker) + 2 * has(result.defender) + has(zone)];
  }
  return {letters,
          swapped_with_any(result.moves_left),
          result.attacker_moves,
          result.defender_has_lines,
          result.attacker_wins,
          nodes};
}

AttackResult AttackTable::Row::result() const {
  const auto marked = [this](std::string_view letters) {
    Uint512 set = 0;
    for (int cell = 0; cell < std::ssize(cells); ++cell)
      set |= letters.find(cells[cell]) != letters.npos ? bit<Uint512>(cell) : 0;
    return set;
  };
  return {marked("aeE"),
          marked("deE"),
          marked("E"),
          static_cast<int>(cells.size()),
          swapped_with_any(moves_left),
          attacker_moves,
          defender_has_lines,
          attacker_wins};
}

/// Another process may make it at any time.
bool AttackTable::exists() { return database_.number("PRAGMA user_version") >= 2; }

std::int64_t AttackTable::checksum_of(const Row& row) const {
  std::string text = game_ + ' ' + row.cells + ' ' + std::to_string(row.moves_left);
  for (const bool flag : {row.attacker_moves, row.defender_has_lines, row.attacker_wins})
    text += flag ? " 1" : " 0";
  return checksum(text);
}

bool AttackTable::add(const Fact& fact, const std::string& source) {
  const Row row = Row::of(fact.of_family.value().as<AttackResult>().value(), fact.nodes);
  if (!exists()) database_.run(kUpgrade);
  Query old(database_,
            "SELECT attacker_wins FROM attacks WHERE lower(cells) = lower(?) AND moves_left = ? "
            "AND attacker_moves = ? AND defender_has_lines = ?");
  if (old.start({row.cells, row.moves_left, row.attacker_moves, row.defender_has_lines})) {
    if ((old.number(0) != 0) == row.attacker_wins) return false;
    throw InputError("a contradiction: the attack " + row.cells + " has one result in '" +
                     database_.name() + "', and the other in " + source);
  }
  Query(database_, "INSERT INTO attacks VALUES (?, ?, ?, ?, ?, ?, ?)")
      .start({row.cells, row.moves_left, row.attacker_moves, row.defender_has_lines,
              row.attacker_wins, static_cast<std::int64_t>(row.nodes), checksum_of(row)});
  return true;
}

void AttackTable::for_each(const Visitor& visit) {
  if (!exists()) return;
  Query rows(database_, "SELECT * FROM attacks");
  visit_rows(rows, rows.start(), visit);
}

void AttackTable::for_costliest(std::size_t count, const Visitor& visit) {
  if (!exists()) return;
  Query rows(database_,
             "SELECT * FROM (SELECT * FROM attacks ORDER BY nodes DESC LIMIT ?) ORDER BY nodes");
  database_.run_interruptibly(
      [&] { visit_rows(rows, rows.start({static_cast<std::int64_t>(count)}), visit); });
}

void AttackTable::visit_rows(Query& rows, bool has_row, const Visitor& visit) const {
  for (; has_row; has_row = rows.next()) {
    const Row row{rows.text(0),        rows.number(1),
                  rows.number(2) != 0, rows.number(3) != 0,
                  rows.number(4) != 0, static_cast<std::uint64_t>(rows.number(5))};
    if (row.cells.size() > Rules::kMaxCells ||
        row.cells.find_first_not_of(kLetters) != row.cells.npos)
      database_.fail_as_damaged("an attack's cells are not a board");
    if (rows.number(6) != checksum_of(row))
      database_.fail_as_damaged("the attack " + row.cells + " does not match its checksum");
    visit({.nodes = row.nodes,
           .of_family = FamilyFact(row.result()),
           .least_nodes = AttackResult::kLeastNodes});
  }
}

}  // namespace inarow
