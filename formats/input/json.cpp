// JSON: objects whose keys are a table's columns, Kaggle's observations and replays, and boards in
// an array.

#include <map>

#include "formats/input/format.hpp"
#include "formats/input/json_value.hpp"
#include "formats/input/row_reader.hpp"
#include "formats/position/forms.hpp"
#include "formats/position/symbols.hpp"

namespace inarow {
namespace {

using Values = std::map<std::string, std::string>;

std::string field_of(const Json& value) {
  return value.is_string() ? value.get<std::string>() : json_text(value);
}

/// Kaggle wraps the board in `observation` and the rules in `configuration`, or does not. The keys
/// of any other object keep its name, so that they are looked at but not believed.
void flatten(const Json& object, const std::string& stem, Values& values) {
  for (const auto& [key, value] : object.items()) {
    if (value.is_null() || is_among(key, {"steps", "specification"})) continue;
    const bool is_wrapper = is_among(key, {"observation", "obs", "configuration", "config"});
    if (value.is_object()) {
      flatten(value, is_wrapper ? stem : stem + key + '.', values);
    } else {
      values[lowercase(stem + key)] = field_of(value);
    }
  }
  // An agent's mark is its own, whoever is to move.
  if (object.contains("status") && object["status"] != "ACTIVE") values.erase("mark");
}

Fields keys_of(const Values& values) {
  Fields names;
  for (const auto& [name, value] : values) names.push_back(name);
  return names;
}

bool is_replay(const Json& object) {
  return !object.contains("board") && object.contains("steps") && object["steps"].is_array() &&
         !object["steps"].empty();
}

bool is_list_of_positions(std::string_view key, const Json& value) {
  return is_among(lowercase(key), {"boards", "positions", "states"}) && value.is_array();
}

class JsonReader {
 public:
  explicit JsonReader(Source& source) : source_(source) {}

  /// The first value that can be read settles the game.
  bool operator()() {
    constexpr std::size_t kMostBadFirst = 32;
    bool has_more = read_next();
    while (has_more && source_.may_imply_game() && source_.records.size() < kMostBadFirst)
      has_more = read_next();
    if (!has_more && is_in_array_ && source_.records.empty())
      refuse("{}: the array is not closed, so the file may be cut short", source_.name());
    return has_more;
  }

 private:
  /// The outermost array is read a value at a time, so it may be of any length.
  bool read_next() {
    if (source_.skip_to_content() == nullptr) return false;
    const SourceLine line = source_.take();
    const bool is_wrapped = line.content.starts_with('{') && !trim(line.text).starts_with('{');
    std::string_view text = trim(is_wrapped ? line.content : line.text, ",; \t");
    const bool is_mark = !line.is_cut && text.starts_with(is_in_array_ ? ']' : '[');
    is_in_array_ ^= is_mark;
    if (is_mark || text.empty()) {
      source_.put_back(std::string(trim(line.text, ",; \t").substr(is_mark ? 1 : 0)) +
                           (line.text.ends_with(',') ? "," : ""),
                       line.number);
      return true;
    }
    try {
      if (line.is_cut) refuse("it is longer than {} bytes", Source::kMaxRecordBytes);
      if (!is_one_of(is_in_array_ ? "{['\"" : "{")(text[0])) refuse("a JSON object is expected");
      source_.put_back(is_wrapped ? line.content : line.text.substr(line.text.find(text[0])),
                       line.number);
      read_value(take_json_value(source_), {}, line);
    } catch (const InputError&) {
      source_.add(line, [](PositionRecord&) { throw; });
    }
    return true;
  }

  bool has_position(const Values& values) const {
    const Fields names = keys_of(values);
    if (rows_ && names == rows_->names()) return true;
    return !position_columns(names, source_.choice).empty() ||
           (!columns_with(Role::black, names).empty() && !columns_with(Role::white, names).empty());
  }

  bool holds_positions(const Json& value) const {
    if (!value.is_structured()) return false;
    if (value.is_object()) {
      Values values;
      flatten(value, "", values);
      if (has_position(values) || is_replay(value)) return true;
    }
    const auto items = value.items();
    return std::any_of(items.begin(), items.end(), [&](const auto& item) {
      return is_list_of_positions(item.key(), item.value()) || holds_positions(item.value());
    });
  }

  /// An object with no position of its own may hold others, and what it says is true of them all.
  void read_value(const Json& value, Values values, const Line& line) {
    if (value.is_array() && holds_positions(value)) {
      for (const Json& each : value) read_value(each, values, line);
    } else if (!value.is_object()) {
      values[source_.choice.column.empty() ? "grid" : lowercase(source_.choice.column)] =
          field_of(value);
      add(values, line);
    } else if (is_replay(value)) {
      read_replay(value, values, line);
    } else {
      read_object(value, std::move(values), line);
    }
  }

