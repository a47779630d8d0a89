// OpenSpiel's games: lists of actions from 0, serialised states, and its boards.

#include "formats/input/lines.hpp"

namespace inarow {
namespace {

class OpenSpielReader {
 public:
  explicit OpenSpielReader(Source& source) : source_(source) {}

  bool operator()() {
    if (source_.skip_to_content(is_blank) == nullptr) return false;
    if (is_blank(*source_.peek())) {
      read_blank_line();
    } else if (is_action(source_.peek())) {
      read_actions();
    } else if (lines_.read_side_line()) {
      last_ = Last::blank;
    } else if (lines_.read_drawings()) {
      last_ = Last::state;
    } else {
      read_line();
    }
    return true;
  }

 private:
  enum class Last { blank, state, line };

  static bool is_blank(const SourceLine& line) { return line.kind == SourceLine::Kind::blank; }

  bool is_action(const SourceLine* line) const {
    return line != nullptr &&
           parse_count(line->trimmed()).value_or(Rules::kMaxCells) < count_actions(source_.rules());
  }

  void read_line() {
    lines_.read_line(/*may_have_label=*/false);
    last_ = Last::line;
  }

  /// A state is serialised as one action to a line, and a blank line ends it. Without that, each
  /// line may as well be a game.
  void read_actions() {
    std::string actions;
    int count = 0;
    while (count <= source_.rules().cells() && is_action(source_.peek(count)))
      actions += source_.peek(count++)->lower + ' ';
    const SourceLine* const after = source_.peek(count);
    const bool is_one = last_ != Last::line && (count == 1 || is_game(source_.rules(), actions));
    if (is_one && count > 1 && after == nullptr && !has_states_) {
      source_.fail(*source_.peek(),
                   "these lines may be one state or a game each: end a state with a blank line, or "
                   "give --format lines --zero-based");
    }
    if (!is_one || !(after != nullptr ? is_blank(*after) : has_states_)) {
      for (; count > 0; --count) read_line();
      return;
    }
    const SourceLine first = source_.take();
    while (--count > 0) source_.take();
    source_.add(first, [&](PositionRecord& record) { record.read(source_.notation, actions); });
    has_states_ = true;
    last_ = Last::state;
  }

  /// It ends a state or a drawing. Any other is the empty board, which may be a state too.
  void read_blank_line() {
    const SourceLine blank = source_.take();
    if (last_ != Last::state)
      source_.add(blank, [&](PositionRecord& record) { record.read(source_.notation, ""); });
    last_ = last_ == Last::blank ? Last::state : Last::blank;
  }

  Source& source_;
  LinesReader lines_{source_, LinesReader::Of::lines};
  Last last_ = Last::blank;
  bool has_states_ = false;
};

}  // namespace

Reader open_openspiel(Source& source) {
  source.notation.zero_based = true;
  return OpenSpielReader(source);
}

}  // namespace inarow
