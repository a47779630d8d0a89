#include "bench/compare/result_file.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>
#include <system_error>

#include "bench/compare/statistics.hpp"
#include "formats/text.hpp"
#include "inarow/errors.hpp"

namespace inarow::bench {
namespace {

using nlohmann::json;

/// Google Benchmark writes NaN for the spread of a counter that is always 0, and JSON has no NaN.
std::string without_nan(std::string text) {
  for (const std::string_view word : {": NaN", ": -NaN"}) {
    for (auto at = text.find(word); at != std::string::npos; at = text.find(word, at)) {
      text.replace(at, word.size(), ": null");
    }
  }
  return text;
}

double seconds_of(const json& run, const std::string& name) {
  const std::map<std::string, double> units{{"s", 1}, {"ms", 1e-3}, {"us", 1e-6}, {"ns", 1e-9}};
  const auto unit = units.find(run.at("time_unit").get<std::string>());
  const double time = run.at("real_time").get<double>();
  if (unit == units.end() || time <= 0) throw InputError(printable(name) + " has no valid time");
  return time * unit->second;
}

void add_document(Results& results, const json& document) {
  if (!document.contains("context") || !document["context"].contains(kFormatKey)) {
    throw InputError("it is not a result file of inarow-bench");
  }
  for (const auto& [key, value] : document["context"].items()) {
    if (value.is_string()) results.context[key] = value.get<std::string>();
  }
  if (results.context[kFormatKey] != kFormatVersion) {
    throw InputError(fmt::format("its format is version {}, and this program reads version {}",
                                 printable(results.context[kFormatKey]), kFormatVersion));
  }
  std::map<std::string, Samples> repetitions;
  for (const json& run : document.at("benchmarks")) {
    const std::string name = plain_name(run.at("name").get<std::string>());
    if (run.value("error_occurred", false))
      throw InputError(printable(name) + " failed in that run");
    if (run.value("run_type", "") == "aggregate" || run.value("stopped", 0.0) != 0) continue;
    results.samples[name].uses_threads = run.value("workers", 1.0) > 1;
    repetitions[name].seconds.push_back(seconds_of(run, name));
    if (run.contains("nodes")) repetitions[name].nodes.push_back(run["nodes"].get<double>());
  }
  if (repetitions.empty()) throw InputError("it holds no single run of any benchmark");
  for (const auto& [name, runs] : repetitions) {
    results.samples[name].seconds.push_back(median(runs.seconds));
    if (!runs.nodes.empty()) results.samples[name].nodes.push_back(median(runs.nodes));
  }
}

std::string text_of(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file)
    throw InputError(
        fmt::format("cannot read {}: {}", path, std::generic_category().message(errno)));
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

}  // namespace

std::string plain_name(const std::string& name) {
  return name.substr(
      0, std::min({name.find("/iterations:"), name.find("/process_time"), name.size()}));
}

void Results::add(const std::string& text, const std::string& source) {
  try {
    add_document(*this, json::parse(without_nan(text)));
  } catch (const json::parse_error& error) {
    throw InputError(
        fmt::format("{}: it is cut short or is not JSON, near byte {}", source, error.byte));
  } catch (const json::exception& error) {
    throw InputError(fmt::format("{}: it is damaged: {}", source, error.what()));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", source, error.what()));
  }
}

Results Results::from_path(const std::string& path) {
  Results results;
  if (!std::filesystem::is_directory(path)) {
    results.add(text_of(path), path);
    return results;
  }
  for (const auto& entry : std::filesystem::directory_iterator(path)) {
    if (entry.path().extension() == ".json") results.add(text_of(entry.path()), entry.path());
  }
  if (results.samples.empty()) throw InputError(path + " holds no inarow-bench and no result file");
  return results;
}

}  // namespace inarow::bench
