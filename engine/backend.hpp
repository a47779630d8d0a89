#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "core/bits.hpp"
#include "core/search/job.hpp"
#include "core/search/windows.hpp"
#include "engine/solver.hpp"
#include "parallel/workers.hpp"

// Not part of the public API.
namespace inarow {

/// A board on which a defender holds with the attacker to move, and how.
struct DefenceStep {
  struct Plan {
    Move answer;
    std::size_t next;  ///< An earlier step, from 1.
    int symmetry;      ///< Which of `all_symmetries_of` takes this board to that step's.
  };

  /// The cells that each side can use, its own and the empty ones.
  Uint128 attacker = 0;
  Uint128 defender = 0;
  bool uses_own_lines = false;
  std::vector<Uint128> pairs;
  std::vector<Plan> plans;
};

using DefenceSink = std::function<void(const DefenceStep&)>;

/// One search on one type of bitboard, behind the only virtual calls of a solve.
class Backend {
 public:
  virtual ~Backend() = default;

  /// What is known of an unfinished position without any search.
  virtual Bounds bounds(const Board& board) const = 0;

  /// The next score to test on the way to an exact one.
  virtual Score next_target(Bounds known, int empty_cells) const {
    return inarow::next_target(known, empty_cells);
  }

  /// The score, clamped to the window. From `best` on, the window is two scores wide and within
  /// `bounds`. May be called from several threads at once.
  virtual Score search(const Board& board, Bounds window, Job& job) = 0;

  /// The moves that may reach `target`, the likeliest to do so with a short proof first.
  /// Requires: `target` is within `bounds`, and above the lower one.
  virtual std::vector<Move> candidates(const Board& board, Score /*target*/) const {
    return board.moves();
  }

  /// A move that reaches `target`, if the backend keeps one with its proof.
  /// Requires: `target` is not above `bounds`.
  virtual std::optional<Move> proved_move(const Board& /*board*/, Score /*target*/, Job& /*job*/) {
    return std::nullopt;
  }

  /// Moves that win by threats alone, if any are found and no move wins at once.
  virtual std::vector<Move> forcing_win(const Board& /*board*/) const { return {}; }

  /// Gives the steps that keep the side to move from winning, or returns false if it knows no such
  /// thing. Requires: that side does not win.
  virtual bool walk_defence(const Board& /*board*/, Job& /*job*/, const DefenceSink& /*sink*/) {
    return false;
  }

  /// How many facts it is worth learning. A backend that takes any also reports them to its job,
  /// and its `candidates` are in the order of its own search.
  virtual std::size_t room_for_facts() const { return 0; }
  virtual void learn(const Fact& /*fact*/) {}

  /// Hears what an inquiry has proved about the position that it was asked, or one of its moves.
  virtual void conclude(const Board& /*board*/, Bounds /*proved*/, std::uint64_t /*nodes*/) {}

  virtual double table_fill() const = 0;
  virtual void clear() = 0;
};

/// What a backend is built from. The options have no defaults left open.
struct Setup {
  Rules rules;
  SolverOptions options;
  Workers& workers;

  /// The memory allowed, or less if a table of all the game's positions is smaller.
  /// Throws LimitError if the machine does not have that much.
  std::size_t table_bytes(std::size_t bytes_per_entry) const;
};

using BackendFactory = std::function<std::unique_ptr<Backend>(const Setup&)>;

// Each has a translation unit of its own, so that they compile side by side.
std::unique_ptr<Backend> make_tictactoe(const Setup& setup);
std::unique_ptr<Backend> make_grid64(const Setup& setup);
std::unique_ptr<Backend> make_grid128(const Setup& setup);
std::unique_ptr<Backend> make_attack64(const Setup& setup);
std::unique_ptr<Backend> make_attack128(const Setup& setup);
std::unique_ptr<Backend> make_proof_numbers(const Setup& setup);
std::unique_ptr<Backend> make_connect4(const Setup& setup);
std::unique_ptr<Backend> make_gravity64(const Setup& setup);
std::unique_ptr<Backend> make_gravity128(const Setup& setup);

/// Highway's name for the instructions that the searches use. A package chooses them as it loads.
const char* search_vectors();

struct SolverParts {
  /// A solver on a backend of the caller's choice, for tests and benchmarks.
  static Solver assemble(const Rules& rules, SolverOptions options, const BackendFactory& factory);

  static SolverParts& of(Solver& solver) { return *solver.parts_; }

  Rules rules;
  Algorithm algorithm;
  Workers workers;
  std::unique_ptr<Backend> backend;
  std::shared_ptr<class Store> store{};
};

}  // namespace inarow
