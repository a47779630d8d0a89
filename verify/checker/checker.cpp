// docs/proofs.md, "The lines of a proof", "Lemmas" and "The root".

#include "checker.hpp"

#include <algorithm>

#include "pairing.hpp"

namespace proof {

void Checker::read(std::string_view line) {
  const std::size_t most_bytes = version_ >= 4 ? kMaxLineBytes : kMaxLineBytes / 4;
  // What is no proof is told so first, however long its line.
  if (expected_ != Part::version) require(line.size() <= most_bytes, "the line is too long");
  const std::vector<std::string_view> words = words_of(line);
  work_.begin_line();
  if (!words.empty() && words[0].front() != '#') read_words(words);
  require(line.size() <= most_bytes, "the line is too long");
}

void Checker::finish() const {
  if (expected_ == Part::version) throw NotAProof("this is empty, and not an inarow proof");
  require(expected_ == Part::nothing, "the proof is cut short");
}

Syntax Checker::syntax() const {
  return {*rules_, version_, symmetries_.size(), patterns_.size(), attacks_.size()};
}

void Checker::read_words(Words words) {
  switch (expected_) {
    case Part::version:
      return read_version(words);
    case Part::game:
      rules_.emplace(read_game(words, version_));
      expected_ = Part::claim;
      return;
    case Part::claim:
      return read_claim(words);
    case Part::symmetries:
      return words[0] == "symmetry" ? read_symmetry(words) : begin_strategy(words);
    case Part::strategy:
      return begin_strategy(words);
    case Part::lemmas:
      return words[0] == "root" ? read_root(words) : read_lemma(words);
    case Part::end:
      require(words.size() == 1 && words[0] == "end", "`end` is expected");
      expected_ = Part::nothing;
      return;
    case Part::nothing:
      throw Flaw("there is more after the end");
  }
}

void Checker::read_version(Words words) {
  if (words[0] != kMagic) throw NotAProof("this is not an inarow proof");
  if (words.size() != 2 || words[1].size() != 1 || words[1] < "1" || words[1] > "4")
    throw NotAProof("the proof's format is not version 1, 2, 3 or 4; a newer inarow may read it");
  version_ = words[1].front() - '0';
  expected_ = Part::game;
}

void Checker::read_claim(Words words) {
  const Claim claim = syntax().claim(words);
  const auto lead = std::ranges::count(claim.board, opponent_of(claim.to_move)) -
                    std::ranges::count(claim.board, claim.to_move);
  require(lead == 0 || lead == 1, "the counts of stones do not fit the side to move");
  require(!rules_->has_line(claim.board, claim.to_move), "the side to move already has a line");
  claim_ = claim;
  for (const Goal goal : goals_of(claim)) goals_.push_back(goal);
  expected_ = Part::symmetries;
}

void Checker::read_symmetry(Words words) {
  const Cells image = syntax().cells(words.subspan(1));
  require(is_symmetry(*rules_, image), "this is not a symmetry of the game");
  require(symmetries_.size() < 1024, "there are over 1,024 symmetries");
  symmetries_.push_back(image);
}

void Checker::begin_strategy(Words words) {
  const Goal goal = goals_.front();
  goals_.pop_front();
  require(words.size() == 3 && words[0] == "strategy", "`strategy x|o wins|holds` is expected");
  require(words[1] == std::string(1, goal.player) && words[2] == (goal.must_win ? "wins" : "holds"),
          "this is not the strategy that the claim needs");
  strategy_.emplace(Strategy{*rules_, goal, BoardSet(symmetries_)});
  patterns_.clear();
  expected_ = Part::lemmas;
}

void Checker::read_lemma(Words words) {
  if (words[0] == "attack") {
    attacks_.push_back(syntax().attack(words));  // It claims nothing until a lemma names it.
  } else {
    Lemma lemma = syntax().lemma(strategy_->goal.player, words);
    check(lemma);
    // Only now, so that a lemma rests on earlier ones alone and there can be no cycle.
    if (lemma.board.find('-') == Board::npos) strategy_->proved.insert(lemma.board);
    if (lemma.is_pattern()) patterns_.push_back(Pattern::of(lemma));
    if (kept_ != nullptr) kept_->push_back(std::move(lemma));
  }
  ++lemmas_;
}

void Checker::check(const Lemma& lemma) {
  const Goal goal = strategy_->goal;
  const auto refuse_if = [](const auto& flaw) {
    if (flaw) throw Flaw(std::string(*flaw));
  };
  if (lemma.is_pattern()) {
    require(!goal.must_win, "a pattern only holds a draw");
    return refuse_if(flaw_in_pattern(*rules_, lemma, patterns_, symmetries_, work_));
  }
  require(rules_->end_of(lemma.board) == End::none, "the game is over on this board");
  if (lemma.kind == Lemma::Kind::pairing)
    return refuse_if(flaw_in_pairing(*rules_, goal, lemma.board, lemma.pairs));
  if (lemma.kind == Lemma::Kind::follow_up)
    return refuse_if(flaw_in_follow_up(*rules_, goal, lemma.board, lemma.claimed));
  check_answers(*strategy_, lemma, attacks_, work_);
}

void Checker::read_root(Words words) {
  const End end = rules_->end_of(claim_->board);
  const bool has_move = end == End::none && claim_->to_move == strategy_->goal.player;
  require(words.size() == (has_move ? 2 : 1), "the root has a move if, and only if, one is due");
  if (has_move) {
    first_move_ = syntax().cell(words[1]);
    strategy_->check_move(claim_->board, first_move_);
  } else {
    require(strategy_->is_settled(claim_->board, end),
            "the goal is not proved for the claim's board");
  }
  expected_ = goals_.empty() ? Part::end : Part::strategy;
}

}  // namespace proof
