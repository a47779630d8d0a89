#include "api/tree.hpp"
#include "app/console.hpp"
#include "formats/output_file.hpp"

namespace inarow::app {
namespace {

/// Throws Stopped on an interrupt.
Explanation explain_file(const Arguments& arguments) {
  constexpr std::size_t kMaxBytes = std::size_t{16} << 20;
  LineReader file(arguments.file, &interrupted());
  const std::string text = file.rest(kMaxBytes);
  if (interrupted()) throw Stopped();
  try {
    return api::tree({text, arguments.tree.branching, !arguments.tree.minimises});
  } catch (const InputError& error) {
    throw InputError(file.name() + ": " + error.what());
  }
}

Explanation explain_position(const Arguments& arguments) {
  constexpr std::uint64_t kReadableNodes = 200;
  return api::tree(arguments.read_position().board,
                   {.classroom_scale = arguments.tree.classroom_scale,
                    .plies = arguments.plies,
                    .most_shown = arguments.plies ? kMaxTreeNodes : kReadableNodes,
                    .most_searched = 10'000'000});
}

}  // namespace

Status tree(const Arguments& arguments) {
  if (arguments.file.empty() == arguments.position.empty()) {
    throw InputError("name either a file with a tree (- is standard input) or a --position");
  }
  const std::optional<std::string>& dot = arguments.tree.dot;
  std::optional<OutputFile> drawing;
  if (dot && dot != "-") drawing.emplace(*dot, &interrupted());
  const Explanation explanation =
      arguments.file.empty() ? explain_position(arguments) : explain_file(arguments);
  const bool zero_based = arguments.notation.zero_based;
  if (drawing) drawing->commit(explanation_dot(explanation, zero_based));
  print(dot == "-"       ? explanation_dot(explanation, zero_based)
        : arguments.json ? json_text(explanation_json(explanation, zero_based)) + '\n'
                         : explanation_text(explanation, zero_based));
  return status_after(false);
}

}  // namespace inarow::app
