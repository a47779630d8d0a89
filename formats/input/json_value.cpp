#include "formats/input/json_value.hpp"

#include <set>

namespace inarow {
namespace {

constexpr int kMaxDepth = 16;

/// Takes a string in either kind of quotes, and gives it in JSON's.
std::string take_string(std::string_view& rest) {
  const char quote = rest[0];
  std::string text = "\"";
  for (std::size_t at = 1; at < rest.size(); ++at) {
    if (rest[at] == quote) {
      rest.remove_prefix(at + 1);
      return text + '"';
    }
    const bool is_escaped = rest[at] == '\\' && at + 1 < rest.size();
    const char character = rest[is_escaped ? ++at : at];
    if (character == '"' || (is_escaped && character != '\'')) text += '\\';
    text += character;
  }
  refuse("a string in it is not closed");
}

/// Takes a string, a mark, or what lies between those, and gives it as JSON has it.
std::string take_token(std::string_view& rest) {
  if (is_one_of("'\"")(rest[0])) return take_string(rest);
  const std::size_t size =
      std::max<std::size_t>(1, std::ranges::find_if(rest, is_one_of("[](){}'\"")) - rest.begin());
  const std::string token = lowercase(rest.substr(0, size));
  rest.remove_prefix(size);
  if (token == "(" || token == ")") return token == "(" ? "[" : "]";
  return replace_all(replace_all(token, "none", "null"), "nan", "null");
}

Json parse(const std::string& text) {
  std::vector<std::set<std::string>> keys;
  const auto check_keys = [&](int /*depth*/, Json::parse_event_t event, const Json& value) {
    if (event == Json::parse_event_t::object_start) keys.emplace_back();
    if (event == Json::parse_event_t::object_end) keys.pop_back();
    if (event == Json::parse_event_t::key && !keys.back().insert(value.get<std::string>()).second)
      refuse("a key stands twice in it");
    return true;
  };
  Json value = Json::parse(text, check_keys, /*allow_exceptions=*/false);
  if (value.is_discarded()) refuse("it is not valid JSON");
  return value;
}

}  // namespace

Json take_json_value(Source& source) {
  std::string text;
  for (int depth = 0;; text += ' ') {
    const SourceLine line = source.take();
    if (line.is_cut || text.size() > Source::kMaxRecordBytes)
      refuse("it is longer than {} bytes", Source::kMaxRecordBytes);
    for (std::string_view rest = trim(line.text); !rest.empty();) {
      const std::string token = take_token(rest);
      text += token;
      if (token == "{" || token == "[") ++depth;
      if (token == "}" || token == "]") --depth;
      if (depth > kMaxDepth) refuse("it is nested over {} deep", kMaxDepth);
      if (depth > 0) continue;
      if (!rest.empty()) source.put_back(std::string(rest), line.number);
      return parse(text);
    }
    // A broken line of JSON lines must not swallow the next.
    const bool wants_value =
        text.ends_with('[') || (depth > 1 && text.ends_with(',')) || text.ends_with(':');
    if (source.peek() == nullptr || (source.peek()->text.starts_with('{') && !wants_value))
      refuse("the object is not closed");
  }
}

}  // namespace inarow
