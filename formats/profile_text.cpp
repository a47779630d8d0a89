#include "formats/profile_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/json.hpp"
#include "formats/text.hpp"

namespace inarow {
namespace {

std::string percent(std::uint64_t part, std::uint64_t whole) {
  if (whole == 0) return "-";
  return fmt::format("{:.1f}%", 100 * static_cast<double>(part) / static_cast<double>(whole));
}

/// `total` says which rules have a column. It has no share of failed moves, since those of one ply
/// hold those of the next.
std::string ply_row(const std::string& name, const PlyProfile& counts, const PlyProfile& total,
                    const std::string& branching) {
  std::string row =
      fmt::format("{:>4}{:>15}{:>10}{:>11}{:>14}{:>11}{:>13}", name, with_commas(counts.nodes),
                  branching, percent(counts.hits, counts.probes), with_commas(counts.cut_offs),
                  percent(counts.first_move_cut_offs, counts.cut_offs),
                  percent(counts.failed_move_nodes, &counts == &total ? 0 : total.nodes));
  for (const auto& [rule, all] : total.settled) {
    const std::uint64_t count = counts.settled.contains(rule) ? counts.settled.at(rule) : 0;
    row += fmt::format("{:>12}", percent(count, counts.nodes));
  }
  return row + '\n';
}

std::string ply_table(const std::vector<PlyProfile>& plies) {
  PlyProfile total;
  for (const PlyProfile& counts : plies) total += counts;
  std::string table =
      fmt::format("{:>4}{:>15}{:>10}{:>11}{:>14}{:>11}{:>13}", "ply", "nodes", "branching",
                  "table hits", "cut-offs", "first move", "failed moves");
  for (const auto& [rule, all] : total.settled) table += fmt::format(" {:>11}", rule);
  table += '\n';
  for (std::size_t ply = 0; ply < plies.size(); ++ply) {
    if (plies[ply].nodes == 0) continue;
    const auto below = static_cast<double>(ply + 1 < plies.size() ? plies[ply + 1].nodes : 0);
    table += ply_row(std::to_string(ply), plies[ply], total,
                     fmt::format("{:.2f}", below / static_cast<double>(plies[ply].nodes)));
  }
  return table + ply_row("all", total, total, "");
}

}  // namespace

std::string profile_tables(const Profile& profile, double seconds) {
  std::string text = ply_table(profile.plies);
  text +=
      fmt::format("\n{:>6}{:>15}{:>10}{:>12}{:>12}\n", "thread", "nodes", "tasks", "busy", "idle");
  for (std::size_t index = 0; index < profile.threads.size(); ++index) {
    const ThreadProfile& thread = profile.threads[index];
    text += fmt::format("{:>6}{:>15}{:>10}{:>12}{:>12}\n", index, with_commas(thread.nodes),
                        with_commas(thread.tasks), duration_text(thread.busy_seconds),
                        duration_text(std::max(0.0, seconds - thread.busy_seconds)));
  }
  return text;
}

std::string profile_trace(const Profile& profile) {
  constexpr double kMicroseconds = 1e6;
  Json events = Json::array();
  const auto add = [&](const char* name, const char* phase, int thread, Json details) {
    events.push_back({{"name", name}, {"ph", phase}, {"pid", 1}, {"tid", thread + 1}});
    events.back()["args"] = std::move(details);
  };
  add("process_name", "M", -1, {{"name", "inarow"}});
  for (int thread = 0; thread < std::ssize(profile.threads); ++thread) {
    add("thread_name", "M", thread, {{"name", fmt::format("thread {}", thread)}});
  }
  for (const Span& span : profile.spans) {
    add("search", "X", span.thread, {{"nodes", span.nodes}});
    events.back()["ts"] = span.begin * kMicroseconds;
    events.back()["dur"] = (span.end - span.begin) * kMicroseconds;
  }
  return json_text({{"otherData", {{"inarow_trace_version", 1}}}, {"traceEvents", events}}) + '\n';
}

}  // namespace inarow
