#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "formats/game_spec.hpp"
#include "formats/input/fields.hpp"
#include "formats/input/readers.hpp"
#include "formats/input/table.hpp"
#include "formats/text.hpp"

namespace inarow {
namespace {

using Object = nlohmann::json;

/// Cuts a file into its objects, be they one to a line, spread over lines, or in one array.
class ObjectCutter {
 public:
  static constexpr int kMaxDepth = 16;

  struct Piece {
    Source::Line line;  ///< Where it begins, with the whole text.
    std::string error;
  };

  explicit ObjectCutter(Source& source) : source_(source) {}

  std::optional<Piece> next() {
    while (skip_punctuation()) {
      if (source_.skip_to_content() == nullptr) return std::nullopt;
      take_line();
    }
    Piece piece{{"", line_.number, false}, ""};
    try {
      cut(piece.line.text);
    } catch (const InputError& error) {
      piece.error = error.what();
      if (piece.line.text.empty()) piece.line.text = line_.text.substr(at_);
      at_ = line_.text.size();
    }
    return piece;
  }

 private:
  /// True if nothing else is left of the line.
  bool skip_punctuation() {
    at_ = std::min(line_.text.find_first_not_of("[],; \t", at_), line_.text.size());
    return at_ == line_.text.size();
  }

  void take_line() {
    line_ = source_.take();
    if (trim(line_.text).starts_with("\"{")) line_.text = unwrapped(line_.text);
    at_ = 0;
  }

  /// Python's way of printing an object becomes JSON on the way.
  void cut(std::string& text) {
    if (line_.text[at_] != '{') throw InputError("a JSON object is expected");
    int depth = 0;
    char quote = 0;
    do {
      if (line_.is_cut || text.size() > Source::kMaxRecordBytes) {
        throw InputError(fmt::format("it is longer than {} bytes", Source::kMaxRecordBytes));
      }
      if (at_ >= line_.text.size()) {
        // A broken line of JSON lines must not swallow the next.
        const Source::Line* const next = quote == 0 ? source_.peek() : nullptr;
        if (next == nullptr || next->text.starts_with('{')) {
          throw InputError("the JSON object is not closed");
        }
        take_line();
        text += ' ';
        continue;
      }
      const char c = line_.text[at_++];
      if (quote != 0 && c == '\\') {
        text.append(line_.text, at_++ - 1, 2);
      } else if (c == quote || (quote == 0 && (c == '"' || c == '\''))) {
        quote = quote == 0 ? c : '\0';
        text += '"';
      } else {
        text += quote == 0 ? lowercase({&c, 1})[0] : c;
        if (quote == 0 && text.ends_with("none")) text.replace(text.size() - 4, 4, "null");
        if (quote == 0) depth += static_cast<int>(c == '{' || c == '[') - (c == '}' || c == ']');
      }
      if (depth > kMaxDepth) throw InputError(fmt::format("it is nested over {} deep", kMaxDepth));
    } while (depth > 0);
  }

