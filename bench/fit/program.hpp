#pragma once

#include "formats/distinct_files.hpp"
#include "formats/options.hpp"
#include "formats/output_file.hpp"

namespace inarow::fit {

inline std::vector<NamedFile> files_read_by(const CLI::App& app) {
  std::vector<NamedFile> files;
  for (const CLI::Option* option : app.get_options()) {
    if (option->get_type_name() != "FILE") continue;
    for (const std::string& path : option->results()) files.push_back({option->get_name(), path});
  }
  for (const CLI::App* command : app.get_subcommands())
    std::ranges::copy(files_read_by(*command), std::back_inserter(files));
  return files;
}

/// The whole of a program that writes what `fit` returns to its --output. Returns the exit status.
/// Options of the type FILE name what it reads.
inline int write_weights(CLI::App& app, int argc, char** argv,
                         const std::function<std::string()>& fit) try {
  std::string path;
  app.add_option("--output", path, "The file to write")->required();
  if (!parse_options(app, argc, argv)) return 0;
  need_distinct_files(files_read_by(app), {{"--output", path}});
  // A bad path fails now, and a signal during the work leaves nothing behind.
  static_cast<void>(OutputFile(path));
  const std::string text = fit();
  OutputFile(path).commit(text);
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}: {}\n", app.get_name(), error.what());
  return 2;
}

}  // namespace inarow::fit
