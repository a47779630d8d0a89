// The Smart Game Format, FF[1] to FF[4], as far as a game of Gomoku needs it.

#include "formats/input/sgf_game.hpp"

#include <bit>
#include <utility>

#include "formats/gomocup.hpp"
#include "formats/position/tokens.hpp"

namespace inarow {
namespace {

struct SgfProperty {
  std::string name;  ///< Its identifier, in capitals.
  Words values;
  int node;  ///< The root is 0.
};

/// Before FF[4] a name may have small letters, which do not count: `AddBlack` is `AB`.
std::string identifier_of(std::string_view name) {
  std::string capitals(name);
  if (std::ranges::all_of(name, is_letter)) {
    for (char& letter : capitals) letter = static_cast<char>(letter - 'a' + 'A');
  }
  std::erase_if(capitals, is_letter);
  return capitals;
}

bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
bool is_in_a_name(char c) { return is_capital(c) || is_letter(c); }

/// Whether a value has an escaped `]` and then what looks like the start of another property. That
/// backslash may be half a character, or a writer's slip, and the value has swallowed the property.
bool runs_on(std::string_view value) {
  const std::size_t close = value.rfind(']');
  const std::size_t open = close == value.npos ? close : value.find('[', close);
  if (open == value.npos) return false;
  const std::string_view between = trim(value.substr(close + 1, open - close - 1));
  const std::size_t name_at = between.find_first_not_of(";() \t\n");
  if (name_at == between.npos) return false;
  return std::ranges::all_of(between.substr(name_at), name_at > 0 ? is_in_a_name : is_capital);
}

bool is_utf8(std::string_view text) {
  Words characters;
  add_characters(text, characters);
  return std::ranges::all_of(characters, [](std::string_view character) {
    const int length = std::countl_one(static_cast<unsigned char>(character[0]));
    return length != 1 && std::ssize(character) == std::max(1, length);
  });
}

/// Goes through the grammar of one game tree, and accounts for every character.
class SgfScanner {
 public:
  explicit SgfScanner(std::string_view text) : rest_(text) {}

  /// The first variation is the main line, so the first closing bracket ends it.
  std::vector<SgfProperty> main_line() {
    std::vector<SgfProperty> properties;
    bool is_main_line = true;
    int node = -1;
    char last = 0;
    for (int depth = 0; depth > 0 || last == 0;) {
      const char next = peek();
      if ((last == '(' && next != ';') || (last == ')' && next != '(' && next != ')')) unexpected();
      last = next;
      if (!contains("(;)", next)) {
        SgfProperty property = take_property(node);
        if (is_main_line) properties.push_back(std::move(property));
        continue;
      }
      rest_.remove_prefix(1);
      if (next == ';') ++node;
      if (next == '(') ++depth;
      if (next == ')') --depth;
      is_main_line &= next != ')';
    }
    if (!trim(rest_).empty())
      refuse("'{}' comes after the game's last bracket", printable(rest_.substr(0, 20)));
    return properties;
  }

 private:
  [[noreturn]] static void cut_short() { refuse("the game is cut short: a ')' or ']' is missing"); }

  [[noreturn]] void unexpected() const {
    refuse(
        "'{}' is not SGF: a ']' in a text needs a '\\', and text that is not UTF-8 needs CA[...]",
        printable(rest_.substr(0, 20)));
  }

  /// The next character that is not white space.
  char peek() {
    rest_ = trim(rest_);
    if (rest_.empty()) cut_short();
    return rest_.front();
  }

  SgfProperty take_property(int node) {
    const std::string_view name = trim(rest_.substr(0, rest_.find('[')));
    const auto is_letter_or_digit = [](char c) { return is_in_a_name(c) || is_digit(c); };
    if (name.empty() || !is_in_a_name(name[0]) || !std::ranges::all_of(name, is_letter_or_digit) ||
        !contains(rest_, '['))
      unexpected();
    rest_.remove_prefix(name.size());
    SgfProperty property{identifier_of(name), {}, node};
    while (peek() == '[') property.values.push_back(take_value());
    return property;
  }

  std::string_view take_value() {
    std::size_t end = 1;
    while (end < rest_.size() && rest_[end] != ']') end += rest_[end] == '\\' ? 2 : 1;
    if (end >= rest_.size()) cut_short();
    const std::string_view value = rest_.substr(1, end - 1);
    if (runs_on(value)) {
      refuse(
          "a text seems to run on past its ']'. If it is in Shift-JIS, GBK or Big5, name that in "
          "CA[...], or save it as UTF-8");
    }
    rest_.remove_prefix(end + 1);
    return trim(value);
  }

  std::string_view rest_;
};

/// The properties of the root, and those that tell about the game as a whole.
const Words& header_names() {
  static const Words names = split(
      "AP CA FF GM ST SZ AN BC BR BT CP DT EV GC GN HA ID KM LC ON OT PB PC PW RE RO RU SO TM US "
      "WC WR WT");
  return names;
}

/// Takes the properties of the main line in turn.
class SgfGame {
 public:
  void take(const SgfProperty& property) {
    const std::string& name = property.name;
    const std::string value = lowercase(property.values.front());
    if (is_among(name, {"B", "W", "GM", "SZ", "RU", "PL"}) && property.values.size() > 1)
      refuse("{} has more than one value", name);
    if (name == "B" || name == "W") return take_move(name[0], value);
    has_header_ |= is_among(name, header_names());
    if (name == "GM") return take_game(value);
    if (name == "SZ") return take_size(value);
    if (name == "RU") return take_rule(value);
    if (name == "PL" && value != (played_ % 2 == 0 ? "b" : "w") &&
        parse_count(value) != played_ % 2 + 1)
      refuse("PL[{}] gives the move to the other side; Black begins", printable(value));
    if (is_among(name, {"KM", "HA", "TB", "TW"}) && !has_only(value, "0.")) property_of_go_ = name;
    refuse_stones_in(property);
  }