  Source& source_;
  Source::Line line_{"", 0, false};
  std::size_t at_ = 0;
};

/// Kaggle wraps the board in `observation` and the rules in `configuration`, or does not.
const Object* member(const Object& object, const char* key) {
  if (object.contains(key)) return object[key].is_null() ? nullptr : &object[key];
  for (const char* wrapper : {"observation", "obs", "configuration", "config"}) {
    if (object.contains(wrapper) && object[wrapper].contains(key)) return &object[wrapper][key];
  }
  return nullptr;
}

std::string text_of(const Object& value) {
  if (value.is_string()) return value.get<std::string>();
  return value.dump(-1, ' ', false, Object::error_handler_t::replace);
}

std::optional<Rules> rules_of(const Object& object) {
  if (const Object* const game = member(object, "game")) {
    if (const auto rules = try_parse_game(text_of(*game))) return rules;
  }
  Rules rules = Rules::connect4();
  bool is_given = false;
  for (const auto& [key, size] :
       {std::pair{"columns", &rules.width}, {"rows", &rules.height}, {"inarow", &rules.k}}) {
    const Object* const value = member(object, key);
    if (value == nullptr) continue;
    *size = parse_count_within(text_of(*value), 1, Rules::kMaxCells);
    is_given = true;
  }
  if (!is_given) return std::nullopt;
  rules.validate();
  return rules;
}

std::optional<Stone> side_of(const Object& object) {
  if (const Object* const side = member(object, "to_move")) return parse_side(text_of(*side));
  const Object* const mark = member(object, "mark");
  if (mark == nullptr) return std::nullopt;
  if (!is_among(text_of(*mark), {"1", "2"})) throw InputError("the mark is not 1 or 2");
  return text_of(*mark) == "1" ? Stone::x : Stone::o;
}

/// Throws InputError, also where a key stands twice and so one of its values would be lost.
Object parse_object(const std::string& text) {
  std::vector<std::string> keys;
  const auto note_key = [&](int depth, Object::parse_event_t event, Object& key) {
    if (event == Object::parse_event_t::key && depth == 1) keys.push_back(text_of(key));
    return true;
  };
  Object object = Object::parse(text, note_key, /*allow_exceptions=*/false);
  if (!object.is_object()) throw InputError("it is not valid JSON");
  if (keys.size() != object.size()) throw InputError("a key stands twice in it");
  return object;
}

class JsonReader final : public RecordReader {
 public:
  explicit JsonReader(Source& source) : source_(source), cutter_(source) {
    // The first object that can be read settles the game.
    constexpr std::size_t kMostFaults = 32;
    while (early_.size() < kMostFaults && !is_settled_) {
      const auto piece = cutter_.next();
      if (!piece) break;
      early_.push_back(read(*piece));
    }
    source_.imply_game(Rules::connect4());
    is_settled_ = true;
  }

  std::optional<PositionRecord> next() override {
    if (!early_.empty()) {
      PositionRecord record = std::move(early_.front());
      early_.pop_front();
      return record;
    }
    const auto piece = cutter_.next();
    return piece ? std::optional(read(*piece)) : std::nullopt;
  }

 private:
  PositionRecord read(const ObjectCutter::Piece& piece) {
    constexpr std::size_t kEchoedBytes = 40;
    PositionRecord record;
    record.place = source_.place(piece.line);
    try {
      if (!piece.error.empty()) throw InputError(piece.error);
      const Object object = parse_object(piece.line.text);
      read_board(object, record);
      read_labels(object, record);
    } catch (const InputError& error) {
      record.word = printable(piece.line.text.substr(0, kEchoedBytes));
      record.error = error.what();
    }
    return record;
  }

  void read_board(const Object& object, PositionRecord& record) {
    const Object* position = member(object, "position");
    if (position == nullptr) position = member(object, "board");
    if (position == nullptr) throw InputError("it has no \"board\" or \"position\"");
    if (const Object* const version = member(object, kExportVersionKey.data())) {
      check_export_version(text_of(*version));
    }
    const auto rules = rules_of(object);
    if (!std::exchange(is_settled_, true)) {
      source_.imply_game(
          rules.value_or(position->is_array() ? Rules::connect4() : Rules::tictactoe()));
    }
    check_same_game(rules, source_.notation.rules);
    std::string text = text_of(*position);
    if (position->is_array()) {
      const auto letters = connectx_letters(text);
      if (!letters) throw InputError("the board is not a flat list of 0, 1 and 2");
      const Rules& game = source_.notation.rules;
      if (std::ssize(*letters) != game.cells()) {
        throw InputError(fmt::format("the board has {} cells, and {} has {}", letters->size(),
                                     game_name(game), game.cells()));
      }
      text = Notation::board_word(game, *letters);
    }
    source_.read_position(record, text, side_of(object));
  }

  static void read_labels(const Object& object, PositionRecord& record) {
    for (const char* key : {"score", "result"}) {
      if (const Object* const label = member(object, key)) record.expect_label(text_of(*label));
    }
    for (const std::string_view key : {"move score", "move_scores", "move_values"}) {
      const Object* const list = member(object, key.data());
      if (list == nullptr) continue;
      std::vector<std::string> scores;
      for (const Object& score : *list) scores.push_back(text_of(score));
      record.expect_move_labels(scores, key == "move_values");
    }
  }

  Source& source_;
  ObjectCutter cutter_;
  std::deque<PositionRecord> early_;
  bool is_settled_ = false;
};

}  // namespace

bool begins_json(std::string_view line) {
  return trim(line) == "[" || trim(line, "[\" \t").starts_with('{');
}

std::unique_ptr<RecordReader> read_json(Source& source) {
  return std::make_unique<JsonReader>(source);
}

}  // namespace inarow
