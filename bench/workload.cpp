#include "bench/workload.hpp"

#include <map>

#include "formats/game_spec.hpp"
#include "formats/text.hpp"

namespace inarow::bench {

Workload Workload::suite(std::string_view name, std::size_t first) {
  static const std::map<std::string_view, std::string_view> texts{
#include "suite_texts.inc"
  };
  const auto lines = split(texts.at(name), "\n");
  Workload workload{{parse_game(split(lines.front()).back())}, {}};
  workload.weak = contains(lines.at(1), "--weak");
  workload.has_unsolved = contains(texts.at(name), " unknown");
  for (const std::string_view line : lines) {
    if (line.starts_with('#')) continue;
    const auto words = split(line);
    PositionRecord record;
    record.read_label(words.at(1));
    const auto label = record.labels.empty() ? std::nullopt : std::optional(record.labels[0]);
    workload.problems.push_back({std::string(words[0]), workload.notation.parse(words[0]), label});
    if (workload.problems.size() == first) break;
  }
  return workload;
}

Workload Workload::single(std::string_view game, std::string_view position, int score) {
  const Notation notation{parse_game(game)};
  return {notation, {{std::string(position), notation.parse(position), Label{{score}}}}};
}

Workload Workload::from_file(const std::string& path, const NotationChoice& choice,
                             std::size_t first) {
  PositionFile file(path, choice);
  Workload workload{file.notation(), {}};
  while (const auto record = file.next()) {
    if (!record->board) throw InputError(record->place + ": " + record->error);
    if (!record->label_error.empty()) throw InputError(record->place + ": " + record->label_error);
    const auto& labels = record->labels;
    const bool has_score = !labels.empty() && !labels[0].move && !labels[0].is_denied;
    workload.problems.push_back(
        {record->word, *record->board, has_score ? std::optional(labels[0]) : std::nullopt});
    if (workload.problems.size() == first) break;
  }
  if (workload.problems.empty()) throw InputError(path + " holds no position");
  return workload;
}

}  // namespace inarow::bench
