#include <random>

#include "api/move.hpp"
#include "app/console.hpp"
#include "app/installed.hpp"
#include "app/proof_file.hpp"
#include "formats/answer.hpp"
#include "formats/drawing.hpp"

namespace inarow::app {
namespace {

/// The letters of the sides that people play. Throws InputError if that leaves a proof no side.
std::string people_of(const PlayArguments& options,
                      const std::optional<api::PlayableProof>& proof) {
  if (!proof) return options.people.value_or("x");
  const std::string usual = proof->plays(Stone::o) ? "x" : "o";
  std::string people = options.people.value_or(usual);
  for (const Stone side : {Stone::x, Stone::o}) {
    if (proof->plays(side) && people.find(letter_of(side)) == people.npos) return people;
  }
  throw InputError(fmt::format("the proof has no side to play: {}; give --as {}",
                               statement_of(proof->claim()), usual));
}

std::string cells_in_words(const api::ExplainReply& advice, const Rules& rules) {
  std::string pairs;
  for (const auto& [one, other] : advice.grounds.pairs)
    pairs += fmt::format(" {}-{}", rules.cell_name(one), rules.cell_name(other));
  std::string cells;
  for (const int cell : advice.grounds.cells) cells += ' ' + rules.cell_name(cell);
  const char* const heading = advice.kind == "threats" ? "Threats:" : "Claimed:";
  return (pairs.empty() ? "" : "Pairs:" + pairs + '\n') +
         (cells.empty() ? "" : heading + cells + '\n');
}

class Match {
 public:
  explicit Match(const Arguments& arguments)
      : arguments_(arguments),
        options_(arguments.play),
        proof_(options_.proof ? std::optional(read_playable_proof(*options_.proof, arguments))
                              : std::nullopt),
        people_(people_of(options_, proof_)),
        turns_{{proof_ ? proof_->start() : arguments.read_position().board}},
        notation_{board().rules(), arguments.notation.zero_based},
        solver_(arguments.make_solver(notation_.rules)),
        seed_(options_.seed ? *options_.seed : std::random_device()()) {
    consult_book(solver_);
  }

  Status run() {
    if (proof_) print(fmt::format("The proof holds: {}.\n", statement_of(proof_->claim())));
    if (has_people()) print(fmt::format("Type {}, or hint, undo, new or quit.\n", kind_of_move()));
    show_board();
    while (!interrupted()) {
      if (!board().is_finished() && !is_persons_turn()) {
        move_for_computer();
      } else if (!has_people() || !take_a_command()) {
        break;
      }
    }
    solver_.save();
    return status_after(false);
  }

 private:
  struct Turn {
    Board board;
    Move last_move{};
    bool is_lost = false;  ///< For the side to move, as has been proved.
  };

  const Board& board() const { return turns_.back().board; }
  bool has_people() const { return !people_.empty(); }
  bool is_person(Stone side) const { return people_.find(letter_of(side)) != people_.npos; }
  bool is_persons_turn() const { return is_person(board().to_move()); }
  bool is_proofs(Stone side) const { return proof_ && proof_->plays(side) && !is_person(side); }

  api::ExplainReply advice_for(Stone side) const {
    std::vector<Move> moves;
    for (const Turn& turn : std::span(turns_).subspan(1)) moves.push_back(turn.last_move);
    return proof_->explain(side, moves);
  }

  std::string kind_of_move() const {
    return fmt::format("a {} such as {}", notation_.rules.has_column_moves() ? "column" : "cell",
                       notation_.move_name({0}));
  }

  void show_board() const {
    print(fmt::format("\n{}\n", draw_board(board(), notation_)));
    if (board().is_finished()) {
      const auto winner = winner_of(board());
      print(winner ? fmt::format("{} wins.\n", player_name(*winner)) : "The game is a draw.\n");
    } else if (const Stone waiter = opponent_of(board().to_move()); is_proofs(waiter)) {
      const auto advice = advice_for(waiter);
      print(advice.situation->in_words(board(), advice.grounds, notation_) + '\n');
      print(advice.text + '\n' + cells_in_words(advice, notation_.rules));
    }
  }

  void play(Move move, bool is_win = false) {
    turns_.push_back({board().after(move), move, is_win});
    show_board();
  }

  Choice choose(std::optional<int> plies) {
    ProgressLine progress(arguments_.progress);
    Request request = arguments_.request(Detail::best_move);
    request.on_progress = [&](const Progress& /*now*/) { progress.show("thinking"); };
    const api::MoveRequest move{.plies = plies,
                                .seed = seed_,
                                .waits_for_a_win = true,
                                .is_known_to_win = turns_.size() > 1 && turns_.rbegin()[1].is_lost};
    return api::choose_move(&solver_, board(), move, request);
  }

  void move_for_computer() {
    const Stone side = board().to_move();
    const Choice choice = is_proofs(side) ? Choice{*advice_for(side).move} : choose(options_.plies);
    if (interrupted()) return;
    const char* const remark = is_proofs(side) ? ", from the proof"
                               : !options_.plies && choice.is_estimate
                                   ? ", an estimate: the position was not solved in time"
                                   : "";
    print(fmt::format("{} plays {}{}.\n", player_name(side), notation_.move_name(choice.move),
                      remark));
    play(choice.move, choice.bounds.lower > Score{0});
  }

  /// False when the person leaves.
  bool take_a_command() {
    print(board().is_finished() ? "undo, new or quit: "
                                : fmt::format("{} to move: ", player_name(board().to_move())));
    const auto line = input_.next();
    if (!line || !output_is_terminal()) print("\n");
    if (!line) return false;
    const std::string lower = lowercase(line->text);
    const auto words = split(lower);
    const std::string_view word = words.size() == 1 ? words[0] : "";
    if (word == "quit" || word == "q" || word == "exit") return false;
    if (word == "undo") {
      undo();
    } else if (word == "new") {
      turns_.erase(turns_.begin() + 1, turns_.end());
      ++seed_;
      show_board();
    } else if (board().is_finished()) {
      print("The game is over.\n");
    } else if (word == "hint") {
      hint();
    } else {
      try_move(word);
    }
    return true;
  }

  /// Back to a person's last turn.
  void undo() {
    const std::vector<Turn> before = turns_;
    while (turns_.size() > 1) {
      turns_.pop_back();
      if (is_persons_turn()) return show_board();
    }
    turns_ = before;
    print("There is no move to undo.\n");
  }

  void hint() {
    const Choice choice = choose(std::nullopt);
    const std::string value = choice.is_estimate         ? "an estimate"
                              : choice.bounds.is_exact() ? "for " + prospect(board(), choice.bounds)
                                                         : fmt::format("for a {} of unknown length",
                                                                       result_name(choice.bounds));
    print(fmt::format("Hint: {}, {}.\n", notation_.move_name(choice.move), value));
  }

  void try_move(std::string_view word) {
    try {
      play(notation_.parse_move(board(), word));
    } catch (const InputError& error) {
      print(fmt::format("That cannot be played: {}. Type {}, or hint, undo, new or quit.\n",
                        word.empty() ? "one word is expected" : error.what(), kind_of_move()));
    }
  }

  const Arguments& arguments_;
  const PlayArguments& options_;
  std::optional<api::PlayableProof> proof_;
  std::string people_;
  std::vector<Turn> turns_;
  Notation notation_;
  Engine solver_;
  std::uint64_t seed_;
  LineReader input_{"-", &interrupted()};
};

}  // namespace

Status play(const Arguments& arguments) { return Match(arguments).run(); }

}  // namespace inarow::app
