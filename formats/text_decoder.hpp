#pragma once

#include <string>
#include <string_view>

namespace inarow {

/// Turns a file's bytes, piece by piece, into UTF-8 with no byte-order mark and LF for every line
/// end. UTF-16 is known by its mark, or by the zeros among its first four bytes.
class TextDecoder {
 public:
  void decode(std::string_view bytes, std::string& text);

  /// At the end of the file. Half a character becomes one that no reader accepts.
  void finish(std::string& text);

 private:
  enum class Encoding { unknown, utf8, utf16_little, utf16_big };

  void choose_encoding();
  void put(char c, std::string& text);
  void put_unit(unsigned unit, std::string& text);

  Encoding encoding_ = Encoding::unknown;
  std::string pending_;
  bool after_carriage_return_ = false;
};

}  // namespace inarow
