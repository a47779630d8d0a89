#pragma once

// The proof checker, as docs/proofs.md defines it. This folder needs the standard library alone.

#include <cstdint>
#include <optional>

#include "answers.hpp"
#include "pattern.hpp"
#include "syntax.hpp"

namespace proof {

inline constexpr std::string_view kMagic = "inarow-proof";
inline constexpr std::size_t kMaxLineBytes = 16384;  ///< Before version 4, a quarter of this.

/// Takes a proof a line at a time. Both calls throw NotAProof and Flaw, after which it must not be
/// used.
class Checker {
 public:
  /// Each lemma that holds is added to `kept`, if that is given. `poll` is called every few
  /// milliseconds of work, and may throw to end the check.
  explicit Checker(std::deque<Lemma>* kept = nullptr, std::function<void()> poll = nullptr)
      : kept_(kept), work_(std::move(poll)) {}
  Checker(Checker&&) = delete;

  /// Without its LF or CRLF.
  void read(std::string_view line);

  /// The claim is proved if this returns.
  void finish() const;

  /// Once it has been read, whether or not it is true.
  const std::optional<Claim>& claim() const { return claim_; }

  /// Attacks count too.
  std::uint64_t lemmas() const { return lemmas_; }

  // These are for playing from a proof that holds.
  const std::vector<Cells>& symmetries() const { return symmetries_; }
  Attacks take_attacks() { return std::move(attacks_); }
  int first_move() const { return first_move_; }  ///< Of the side to move, or kNoCell.

 private:
  enum class Part { version, game, claim, symmetries, strategy, lemmas, end, nothing };

  Syntax syntax() const;
  void read_words(Words words);
  void read_version(Words words);
  void read_claim(Words words);
  void read_symmetry(Words words);
  void begin_strategy(Words words);
  void read_lemma(Words words);
  void check(const Lemma& lemma);
  void read_root(Words words);

  std::deque<Lemma>* kept_;
  Work work_;
  Part expected_ = Part::version;
  int version_ = 0;
  std::optional<Rules> rules_;
  std::optional<Claim> claim_;
  std::vector<Cells> symmetries_;
  std::deque<Goal> goals_;  // whose strategies have not begun
  std::optional<Strategy> strategy_;
  std::deque<Pattern> patterns_;  // of this strategy
  Attacks attacks_;
  std::uint64_t lemmas_ = 0;
  int first_move_ = kNoCell;
};

}  // namespace proof
