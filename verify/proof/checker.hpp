#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <stdexcept>
#include <string_view>

#include "verify/proof/lemma.hpp"
#include "verify/proof/plans.hpp"

namespace proof {

inline constexpr std::string_view kMagic = "inarow-proof";

/// The text is something else, or of a version that this checker does not know.
class NotAProof : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Claim {
  referee::Game game;
  referee::Position position;
  std::string result;  ///< `win`, `draw` or `loss`, for the side to move.
};

/// The strategies that prove a claim, in the order in which a proof gives them.
std::vector<Goal> goals_of(const Claim& claim);

/// Takes a proof a line at a time. Both calls throw NotAProof and Flaw, and then it is spent.
class Checker {
 public:
  /// Each lemma that holds is added to `kept`, if that is given.
  /// `poll` is called every few milliseconds of work, and may throw to end the check.
  explicit Checker(std::deque<Lemma>* kept = nullptr, std::function<void()> poll = nullptr)
      : kept_(kept), work_(std::move(poll)) {}

  void read(std::string_view line);

  /// The claim is proved if this returns.
  void finish() const;

  /// Once it has been read, whether or not it is true.
  const std::optional<Claim>& claim() const { return claim_; }
  std::uint64_t lemmas() const { return lemmas_; }
  const std::vector<Cells>& symmetries() const { return symmetries_; }
  const Attacks& attacks() const& { return attacks_; }
  Attacks attacks() && { return std::move(attacks_); }

  /// Those that the last line took.
  std::uint64_t steps() const { return work_.steps(); }

  /// The move of the side to move, or -1 if its strategy has none.
  int first_move() const { return first_move_; }

 private:
  using Words = std::span<const std::string_view>;
  enum class Part { magic, game, claim, symmetries, lemmas, strategy, end, nothing };

  void read_game(Words words);
  void read_claim(Words words);
  void read_symmetry(Words words);
  void begin_strategy(Words words);
  void read_lemma(Words words);
  Lemma read_board_lemma(std::string_view kind, Words words);
  Lemma read_pattern(Words words);
  void read_answers(Lemma& lemma, Words words) const;
  void read_attack(Words words);
  PairedAnswer paired_answer_in(std::string_view word) const;
  void read_reply(Replies& replies, std::string_view word) const;
  void end_strategy(Words words);

  int cell_in(std::string_view word) const;
  Board board_in(std::string_view word, const char* letters = ".xo") const;
  void need_free_placement(int version) const;
  void check_answers(const Lemma& lemma);
  void check_move(Board& board, int cell) const;

  std::deque<Lemma>* kept_;
  Work work_;
  int first_move_ = -1;
  Part expected_ = Part::magic;
  int version_ = 0;
  std::optional<Rules> rules_;
  std::optional<Claim> claim_;
  std::vector<Cells> symmetries_;
  std::vector<Goal> goals_;  // those not yet proved; the first is in hand
  BoardSet proved_;          // boards on which it is met, with the opponent to move
  std::deque<Pattern> patterns_;
  Attacks attacks_;
  std::uint64_t lemmas_ = 0;
};

}  // namespace proof
