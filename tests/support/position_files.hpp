#pragma once

#include <gtest/gtest.h>
#include <sys/mman.h>
#include <unistd.h>

#include "formats/file/position_file.hpp"

namespace inarow::test {

enum class Through { file, pipe };

struct FileContents {
  std::vector<std::optional<Board>> boards;  ///< Nothing for a bad record.
  std::string format;
  std::string refusal;  ///< Of the whole file, or of its last bad record.
  bool is_refused = false;
};

/// Requires: the text fits a pipe's buffer.
inline FileContents read_positions(const std::string& text, const NotationChoice& choice,
                                   Through through = Through::file) {
  std::array<int, 2> ends{};
  if (through == Through::file) {
    ends[0] = memfd_create("positions", 0);
    ends[1] = dup(ends[0]);
  } else {
    EXPECT_EQ(pipe(ends.data()), 0);
  }
  EXPECT_EQ(write(ends[1], text.data(), text.size()), std::ssize(text));
  FileContents contents;
  const std::string path = "/dev/fd/" + std::to_string(ends[0]);
  close(ends[1]);
  try {
    PositionFile file(path, choice);
    contents.format = file.format();
    while (const auto record = file.next()) {
      contents.boards.push_back(record->board);
      if (!record->board) contents.refusal = record->error;
    }
  } catch (const InputError& error) {
    contents.refusal = error.what();
    contents.is_refused = true;
  }
  close(ends[0]);
  return contents;
}

}  // namespace inarow::test
