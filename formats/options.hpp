#pragma once

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <functional>
#include <string>

#include "formats/game_spec.hpp"
#include "formats/quantities.hpp"
#include "formats/text.hpp"
#include "inarow/solver_options.hpp"

// What the command lines of all the programs share. The parsers throw InputError.
namespace inarow {

/// A parser of whole numbers in a range.
constexpr auto within(int least, int most) {
  return [=](std::string_view text) { return parse_count_within(text, least, most); };
}

inline constexpr auto kParseThreads = within(1, SolverOptions::kMaxThreads);
inline constexpr auto kParseSeed = within(0, 1'000'000'000);

inline std::size_t parse_memory(const std::string& text) {
  const std::size_t bytes = parse_size(text);
  if (bytes >= SolverOptions::kMinMemory) return bytes;
  throw InputError(fmt::format("'{}' is under the least size, 1K", printable(text)));
}

/// Adds to a command options whose values are read by our own strict parsers. Errors get the
/// option's name.
struct OptionAdder {
  CLI::App& command;

  CLI::Option* operator()(const std::string& name, const char* value, const std::string& help,
                          const std::function<void(const std::string&)>& read) const {
    const auto named_read = [name, read](const std::string& text) {
      try {
        read(text);
      } catch (const InputError& error) {
        throw InputError(name + ": " + error.what());
      }
    };
    return command.add_option_function<std::string>(name, named_read, help)->type_name(value);
  }

  template <class Parse = std::identity>
  CLI::Option* operator()(const std::string& name, const char* value, auto& into,
                          const std::string& help, Parse parse = {}) const {
    return (*this)(name, value, help, [&into, parse](const auto& text) { into = parse(text); });
  }
};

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
