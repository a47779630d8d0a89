#pragma once

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <functional>
#include <string>

#include "formats/game_spec.hpp"
#include "formats/text.hpp"
#include "inarow/errors.hpp"
#include "inarow/solver_options.hpp"

// What the command lines of both programs share. The parsers throw InputError.
namespace inarow {

inline int parse_threads(const std::string& text) {
  return parse_count_within(text, 1, SolverOptions::kMaxThreads);
}

inline std::size_t parse_memory(const std::string& text) {
  const std::size_t bytes = parse_size(text);
  if (bytes >= SolverOptions::kMinMemory) return bytes;
  throw InputError(fmt::format("'{}' is under the least size, 1K", printable(text)));
}

/// An option whose value is read by one of our own strict parsers. Errors get the option's name.
inline CLI::Option* add_option(CLI::App& app, const std::string& name, const std::string& value,
                               const std::string& help,
                               const std::function<void(const std::string&)>& read) {
  const auto named_read = [name, read](const std::string& text) {
    try {
      read(text);
    } catch (const InputError& error) {
      throw InputError(name + ": " + error.what());
    }
  };
  return app.add_option_function<std::string>(name, named_read, help)->type_name(value);
}

/// False if all that was asked for, help or the version, has been printed.
inline bool parse_options(CLI::App& app, int argc, char** argv) {
  try {
    app.parse(argc, argv);
    return true;
  } catch (const CLI::Success& request) {
    app.exit(request);
    return false;
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}; see {} --help", error.what(), app.get_name()));
  }
}

}  // namespace inarow
