// Not left to the JSON library, which cannot read a bare `inf`.

#include "formats/trees.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "formats/position/tokens.hpp"
#include "formats/text.hpp"
#include "inarow/errors.hpp"

namespace inarow {
namespace {

std::string too_many(int most_nodes) {
  return fmt::format("the tree has over {} nodes", with_commas(most_nodes));
}

class TreeReader {
 public:
  TreeReader(std::string_view text, int most_nodes) : text_(text), most_nodes_(most_nodes) {}

  NumberTree read() {
    if (text_.find('\0') != text_.npos) {
      throw InputError("a zero byte, so this is not text in UTF-8 or UTF-16");
    }
    const bool is_list = peek() == '[';
    read_node(0);
    if (!is_list && peek() != '\0') read_more_leaves();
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

  /// Leaves need no brackets, and then no commas either.
  void read_more_leaves() {
    tree_.nodes.insert(tree_.nodes.begin(), {0, {1}});
    while (peek() != '\0' && peek() != ']') {
      if (peek() == ',') ++at_;
      if (peek() == '[') refuse("a tree with lists in it needs brackets around the whole");
      const int leaf = read_node(1);
      tree_.nodes.front().children.push_back(leaf);
    }
  }

  int read_node(int depth) {
    const bool is_list = peek() == '[';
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
    if (peek() != ']') refuse(peek() == '\0' ? "a ']' is missing" : "a ',' or ']' is expected");
    ++at_;
    return node;
  }

  double read_leaf() {
    const std::string_view word = text_.substr(at_, text_.find_first_of(",[] \t\n\r", at_) - at_);
    if (word.empty()) refuse("a number or a list is expected, and a list cannot be empty");
    const bool is_quoted = word.size() > 2 && word.front() == '"' && word.back() == '"';
    std::string_view digits = is_quoted ? word.substr(1, word.size() - 2) : word;
    if (digits.starts_with('+') && !digits.starts_with("+-")) digits.remove_prefix(1);
    double number = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
    if (error == std::errc::invalid_argument || end != digits.end() || std::isnan(number) ||
        (is_quoted && !std::isinf(number))) {
      refuse(fmt::format("'{}' is not a number, inf or -inf", printable(word)));
    }
    // Whole numbers beyond this would be rounded, and unequal ones could tie.
    const bool is_rounded = std::isfinite(number) && std::abs(number) >= 0x1p53 &&
                            digits.find_first_of(".eE") == digits.npos;
    if (error != std::errc() || is_rounded) {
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