  GameRecord finish() {
    if (names_gomoku_) return game_;
    if (!property_of_go_.empty())
      refuse("with {} and no GM[4] it is a game of Go, and not of Gomoku", property_of_go_);
    if (has_header_) game_.doubt = "a record with a header and no GM[4] is of Go, by the standard";
    return game_;
  }

 private:
  void take_game(const std::string& value) {
    if (parse_integer(value) != 4)
      refuse("it is of game {}, and Gomoku is GM[4]", printable(value));
    names_gomoku_ = true;
  }

  void take_size(const std::string& value) {
    if (played_ > 0) refuse("the size comes after a move");
    const Rules rules = gomoku_of_size(value, ":");
    if (std::exchange(has_size_, true) && rules != game_.rules) refuse("it has two sizes");
    game_.rules = rules;
  }

  void take_rule(const std::string& value) {
    const bool is_exact = is_exactly_five(value);
    // Beside renju, `Gomoku` may mean either.
    if (!is_among(value, {"", "gomoku"})) game_.is_exact = is_exact;
    names_gomoku_ |= !is_among(value, {"", "0", "1", "standard", "exact"});
  }

  void take_move(char colour, const std::string& value) {
    if (has_resigned_) refuse("a move comes after a resignation");
    has_resigned_ = value == "resign";
    if (has_resigned_) return;
    const bool is_pass = value.empty() || (value == "tt" && game_.rules.width < 20);
    if (colour != "BW"[played_++ % 2] || is_pass)
      refuse("move {} is a pass, or is out of turn; Black begins", played_);
    if (value.size() != 2)
      refuse("move {} is '{}', and no point such as hh", played_, printable(value));
    game_.add_move(value[0] - 'a', value[1] - 'a', value);
  }

  /// The standard lets a reader pass over private properties, but one that lists points may be
  /// placing stones, as Gomoku Quest's QPR and QSLW do.
  static void refuse_stones_in(const SgfProperty& property) {
    const std::string& name = property.name;
    if (is_among(name, {"AB", "AW", "AE"}) && property.values != Words{""})
      refuse("stones that are set up with AB, AW or AE are not read; write them as moves");
    static const Words marks_and_texts =
        split("AR C CR DD EX L LB LN M MA N RG SC SE SL SQ TB TR TW VW");
    const auto lists_points = [](std::string_view value) {
      const Words points = split(value, ",: \t\n");
      return !points.empty() && std::ranges::all_of(points, [](std::string_view point) {
        return point.size() == 2 && std::ranges::all_of(point, is_letter);
      });
    };
    if (is_among(name, marks_and_texts) || is_among(name, header_names())) return;
    if (std::ranges::any_of(property.values, lists_points))
      refuse("{} is not standard SGF, and may place stones; write them as moves", name);
  }

  GameRecord game_{Rules::gomoku()};
  int played_ = 0;
  bool has_header_ = false;
  bool has_size_ = false;
  bool has_resigned_ = false;
  bool names_gomoku_ = false;
  std::string property_of_go_;
};

}  // namespace

void SgfCharset::read_name(std::string_view line) {
  std::size_t at = line.find("CA[");
  while (at != line.npos && at > 0 && is_in_a_name(line[at - 1])) at = line.find("CA[", at + 1);
  if (at == line.npos) return;
  const std::string name = letters_and_digits(line.substr(at + 3, line.find(']', at) - at - 3));
  const bool is_japanese =
      is_among(name, {"shiftjis", "sjis", "cp932", "ms932", "mskanji", "windows31j"});
  const bool is_chinese =
      is_among(name, {"gbk", "gb2312", "gb18030", "cp936", "big5", "big5hkscs", "cp950"});
  kind_ = is_japanese ? Kind::shift_jis : is_chinese ? Kind::double_bytes : Kind::single_bytes;
}

bool SgfCharset::begins_pair(std::string_view text) const {
  const unsigned char first = text[0];
  const bool is_half_width_kana = kind_ == Kind::shift_jis && first >= 0xA0 && first < 0xE0;
  return first > 0x80 && !is_half_width_kana && text.size() > 1 &&
         static_cast<unsigned char>(text[1]) >= '0';
}

std::string SgfCharset::masked(std::string_view line) {
  read_name(line);
  // A record that was saved again as UTF-8, or pasted, keeps its old CA.
  if (kind_ == Kind::single_bytes || is_utf8(line)) return std::string(line);
  std::string kept;
  while (!line.empty()) {
    const bool is_pair = begins_pair(line);
    kept += is_pair ? '?' : line[0];
    line.remove_prefix(is_pair ? 2 : 1);
  }
  return kept;
}

GameRecord parse_sgf(std::string_view text) {
  SgfGame game;
  std::vector<SgfProperty> properties = SgfScanner(text).main_line();
  // The order within a node means nothing, and a move needs the size.
  std::ranges::stable_sort(properties, {}, [](const SgfProperty& each) {
    return std::pair(each.node, each.name != "SZ");
  });
  for (const SgfProperty& property : properties) game.take(property);
  return game.finish();
}

}  // namespace inarow
