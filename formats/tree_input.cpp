// Not left to the JSON library, which cannot read a bare `inf`.

#include "formats/trees.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cmath>
#include <cstdlib>

#include "formats/position/tokens.hpp"
#include "formats/text.hpp"
#include "inarow/errors.hpp"

namespace inarow {
namespace {

std::string too_many(int most_nodes) {
  return fmt::format("the tree has over {} nodes", with_commas(most_nodes));
}

/// The bracket that closes a list, or 0 if `first` opens none.
char closing_bracket(char first) {
  return first == '[' ? ']' : first == '(' ? ')' : first == '{' ? '}' : '\0';
}

class TreeReader {
 public:
  TreeReader(std::string_view text, int most_nodes) : text_(text), most_nodes_(most_nodes) {}

  NumberTree read() {
    if (text_.find('\0') != text_.npos) {
      throw InputError("a zero byte, so this is not text in UTF-8 or UTF-16");
    }
    skip_declaration();
    const bool is_list = is_at_list();
    read_node(0);
    if (!is_list && !is_after_leaves()) read_more_leaves();
    if (peek() == ';') ++at_;
    if (peek() != '\0') refuse("there is more after the end of the tree");
    return std::move(tree_);
  }

 private:
  [[noreturn]] void refuse(const std::string& cause) const {
    const std::string_view before = text_.substr(0, at_);
    const Refusal::Place place{.line = 1 + static_cast<int>(count_of('\n', before)),
                               .column = static_cast<int>(at_ - before.rfind('\n'))};
    throw Refusal(Refusal::Code::bad_tree,
                  fmt::format("line {}, column {}: {}", place.line, place.column, cause), cause,
                  place);
  }

  /// The next character that is not a space, or 0 at the end.
  char peek() {
    at_ = std::min(text_.find_first_not_of(kSpaces, at_), text_.size());
    return at_ < text_.size() ? text_[at_] : '\0';
  }

  bool is_at_list() { return closing_bracket(peek()) != '\0'; }
  bool is_after_leaves() { return peek() == '\0' || contains("])};", peek()); }

  /// Such as `scores =` or `int values[8] =`, as a tree stands in a program.
  void skip_declaration() {
    const bool begins_with_name = is_letter(lowercase(std::string(1, peek())).front());
    const std::size_t equals = text_.find('=', at_);
    if (begins_with_name && equals < text_.find('\n', at_)) at_ = equals + 1;
  }

  /// Leaves need no brackets, and then no commas either.
  void read_more_leaves() {
    tree_.nodes.insert(tree_.nodes.begin(), {0, {1}});
    while (!is_after_leaves()) {
      if (peek() == ',') ++at_;
      if (is_at_list()) refuse("a tree with lists in it needs brackets around the whole");
      const int leaf = read_node(1);
      tree_.nodes.front().children.push_back(leaf);
    }
  }

  int read_node(int depth) {
    const bool is_list = is_at_list();
    const char closing = closing_bracket(peek());
    if (depth > kMaxTreeDepth) refuse(fmt::format("the tree is over {} deep", kMaxTreeDepth));
    if (std::ssize(tree_.nodes) == most_nodes_) refuse(too_many(most_nodes_));
    const int node = static_cast<int>(tree_.nodes.size());
    tree_.nodes.push_back({is_list ? 0 : read_leaf()});
    if (!is_list) return node;
    do {
      ++at_;
      const int child = read_node(depth + 1);
      tree_.nodes[node].children.push_back(child);
    } while (peek() == ',');
    if (peek() == '\0') refuse(fmt::format("a '{}' is missing", closing));
    if (peek() != closing) refuse(fmt::format("a ',' or '{}' is expected", closing));
    ++at_;
    return node;
  }

  double read_leaf() {
    const std::string_view word =
        text_.substr(at_, text_.find_first_of(",;[](){} \t\n\r", at_) - at_);
    if (word.empty()) refuse("a number or a list is expected, and a list cannot be empty");
    const bool is_quoted = word.size() > 2 && word.front() == '"' && word.back() == '"';
    const std::string digits = lowercase(is_quoted ? word.substr(1, word.size() - 2) : word);
    // Emscripten's library has no from_chars for these. strtod would also read hexadecimal.
    char* end = nullptr;
    errno = 0;
    const double number = std::strtod(digits.c_str(), &end);
    const bool is_out_of_range = errno == ERANGE;
    if (*end != '\0' || contains(digits, 'x') || std::isnan(number) ||
        (is_quoted && !std::isinf(number))) {
      refuse(fmt::format("'{}' is not a number, inf or -inf", printable(word)));
    }
    // Whole numbers beyond this would be rounded, and unequal ones could tie.
    const bool is_rounded =
        std::isfinite(number) && std::abs(number) >= 0x1p53 && !has_any_of(digits, ".e");
    if (is_out_of_range || is_rounded) {
      refuse(fmt::format("'{}' cannot be held exactly enough", printable(word)));
    }
    at_ += word.size();
    return number;
  }

  std::string_view text_;
  int most_nodes_;
  std::size_t at_ = 0;
  NumberTree tree_;
};

/// The nodes of a complete tree are numbered level by level, so the leaves come last.
NumberTree complete_tree(const NumberTree& list, int branching, int most_nodes) {
  const std::int64_t leaves = std::ssize(list.nodes) - 1;
  std::int64_t inner = 0;
  std::int64_t level = 1;
  for (; level < leaves; level *= branching) inner += level;
  if (level != leaves) {
    throw InputError(fmt::format(
        "a flat list is the leaves of a complete tree, but {} is not a power of the branching, {}",
        leaves, branching));
  }
  if (inner + leaves > most_nodes) throw InputError(too_many(most_nodes));
  NumberTree tree{std::vector<NumberTree::Node>(inner)};
  tree.nodes.insert(tree.nodes.end(), list.nodes.begin() + 1, list.nodes.end());
  for (int node = 1; node < inner + leaves; ++node) {
    tree.nodes[(node - 1) / branching].children.push_back(node);
  }
  return tree;
}

}  // namespace

NumberTree parse_tree(std::string_view text, int branching, int most_nodes) {
  // Textbooks write − and ∞.
  const std::string ascii = replace_all(plain(std::string(text)), "∞", "inf");
  NumberTree tree = TreeReader(ascii, most_nodes).read();
  const std::size_t children = tree.nodes.front().children.size();
  const bool is_flat = children > 0 && children + 1 == tree.nodes.size();
  return is_flat ? complete_tree(tree, branching, most_nodes) : tree;
}

}  // namespace inarow