  void read_object(const Json& object, Values values, const Line& line) {
    Values own = values;
    flatten(object, "", own);
    if (has_position(own) || !holds_positions(object)) return add(own, line);
    const auto is_held = [&](const std::string& key) {
      return is_list_of_positions(key, object[key]) || holds_positions(object[key]);
    };
    Json common = Json::object();
    for (const auto& [key, value] : object.items()) {
      if (!is_held(key) && role_by_name(lowercase(key)) != Role::score) common[key] = value;
    }
    flatten(common, "", values);
    for (const auto& [key, value] : object.items()) {
      if (is_list_of_positions(key, value)) {
        for (const Json& each : value) read_value(each, values, line);
      } else if (is_held(key)) {
        read_value(value, values, line);
      }
    }
  }

  /// The first agent has the board, and always has the first move.
  void read_replay(const Json& replay, Values common, const Line& line) {
    flatten(replay, "", common);
    for (const Json& step : replay["steps"]) {
      Values values = common;
      if (step.is_array() && !step.empty() && step[0].is_object()) flatten(step[0], "", values);
      values.erase("mark");
      add(values, line);
    }
  }

  void add(const Values& values, const Line& line) {
    source_.add(line, [&](PositionRecord& record) {
      Fields row;
      for (const auto& [name, value] : values) row.push_back(value);
      if (Fields names = keys_of(values);
          !rows_ || names != rows_->names() || !source_.has_game()) {
        rows_.reset();
        rows_.emplace(std::move(names), row, source_, RowReader::Of::object);
      }
      rows_->read(row, record);
      source_.imply_game(source_.rules());
    });
  }

  Source& source_;
  bool is_in_array_ = false;
  std::optional<RowReader> rows_;
};

/// The text from an array's first value on, as far as shows what that is.
std::string start_of_array(Source& source, std::size_t line) {
  std::string text(source.peek(line)->trimmed().substr(1));
  const auto is_undecided = [&] {
    return trim(text).empty() ||
           (trim(text).starts_with('[') && count_of('[', text) > count_of(']', text));
  };
  for (std::optional at = line; is_undecided() && (at = source.content_from(*at + 1));)
    text += ' ' + source.peek(*at)->lower;
  return std::string(trim(text));
}

bool begins_with_whole_board(const Source& source, std::string_view text) {
  const std::vector<Token> all = tokens_of(text);
  int depth = 0;
  const auto last = std::ranges::find_if(all, [&](const Token& token) {
    return (depth += static_cast<int>(token.kind == Token::Kind::open) -
                     static_cast<int>(token.kind == Token::Kind::close)) <= 0;
  });
  if (last == all.end() || all[0].kind == Token::Kind::word) return false;
  const Tokens first(all.begin(), last + 1);
  const auto is_board_of = [&](const Rules& rules) {
    const auto cells = unless_refused([&] {
      return first.size() > 1 ? cells_in_list(first, rules)
                              : cells_in_line(tokens_of(first[0].text), rules);
    });
    return cells && std::ssize(*cells) == rules.cells() && rules.cells() > rules.width &&
           (are_symbols(*cells) || is_among("x", *cells));
  };
  return is_board_of(source.rules()) || (source.may_imply_game() && is_board_of(Rules::connect4()));
}

}  // namespace

/// C writes a list of cells in braces too, but with no key.
bool looks_like_json(std::string_view text) {
  if (text.starts_with('[')) text = trim(text.substr(1));
  if (!text.starts_with('{')) return false;
  const std::vector<Token> tokens = tokens_of(text.substr(1));
  return tokens.empty() || (tokens[0].kind == Token::Kind::quoted &&
                            (tokens.size() == 1 || tokens[1].text.starts_with(':')));
}

Fit json_begins_at(Source& source, std::size_t line) {
  const SourceLine& first = *source.peek(line);
  if (looks_like_json(first.lower) || looks_like_json(trim(first.text))) return Fit::yes;
  if (!first.lower.starts_with('[')) return Fit::no;
  const std::string start = start_of_array(source, line);
  const bool is_json = !contains(start, "  ]") && contains(start, ',');
  return looks_like_json(start) ||
                 ((is_json || start.starts_with('"')) && begins_with_whole_board(source, start))
             ? Fit::yes
             : Fit::no;
}

Reader open_json(Source& source) { return JsonReader(source); }

}  // namespace inarow
