#include "formats/position_file.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <utility>

#include "formats/game_spec.hpp"
#include "formats/text.hpp"

namespace inarow {
namespace {

bool is_blank(std::string_view line) { return line.find_first_not_of(kSpaces) == line.npos; }
bool is_comment(std::string_view line) { return line[line.find_first_not_of(kSpaces)] == '#'; }

/// The notation that a `# game SPEC [zero-based]` line names. Throws InputError for a bad spec.
std::optional<Notation> read_header(std::string_view comment) {
  const std::string lower = lowercase(comment.substr(comment.find('#') + 1));
  auto words = split(lower);
  if (words.size() < 2 || words[0] != "game") return std::nullopt;
  const bool zero_based = words.back() == "zero-based";
  const std::size_t begin = words[1].data() - lower.data();
  const std::size_t end = zero_based ? words.back().data() - lower.data() : lower.size();
  return Notation{parse_game(lower.substr(begin, end - begin)), zero_based};
}

/// Whether a word is a label, and its value if it has one that a score could equal.
bool read_label(std::string_view word, std::optional<Label>& label) {
  const std::string lower = lowercase(word);
  if (lower == "unknown") return true;
  if (lower == "win" || lower == "draw" || lower == "loss") {
    label = Label{{static_cast<int>(lower == "win") - static_cast<int>(lower == "loss")}, true};
    return true;
  }
  if (word.starts_with('+')) word.remove_prefix(1);
  double value = 0;
  const char* const end = word.data() + word.size();
  const auto result = std::from_chars(word.data(), end, value, std::chars_format::fixed);
  if (result.ec != std::errc() || result.ptr != end || !std::isfinite(value)) return false;
  const double limit = Score::infinity().value;
  const bool is_score = value == std::trunc(value) && std::abs(value) < limit;
  label = Label{{static_cast<int>(is_score ? value : std::copysign(limit, value))}, false};
  return true;
}

}  // namespace

PositionFile::PositionFile(const std::string& path, const NotationChoice& choice,
                           const std::atomic<bool>* interrupt)
    : lines_(path, interrupt),
      notation_{choice.rules.value_or(Rules::tictactoe()), choice.zero_based,
                choice.to_move_if_even} {
  do {
    first_line_ = lines_.next();
  } while (first_line_ && is_blank(first_line_->text));
  if (!first_line_ || !is_comment(first_line_->text)) return;

  try {
    const auto header = read_header(std::exchange(first_line_, std::nullopt)->text);
    if (!header) return;
    if (choice.rules && *choice.rules != header->rules) {
      throw InputError(fmt::format("the file is of {}, but --game says {}",
                                   game_name(header->rules), game_name(*choice.rules)));
    }
    notation_.rules = header->rules;
    notation_.zero_based = notation_.zero_based || header->zero_based;
  } catch (const InputError& error) {
    throw InputError(lines_.place() + ": " + error.what());
  }
}

std::optional<PositionRecord> PositionFile::next() {
  while (!ended_) {
    const auto line = first_line_ ? std::exchange(first_line_, std::nullopt) : lines_.next();
    if (!line) break;
    if (is_blank(line->text)) {
      if (!line->is_cut) continue;
    } else if (is_comment(line->text)) {
      refuse_other_game(line->text);
      continue;
    }
    PositionRecord record = read_record(*line);
    ended_ = record.ends_file;
    return record;
  }
  return std::nullopt;
}

PositionRecord PositionFile::read_record(const LineReader::Line& line) const {
  PositionRecord record;
  std::string_view text = line.text;
  text = text.substr(0, std::min(text.find(" #"), text.find("\t#")));
  if (const auto words = split(text); words.size() == 2 && read_label(words[1], record.label)) {
    text = words[0];
    record.label_word = printable(words[1]);
  }
  record.word = Notation::as_word(text);
  record.place = lines_.place();
  try {
    if (line.is_cut) {
      throw InputError(fmt::format("the line is longer than {} bytes", LineReader::kMaxLength));
    }
    record.board = notation_.parse(text);
  } catch (const BaseError& error) {
    record.error = error.what();
    record.ends_file = true;
  } catch (const InputError& error) {
    record.error = error.what();
  }
  return record;
}

/// Two files joined end to end must not be read as one game.
void PositionFile::refuse_other_game(const std::string& comment) const {
  std::optional<Notation> header;
  try {
    header = read_header(comment);
  } catch (const InputError&) {
    return;  // An ordinary comment that begins with the word.
  }
  if (header &&
      (header->rules != notation_.rules || (header->zero_based && !notation_.zero_based))) {
    throw InputError(
        fmt::format("{}: only the first line can name the game, and this file is read as {}",
                    lines_.place(), game_name(notation_.rules)));
  }
}

}  // namespace inarow
