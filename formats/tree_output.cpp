#include "formats/trees.hpp"

#include <fmt/format.h>

#include <cmath>

#include "formats/notation.hpp"
#include "formats/text.hpp"

namespace inarow {
namespace {

using Node = Explanation::Node;

struct NodeName {
  std::string name;
  std::string board;  // empty in a tree of numbers
};

std::vector<NodeName> names_of(const Explanation& explanation, bool zero_based) {
  std::vector<NodeName> names;
  std::vector<Board> path;
  for (const Node& node : explanation.nodes) {
    NodeName& each = names.emplace_back();
    each.name = node.depth == 0 ? "root" : std::to_string(node.place + 1);
    if (!explanation.board) continue;
    path.resize(node.depth, *explanation.board);
    path.push_back(path.empty() ? *explanation.board : path.back());
    if (node.depth > 0) {
      const Move move = path.back().moves()[node.place];
      each.name = Notation{path.back().rules(), zero_based}.move_name(move);
      path.back().play(move);
    }
    each.board = Notation::board_word(path.back());
  }
  return names;
}

/// Adding 0 turns the -0 that negation leaves into 0.
std::string number_text(double number) { return fmt::format("{}", number + 0.0); }

Json number_json(double number) {
  if (std::isinf(number)) return number_text(number);
  const bool is_whole = number == std::trunc(number) && std::abs(number) < 0x1p53;
  return is_whole ? Json(static_cast<std::int64_t>(number)) : Json(number);
}

const char* role_of(const Explanation& explanation, const Node& node) {
  return node.size == 1 ? "leaf" : explanation.maximises(node) ? "max" : "min";
}

std::string window_text(const Explanation::Visit& visit) {
  return fmt::format("[{}, {}]", number_text(visit.alpha), number_text(visit.beta));
}

}  // namespace

std::string explanation_text(const Explanation& explanation, bool zero_based) {
  const std::vector<NodeName> names = names_of(explanation, zero_based);
  std::string text;
  for (std::size_t index = 0; index < names.size(); ++index) {
    const Node& node = explanation.nodes[index];
    text += fmt::format("{:{}}{}: {} {}", "", 2 * node.depth, names[index].name,
                        role_of(explanation, node), number_text(node.value));
    if (!node.visit) {
      text += "  pruned";
    } else if (node.size > 1) {
      text += fmt::format("  window {}", window_text(*node.visit));
      if (node.visit->result != node.value) text += ", returns " + number_text(node.visit->result);
    }
    if (node.children.empty() && node.size > 1)
      text += fmt::format("  ({})", counted(node.size, "node"));
    text += '\n';
  }
  const Node& root = explanation.nodes.front();
  text += fmt::format("\nValue: {}\nBest line: root", number_text(root.value));
  for (const int node : explanation.best_line()) text += " > " + names[node].name;
  return text + fmt::format("\nMinimax visits {} and alpha-beta {}; of the leaves, {} and {}.\n",
                            counted(root.size, "node"), with_commas(root.visit->nodes),
                            with_commas(explanation.leaves),
                            with_commas(explanation.leaves_visited));
}

Json explanation_json(const Explanation& explanation, bool zero_based) {
  const std::vector<NodeName> names = names_of(explanation, zero_based);
  const Node& root = explanation.nodes.front();
  Json object{{"value", number_json(root.value)},
              {"leaves_visited", explanation.leaves_visited},
              {"leaves", explanation.leaves},
              {"nodes_visited", root.visit->nodes},
              {"nodes", root.size},
              {"best_line", Json::array()}};
  for (const int node : explanation.best_line()) object["best_line"].push_back(names[node].name);
  if (explanation.board)
    object["to_move"] = std::string(1, letter_of(explanation.board->to_move()));
  Json& list = object["tree"];
  for (const Node& node : explanation.nodes) {
    const auto& [name, board] = names[list.size()];
    Json each{{"parent", node.parent < 0 ? Json() : Json(node.parent)},
              {"name", name},
              {"role", role_of(explanation, node)},
              {"value", number_json(node.value)},
              {"nodes", node.size},
              {"pruned", !node.visit}};
    if (!board.empty()) each["board"] = board;
    if (node.visit) {
      each["alpha"] = number_json(node.visit->alpha);
      each["beta"] = number_json(node.visit->beta);
      each["result"] = number_json(node.visit->result);
      each["nodes_visited"] = node.visit->nodes;
    }
    list.push_back(std::move(each));
  }
  return object;
}

std::string explanation_dot(const Explanation& explanation, bool zero_based) {
  const std::vector<NodeName> names = names_of(explanation, zero_based);
  const std::vector<int> best = explanation.best_line();
  std::string text =
      "digraph tree {\n  ordering=out\n  node [fontname=monospace, shape=box]\n"
      "  edge [fontname=monospace, arrowhead=none]\n";
  for (int index = 0; index < std::ssize(names); ++index) {
    const Node& node = explanation.nodes[index];
    std::string label;
    for (const std::string_view row : split(names[index].board, "/|"))
      label += fmt::format("{}\\n", row);
    if (node.size > 1) label += fmt::format("{} ", role_of(explanation, node));
    label += number_text(node.value);
    if (node.size > 1 && node.visit) label += fmt::format("\\n{}", window_text(*node.visit));
    const char* const faded = node.visit ? "" : ", style=dashed, color=gray50, fontcolor=gray50";
    text += fmt::format("  {} [label=\"{}\"{}{}]\n", index, label,
                        node.size > 1 && node.visit ? ", style=rounded" : "", faded);
    if (node.parent < 0) continue;
    const bool is_best = std::find(best.begin(), best.end(), index) != best.end();
    text += fmt::format("  {} -> {} [label=\"{}\"{}{}]\n", node.parent, index,
                        explanation.board ? " " + names[index].name : "", faded,
                        is_best ? ", penwidth=3" : "");
  }
  return text + "}\n";
}

}  // namespace inarow
