// A Situation in words.

#include <fmt/ranges.h>

#include <map>

#include "api/situation.hpp"
#include "formats/answer.hpp"

namespace inarow::api {
namespace {

class SituationText {
 public:
  SituationText(const Board& board, const Situation& situation, const proof::Grounds& grounds,
                const Notation& notation)
      : notation_(notation),
        rules_(board.rules()),
        situation_(situation),
        grounds_(grounds),
        opponent_(player_name(board.to_move())),
        player_(player_name(opponent_of(board.to_move()))) {}

  std::string text() const {
    const Cells& blocks = situation_.blocks;
    if (blocks.size() > 1) {
      return fmt::format("{} threatens to complete a line {}, and {} can block only one.", player_,
                         places(blocks, "and"), opponent_);
    }
    return blocks.empty() ? without_a_block() : with_a_block(blocks.front());
  }

 private:
  std::string with_a_block(int block) const {
    std::string text = fmt::format("{} threatens to complete a line {}, so {} must block there.",
                                   player_, places({block}, ""), opponent_);
    const AnsweredMove& answer =
        *std::ranges::find(situation_.answers, Move{block}, &AnsweredMove::move);
    if (answer.reply) text += fmt::format(" {} then answers {}.", player_, reply_in_words(answer));
    return text;
  }

  std::string without_a_block() const {
    const std::string nearest = double_threat();
    std::vector<std::string> sentences{nearest.empty() ? run_of_threats() : nearest,
                                       waiting_threats(), losing_moves()};
    std::erase(sentences, "");
    if (sentences.empty() && !rules_.misere)
      sentences.push_back(fmt::format("{} has nothing to block now.", opponent_));
    sentences.push_back(answers());
    return fmt::format("{}", fmt::join(sentences, " "));
  }

  /// The reply that most often makes two threats at once, as one does from an open three.
  std::string double_threat() const {
    const auto is_double = [](const AnsweredMove& answer) { return answer.threats.size() > 1; };
    const auto groups = by_reply(is_double);
    if (groups.empty()) return "";
    const AnsweredMove& first = *groups.front().front();
    const auto stopping = moves_where(std::not_fn(is_double_or_win));
    std::string threat =
        fmt::format("{} is ready to make a double threat {}, and would then win {}.", player_,
                    places({first.reply->cell}, ""), places(first.threats, "or"));
    if (stopping.empty()) return threat + " Every move allows that, or something as bad.";
    if (stopping.size() > kMostNamed) return threat;
    return fmt::format("{} Only {} gets a quieter answer.", threat, move_names(stopping, "or"));
  }

  std::string run_of_threats() const {
    if (grounds_.kind != proof::Grounds::Kind::threats || grounds_.cells.empty()) return "";
    return fmt::format("{}'s attack goes on {}.", player_, places(grounds_.cells, "and then"));
  }

  std::string waiting_threats() const {
    if (situation_.waiting.empty()) return "";
    return fmt::format("{} would complete a line {}, once the cells below are filled.", player_,
                       places(situation_.waiting, "or"));
  }

  std::string losing_moves() const {
    const auto losing = moves_where([](const AnsweredMove& answer) { return answer.wins; });
    if (losing.empty() || losing.size() > kMostNamed) return "";
    return fmt::format("{} loses at once by {}.", opponent_, move_names(losing, "or"));
  }

  /// All of them if that is short, and otherwise the commonest.
  std::string answers() const {
    const std::size_t most_groups = situation_.answers.size() <= 8 ? 8 : 3;
    const auto groups =
        by_reply([](const AnsweredMove& answer) { return answer.reply.has_value(); });
    if (groups.empty()) return fmt::format("{}'s next move ends the game.", opponent_);
    std::vector<std::string> parts;
    for (const auto& group : std::span(groups).first(std::min(groups.size(), most_groups))) {
      std::vector<Move> moves;
      moves.reserve(group.size());
      for (const AnsweredMove* answer : group) moves.push_back(answer->move);
      parts.push_back(fmt::format(
          "{} with {}",
          moves.size() > kMostNamed ? counted(moves.size(), "move") : move_names(moves, "or"),
          move_names({*group.front()->reply}, "")));
    }
    return fmt::format("{} answers {}{}.", player_, fmt::join(parts, "; "),
                       groups.size() > most_groups ? "; and so on" : "");
  }

  std::string reply_in_words(const AnsweredMove& answer) const {
    std::string reply = places({answer.reply->cell}, "");
    if (answer.wins) return reply + ", and wins";
    if (answer.threats.empty()) return reply;
    return fmt::format("{}, with {} {}", reply,
                       answer.threats.size() > 1 ? "a double threat" : "a new threat",
                       places(answer.threats, "and"));
  }

  static bool is_double_or_win(const AnsweredMove& answer) {
    return answer.wins || answer.threats.size() > 1;
  }

  std::vector<Move> moves_where(const auto& is_wanted) const {
    std::vector<Move> moves;
    for (const AnsweredMove& answer : situation_.answers) {
      if (is_wanted(answer)) moves.push_back(answer.move);
    }
    return moves;
  }

  /// The answers that are wanted, with those that have one reply together, the most first.
  std::vector<std::vector<const AnsweredMove*>> by_reply(const auto& is_wanted) const {
    std::map<std::string, std::vector<const AnsweredMove*>> by_name;
    for (const AnsweredMove& answer : situation_.answers) {
      if (is_wanted(answer)) by_name[move_names({*answer.reply}, "")].push_back(&answer);
    }
    std::vector<std::vector<const AnsweredMove*>> groups;
    groups.reserve(by_name.size());
    for (auto& [name, group] : by_name) groups.push_back(std::move(group));
    std::ranges::stable_sort(groups, std::greater(),
                             [](const auto& group) { return group.size(); });
    return groups;
  }

  static std::string listed(std::vector<std::string> names, std::string_view last_word) {
    std::string last = std::move(names.back());
    names.pop_back();
    return names.empty() ? last : fmt::format("{} {} {}", fmt::join(names, ", "), last_word, last);
  }

  std::string move_names(const std::vector<Move>& moves, std::string_view last_word) const {
    std::vector<std::string> names;
    names.reserve(moves.size());
    for (const Move move : moves) names.push_back(notation_.move_name(move));
    return listed(names, last_word);
  }

  /// Such as "at b2 and c3", or where moves are columns, "in column 2 (row 1)".
  std::string places(const Cells& cells, std::string_view last_word) const {
    std::vector<std::string> names;
    for (const int cell : cells) {
      names.push_back(rules_.has_column_moves()
                          ? fmt::format("column {} (row {})", notation_.move_name({cell}),
                                        rules_.point_of(cell).row + 1)
                          : rules_.cell_name(cell));
    }
    return (rules_.has_column_moves() ? "in " : "at ") + listed(names, last_word);
  }

  static constexpr std::size_t kMostNamed = 6;

  const Notation& notation_;
  const Rules& rules_;
  const Situation& situation_;
  const proof::Grounds& grounds_;
  char opponent_;
  char player_;
};

}  // namespace

std::string Situation::in_words(const Board& board, const proof::Grounds& grounds,
                                const Notation& notation) const {
  return SituationText(board, *this, grounds, notation).text();
}

}  // namespace inarow::api
