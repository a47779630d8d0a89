// Where a table begins, what divides its fields, and what its columns are called.

#include "formats/file/table.hpp"
#include "formats/input/line_record.hpp"
#include "formats/position/grid.hpp"
#include "formats/position/side.hpp"

namespace inarow {
namespace {

struct TableStart {
  Header header;
  std::size_t first_row;  ///< The lines above it are skipped.
  Fit fit = Fit::yes;
};

char delimiter_in(std::string_view line) {
  return contains(line, ';') ? ';' : contains(line, '\t') ? '\t' : ',';
}

/// A tab may be a line's first byte, so this is not its content.
std::string text_of(const SourceLine& line) {
  return trim(line.text).starts_with('"') ? line.lower : lowercase(line.text);
}

/// If the line names a position's columns.
std::optional<Header> header_in(std::string_view line, const Source& source) {
  for (const char delimiter : {',', ';', '\t', ' '}) {
    const Fields names = split_fields(line, delimiter);
    if (names.size() == 1 && delimiter != '\t') continue;
    // A title may well hold the word "position", and the names of cells may be a game's moves.
    const bool has_label = names.size() == 2 && role_by_name(names[1]) == Role::score;
    if (delimiter == ' ' && !has_label) break;
    if (names_a_position(names, source.choice) && !is_game(source.rules(), line) &&
        !is_legal_line(source, line))
      return Header{names.size() > 1 ? delimiter : '\0', names};
  }
  return std::nullopt;
}

/// A row with a field for each cell needs no header, or may have any.
bool is_row_of_cells(const SourceLine& line, const Source& source) {
  return !contains(line.lower, '[') &&
         !board_among(trimmed(split_fields(line.lower, delimiter_in(line.lower))), source.choice)
              .empty();
}

/// NumPy writes `# position,score`, and a first column may be named `#`.
std::optional<TableStart> under_comment(Source& source, std::size_t line) {
  const std::string_view comment = line > 0 ? std::string_view(source.peek(line - 1)->comment) : "";
  if (comment.empty() || source.peek(line - 1)->kind != SourceLine::Kind::comment)
    return std::nullopt;
  const auto header = header_in(comment.substr(comment.find('#') + 1), source);
  if (!header || !is_one_of(",;\t")(header->delimiter) ||
      split_fields(source.peek(line)->lower, header->delimiter).size() != header->names.size())
    return std::nullopt;
  return TableStart{*header, line};
}

/// A position and its label. But `4453,5` may be five moves.
std::optional<TableStart> with_no_header(Source& source, std::size_t line) {
  const bool is_named = !source.choice.format.empty();
  const std::string& text = source.peek(line)->lower;
  const char delimiter = is_named ? delimiter_in(text) : ',';
  const Fields fields = split_fields(text, delimiter);
  if (!source.choice.column.empty() || fields.size() != 2 ||
      !PositionRecord().read_label(fields[1]) || !source.notation.has_shape_of_position(fields[0]))
    return std::nullopt;
  TableStart start{{delimiter, {"position", "score"}}, 0};
  if (is_named || !has_only(text, "0123456789, \t")) return start;
  // A later row may show that it is a label.
  for (auto at = source.is_all_there() ? source.content_from(line + 1) : std::nullopt; at;
       at = source.content_from(*at + 1)) {
    const Fields more = split_fields(source.peek(*at)->lower, delimiter);
    if (more.size() != 2 || !PositionRecord().read_label(more[1])) return std::nullopt;
    if (!parse_count(more[1]) && source.notation.try_parse(more[0])) return start;
  }
  const bool has_several_moves =
      source.notation.last_number() <= 9 && fields[0].size() > fields[1].size();
  if (!has_several_moves && !lowercase(source.name()).ends_with(".csv")) return std::nullopt;
  return TableStart{start.header, 0, Fit::perhaps};
}

/// In a pipe, a bad game such as `b2,b2` gets its error at once.
bool may_be_other_names(const SourceLine& line, const Source& source) {
  const std::string_view text = line.lower;
  if (!has_any_of(text, ",;\t") || has_any_of(text, "[(") || std::ranges::none_of(text, is_letter))
    return false;
  if (is_legal_line(source, text) || kind_of(text, source.rules()) != GridLine::other) return false;
  return source.is_all_there() || !has_shape_of_line(source, text);
}

/// Names that are not understood, above a row of as many values, which is then no position by
/// itself.
std::optional<TableStart> under_other_names(Source& source, std::size_t line, std::size_t next) {
  const std::string text = text_of(*source.peek(line));
  const char delimiter = delimiter_in(text);
  const Fields names = trimmed(split_fields(text, delimiter));
  const Fields all = split_fields(source.peek(next)->lower, delimiter), row = trimmed(all);
  if (names.size() < 2 || names.size() < row.size() || names.size() > all.size())
    return std::nullopt;
  const auto is_name = [](const std::string& name) {
    return !name.empty() && is_letter(name[0]) && !has_any_of(name, "/#");
  };
  const bool are_names = std::ranges::all_of(names, is_name) &&
                         !std::ranges::all_of(row, is_name) && source.choice.column.empty() &&
                         source.choice.format.empty();
  if (!are_names && !is_row_of_cells(*source.peek(next), source)) return std::nullopt;
  return TableStart{{delimiter, names}, next};
}

std::optional<TableStart> table_at(Source& source, std::size_t line) {
  const SourceLine& first = *source.peek(line);
  if (first.lower.starts_with('[')) return std::nullopt;
  if (auto start = under_comment(source, line)) return start;
  if (is_row_of_cells(first, source) && kind_of(first.lower, source.rules()) != GridLine::row) {
    const char delimiter = delimiter_in(first.lower);
    return TableStart{{delimiter, Fields(trimmed(split_fields(first.lower, delimiter)).size())}, 0};
  }
  if (const auto header = header_in(text_of(first), source)) {
    // Of two lines that could be the header, the first is a title. So is `Board` above a drawing.
    const auto next = source.content_from(line + 1);
    const bool is_title = next && (header_in(text_of(*source.peek(*next)), source) ||
                                   (header->delimiter == 0 && source.choice.column.empty() &&
                                    drawings_begin_at(source, *next) == Fit::yes));
    return is_title ? std::nullopt : std::optional(TableStart{*header, line + 1});
  }
  if (auto start = with_no_header(source, line)) return start;
  const auto next =
      may_be_other_names(first, source) ? source.content_from(line + 1) : std::nullopt;
  return next ? under_other_names(source, line, *next) : std::nullopt;
}

Fit begins_at(Source& source, std::size_t line, bool has_tabs) {
  const auto start = table_at(source, line);
  return start && (start->header.delimiter == '\t') == has_tabs ? start->fit : Fit::no;
}

}  // namespace

Fit csv_begins_at(Source& source, std::size_t line) { return begins_at(source, line, false); }
Fit tsv_begins_at(Source& source, std::size_t line) { return begins_at(source, line, true); }

Reader open_table(Source& source) {
  for (auto at = source.content_from(0); at; at = source.content_from(*at + 1)) {
    const auto start = table_at(source, *at);
    if (!start) continue;
    for (std::size_t above = start->first_row; above > 0; --above) {
      const SourceLine line = source.take();
      if (above > 1 && !side_in_words(line.lower).empty())
        source.fail(line, "a table has its side to move in a column to_move");
      if (line.is_cut) source.fail(line, "the header is longer than 64 KiB");
    }
    return read_table(source, start->header);
  }
  if (source.skip_to_content() == nullptr) return [] { return false; };
  const std::string& column = source.choice.column;
  source.fail(*source.peek(),
              column.empty() ? "no column is named position, board or moves; --column names another"
                             : "no column is named '" + printable(column) + "'");
}

}  // namespace inarow
