#include <nlohmann/json.hpp>

#include "formats/input/position_file.hpp"

namespace inarow {
namespace {

using Object = nlohmann::json;
using Values = std::map<std::string, std::string>;

/// Takes the object that `line` begins with, over as many lines as it needs, and puts back the rest
/// of the last. Python's way of printing an object becomes JSON on the way.
Object take_object(Source& source, Line line) {
  constexpr int kMaxDepth = 16;
  if (line.text[0] != '{') refuse("a JSON object is expected");
  const Regex tokens = R"re((["'])(?:\\.|(?!\1).)*+\1|[^][{}:"']+|.)re"_re;  // Strings are whole.
  std::string text;
  for (int depth = 0, keys = 0;; line = source.take(), text += ' ') {
    if (line.is_cut || text.size() > Source::kMaxRecordBytes)
      refuse("it is longer than {} bytes", Source::kMaxRecordBytes);
    for (std::string_view rest = line.text; !rest.empty();) {
      const std::string_view token = find_first(rest, tokens);
      rest.remove_prefix(token.size());
      if (is_among(token, {"'", "\""})) refuse("a string in it is not closed");
      text += contains("\"'", token[0]) ? '"' + std::string(token.substr(1, token.size() - 2)) + '"'
                                        : replace_all(lowercase(token), "none"_re, "null");
      keys += depth == 1 && token == ":";
      depth += contains("{[", token[0]) - contains("]}", token[0]);
      if (depth > kMaxDepth) refuse("it is nested over {} deep", kMaxDepth);
      if (depth > 0) continue;
      source.lines.push_front({std::string(rest), line.number});
      Object object = Object::parse(text, nullptr, /*allow_exceptions=*/false);
      if (!object.is_object()) refuse("it is not valid JSON");
      if (keys != std::ssize(object)) refuse("a key stands twice in it");
      return object;
    }
    // A broken line of JSON lines must not swallow the next.
    if (!source.peek() || source.peek()->text.starts_with('{')) refuse("the object is not closed");
  }
}

/// Kaggle wraps the board in `observation` and the rules in `configuration`, or does not. The keys
/// of any other object keep its name, so that they are looked at but not believed.
void flatten(const Object& object, const std::string& stem, Values& values) {
  for (const auto& [key, value] : object.items()) {
    if (value.is_null() || is_among(key, {"steps", "specification"})) continue;
    const bool is_wrapper = is_among(key, {"observation", "obs", "configuration", "config"});
    if (value.is_object()) flatten(value, is_wrapper ? stem : stem + key + '.', values);
    if (value.is_object() && is_wrapper) continue;
    values[lowercase(stem + key)] = value.is_string() ? value.get<std::string>() : value.dump();
  }
  // An agent's mark is its own, whoever is to move.
  if (object.contains("status") && object["status"] != "ACTIVE") values.erase("mark");
}

struct JsonReader {
  Source& source;
  std::ptrdiff_t open_arrays = 0;
  Fields last_names{};
  RowReader read_row{};

  /// The first object that can be read settles the game.
  bool operator()() {
    bool has_more = read_next();
    while (has_more && !source.choice.rules && source.records.size() < 32) has_more = read_next();
    source.imply_game(Rules::connect4());
    if (!has_more && open_arrays > 0 && source.records.empty())
      refuse("{}: the array is not closed, so the file may be cut short", source.reader.name());
    return has_more;
  }

  bool read_next() {
    if (!source.skip_to_content()) return false;
    Line line = source.take();
    if (trim(line.text).starts_with("\"{")) line.text = unwrapped(line.text);
    const std::string gap = line.text.substr(0, line.text.find_first_not_of("[],; \t"));
    open_arrays += count_of('[', gap) - count_of(']', gap);
    if (line.text.erase(0, gap.size()).empty()) return true;
    try {
      Object object = take_object(source, line);
      Object& steps = object["steps"];
      if (!steps.is_array() || steps.empty() || object.contains("board")) steps = Object(1, {});
      for (const Object& step : steps)
        source.add(line, [&](PositionRecord& record) { read(object, step, record); });
    } catch (const InputError&) {
      source.add(line, [](PositionRecord&) { throw; });
    }
    return true;
  }

  void read(const Object& object, const Object& step, PositionRecord& record) {
    Values values;
    flatten(object, "", values);
    // The first agent of a replay has the board, and always has the first move.
    if (step.is_array() && !step.empty() && step[0].is_object()) flatten(step[0], "", values);
    if (!step.is_null()) values.erase("mark");
    Fields names, row;
    for (auto& [name, value] : values) names.push_back(name), row.push_back(std::move(value));
    if (!read_row || names != last_names || !source.choice.rules)
      read_row = reader_of_rows(names, row, source, /*is_object=*/true);
    last_names = std::move(names);
    read_row(row, record);
    source.imply_game(source.notation.rules);
  }
};

}  // namespace

Reader read_json(Source& source) { return JsonReader{source}; }

}  // namespace inarow
