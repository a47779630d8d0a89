// For libFuzzer: no file may crash the readers, and the word that is echoed for a position must be
// read back as that position. The first byte picks the format and the game.

#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cstdint>
#include <cstdlib>

#include "formats/file/position_file.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace inarow;
  static const int descriptor = memfd_create("input", 0);
  if (size == 0) return 0;
  if (ftruncate(descriptor, 0) != 0 || pwrite(descriptor, data + 1, size - 1, 0) < 0) std::abort();

  const std::array<std::optional<Rules>, 6> games{std::nullopt,
                                                  Rules::connect4(),
                                                  Rules::qubic(),
                                                  Rules::gomoku(),
                                                  Rules{.width = 4, .height = 1},
                                                  Rules{.width = 11, .height = 2, .gravity = true}};
  static const std::string names = names_of_formats();
  const Words formats = split(names, ", ");
  // Half of the time, the format is to be recognised.
  const std::size_t format = data[0] / games.size();
  const NotationChoice choice{.rules = games.at(data[0] % games.size()),
                              .format = format >= formats.size() && format < 2 * formats.size()
                                            ? formats[format - formats.size()]
                                            : ""};
  std::optional<PositionFile> file;
  const auto next = [&]() -> std::optional<PositionRecord> {
    try {
      if (!file) file.emplace("/dev/fd/" + std::to_string(descriptor), choice);
      return file->next();
    } catch (const InputError&) {
      return std::nullopt;
    }
  };
  while (const auto record = next()) {
    if (record->board.has_value() != record->error.empty()) std::abort();
    if (!record->board) continue;
    Notation notation = file->notation();
    notation.to_move_if_even = record->board->to_move();
    if (notation.parse(record->word) != *record->board) std::abort();
  }
  return 0;
}
