#pragma once

#include "formats/options.hpp"
#include "formats/output_file.hpp"

namespace inarow::fit {

/// The whole of a program that writes what `fit` returns to its --output. Returns the exit status.
inline int write_weights(CLI::App& app, int argc, char** argv,
                         const std::function<std::string()>& fit) try {
  std::string path;
  app.add_option("--output", path, "The file to write")->required();
  if (!parse_options(app, argc, argv)) return 0;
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
