#include "formats/input/format.hpp"

#include <fmt/ranges.h>

#include "formats/game_spec.hpp"
#include "formats/input/line_record.hpp"
#include "formats/position/grid.hpp"

namespace inarow {
namespace {

constexpr std::array kTextFormats{
    Format{"sgf", sgf_begins_at, open_sgf},
    Format{"psq", psq_begins_at, open_psq},
    Format{"gomocup", protocol_begins_at, open_protocol},
    Format{"json", json_begins_at, open_json},
    Format{"stones", stones_begin_at, open_stones},
    Format{"numbered", numbered_begins_at, open_numbered},
    Format{"rec", rec_begins_at, open_rec, "each line may be one stone, or a game"},
    Format{"offsets", offsets_begin_at, open_offsets,
           "the pairs may count from the centre, or from a corner"},
    Format{"drawings", drawings_begin_at, open_drawings,
           "each line may be a row of one board, or a game"},
    Format{"lines", lines_begin_at, open_lines},
    Format{"kaggle", nullptr, open_json},
    Format{"pons", nullptr, open_pons},
    Format{"fhourstones", nullptr, open_fhourstones, "", true},
    Format{"openspiel", nullptr, open_openspiel, "", true},
};

/// A short file with no format is read as `lines`, so that each of its lines gets its error.
constexpr int kMostBadLinesFirst = 16;
constexpr std::size_t kMostBytesFirst = std::size_t{256} << 10;

const Format& format_named(std::string_view name, std::span<const Format> formats) {
  return *std::ranges::find(formats, name, &Format::name);
}

/// The one that fits first, which must be sure. Null if none fits.
const Format* format_at(Source& source, std::size_t line, std::span<const Format> formats) {
  const Format* first = nullptr;
  Words candidates;
  for (const Format& format : formats) {
    const Fit fit = format.begins_at != nullptr ? format.begins_at(source, line) : Fit::no;
    if (fit == Fit::no) continue;
    if (fit == Fit::yes && first == nullptr) return &format;
    if (first == nullptr) first = &format;
    candidates.push_back(format.name);
  }
  if (first == nullptr) return nullptr;
  source.fail(*source.peek(line), fmt::format("{}: give --format {}", first->doubt,
                                              fmt::join(candidates, " or --format ")));
}

/// A date has the shape of moves, but is no game. A pipe's line gets its error at once.
bool is_title_of_table(Source& source, std::size_t line, std::span<const Format> formats) {
  constexpr int kMostTitles = 3;
  if (!source.is_all_there() || is_legal_line(source, source.peek(line)->lower)) return false;
  std::optional at = line;
  for (int titles = 0; titles < kMostTitles && (at = source.content_from(*at + 1)); ++titles) {
    const auto begins_table = [&](const Format& format) {
      return is_among(format.name, {"csv", "tsv"}) && format.begins_at(source, *at) == Fit::yes;
    };
    if (std::ranges::any_of(formats, begins_table))
      return is_caption(source, source.peek(*at)->lower);
  }
  return false;
}

/// Whether a long file's first lines are nearly all bad ones. A pipe's are answered one by one.
bool has_hardly_a_position(Source& source) {
  constexpr int kLeastLines = 100;
  constexpr int kEnough = 10;
  if (!source.is_all_there()) return false;
  int lines = 0;
  int good = 0;
  for (auto at = source.content_from(0); at && good < kEnough;
       at = source.content_from(*at + 1), ++lines) {
    const std::string_view text = source.peek(*at)->trimmed().substr(0, Source::kMaxLineBytes);
    source.imply_game_of(PositionRecord().take_label(text));
    const GridLine kind = kind_of(text, source.rules());
    const bool is_part = has_any_of(text, "[]") || (kind == GridLine::row && !parse_count(text));
    good += is_part || is_legal_line(source, text) ? 1 : 0;
  }
  return lines >= kLeastLines && good < kEnough;
}

[[noreturn]] void refuse_unknown(Source& source) {
  std::optional<std::size_t> at = source.content_from(0);
  while (at && is_legal_line(source, source.peek(*at)->lower)) at = source.content_from(*at + 1);
  const SourceLine& line = *source.peek(at.value_or(0));
  std::string cause = "it is no position";
  try {
    source.notation.parse(PositionRecord().take_label(line.content));
  } catch (const InputError& error) {
    cause = error.what();
  }
  source.fail(line,
              fmt::format("the file is in no format that is known, or is not of {}; --format "
                          "and --game name them. As a position, '{}' has: {}",
                          game_name(source.rules()), printable(line.content.substr(0, 40)), cause));
}

}  // namespace

std::span<const Format> text_formats() { return kTextFormats; }

const Format& choose_format(Source& source, std::span<const Format> formats) {
  const Format* const named =
      source.choice.format.empty() ? nullptr : &format_named(source.choice.format, formats);
  while ((named == nullptr || !named->counts_blank_lines) && source.peek() != nullptr &&
         source.peek()->kind == SourceLine::Kind::blank)
    source.take();
  source.read_game_comment();
  if (named != nullptr) return *named;

  const Format& lines = format_named("lines", formats);
  int bad_lines = 0;
  std::size_t bytes = 0;
  for (auto at = source.content_from(0); at; at = source.content_from(*at + 1), ++bad_lines) {
    if ((bytes += source.peek(*at)->text.size()) > kMostBytesFirst) refuse_unknown(source);
    const Format* const format = format_at(source, *at, formats);
    if (format == nullptr || (format == &lines && bad_lines > kMostBadLinesFirst)) continue;
    if (format == &lines && is_title_of_table(source, *at, formats)) continue;
    if (format == &lines && has_hardly_a_position(source)) refuse_unknown(source);
    return *format;
  }
  if (bad_lines > kMostBadLinesFirst) refuse_unknown(source);
  return lines;
}

}  // namespace inarow
