#include "engine/tools/tsv_input.h"

#include <algorithm>
#include <memory>
#include <optional>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/status_macros.h"
#include "engine/files/input_stream.h"
#include "engine/text/pasted_text.h"
#include "engine/text/total_row.h"
#include "hivebase/errors.h"

namespace hivebase::engine {
namespace {

bool HasQuotedField(std::span<const CellView> cells) {
  return std::ranges::any_of(cells, [](const CellView& cell) {
    return absl::StartsWith(cell.row, "\"") || absl::StartsWith(cell.value, "\"");
  });
}

bool NamesItsColumns(std::span<const CellView> cells) {
  const auto is_name = [](const CellView& cell) {
    return !cell.value.empty() && absl::EqualsIgnoreCase(cell.value, cell.qualifier);
  };
  return std::ranges::count_if(cells, is_name) * 2 > std::ssize(cells);
}

}  // namespace

absl::StatusOr<TsvInput> TsvInput::Open(const ToolContext& context, const ToolArguments& arguments,
                                        TsvParser parser) {
  TsvInput input(context, std::move(parser));
  ASSIGN_OR_RETURN(input.skips_bad_lines_, arguments.Boolean("importtsv.skip.bad.lines", true));
  ASSIGN_OR_RETURN(input.logs_bad_lines_, arguments.Boolean("importtsv.log.bad.lines", false));
  ASSIGN_OR_RETURN(const bool recursive,
                   arguments.Boolean("mapreduce.input.fileinputformat.input.dir.recursive", false));
  ASSIGN_OR_RETURN(const Path pattern, FindInput(context, arguments.operands()[1]));
  ASSIGN_OR_RETURN(std::vector<FileInfo> matches, context.files.Glob(pattern));
  const size_t hidden =
      std::erase_if(matches, [](const auto& file) { return file.path.IsHidden(); });
  if (matches.empty()) {
    return absl::NotFoundError(
        absl::StrCat("InvalidInputException: Input path does not exist: ", pattern.ToString(),
                     hidden > 0 ? " (Hadoop skips names that start with _ or a dot)" : ""));
  }
  for (const FileInfo& match : matches) {
    RETURN_IF_ERROR(input.AddFiles(match, /*descends=*/true, recursive));
  }
  return input;
}

absl::Status TsvInput::AddFiles(const FileInfo& match, bool descends, bool recursive) {
  if (!match.is_directory) {
    files_.push_back(match.path);
    return absl::OkStatus();
  }
  if (!descends) {
    return MakeError(Exception::kIO,
                     absl::StrCat("Not a file: ", match.path.ToString(),
                                  "; to read folders within the input, set "
                                  "-Dmapreduce.input.fileinputformat.input.dir.recursive=true"));
  }
  ASSIGN_OR_RETURN(const std::vector<FileInfo> entries, context_->files.List(match.path));
  for (const FileInfo& entry : entries) {
    if (!entry.path.IsHidden()) RETURN_IF_ERROR(AddFiles(entry, recursive, recursive));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> TsvInput::Read(const RowHandler& write, bool needs_cells) {
  for (const Path& path : files_) RETURN_IF_ERROR(ReadFile(path, write, needs_cells));
  if (bad_lines_ > 0 && !logs_bad_lines_) {
    context_->Note(absl::StrCat("Skipped ", bad_lines_, " bad line(s) of ", progress_.rows(),
                                ", the first at ", first_bad_line_,
                                ". -Dimporttsv.log.bad.lines=true lists them, and "
                                "-Dimporttsv.skip.bad.lines=false stops at one"));
  }
  if (!first_quoted_line_.empty()) {
    context_->Note(absl::StrCat(first_quoted_line_,
                                ": a field starts with a double quote. As in HBase, quotes are "
                                "stored, and do not protect a separator"));
  }
  return absl::StrCat("Map input records=", progress_.rows(), "\nBad Lines=", bad_lines_, "\n");
}

absl::Status TsvInput::ReadFile(const Path& path, const RowHandler& write, bool needs_cells) {
  ASSIGN_OR_RETURN(std::unique_ptr<InputStream> stream, OpenDecompressed(context_->files, path));
  LineReader lines(std::move(stream));
  int64_t total_line = 0;
  for (int64_t number = 1;; ++number) {
    ASSIGN_OR_RETURN(const std::optional<absl::string_view> line, lines.Next());
    if (!line) break;
    RETURN_IF_ERROR(progress_.AddRow());
    const auto place = [&] { return absl::StrCat(path.ToString(), ":", number); };
    if (number == 1 && StartsAsUtf16(*line)) {
      context_->Note(absl::StrCat(place(),
                                  ": the file is in UTF-16. As in HBase, its bytes are stored as "
                                  "they are; convert it with iconv -f UTF-16 -t UTF-8"));
    }
    absl::StatusOr<std::span<const CellView>> cells = parser_.Parse(*line);
    if (needs_cells && cells.ok() && cells->empty()) {
      cells = absl::InvalidArgumentError("No columns to insert");
    }
    if (!cells.ok()) {
      RETURN_IF_ERROR(SkipBadLine(absl::StrCat(place(), ": ", ErrorDetail(cells.status()))));
      continue;
    }
    if (number == 1 && NamesItsColumns(*cells)) {
      context_->Note(absl::StrCat(place(),
                                  ": this looks like a header. As in HBase, it is stored as a row; "
                                  "remove it with tail -n +2"));
    }
    if (first_quoted_line_.empty() && HasQuotedField(*cells)) first_quoted_line_ = place();
    total_line = StartsAsTotalRow(*line) ? number : 0;
    RETURN_IF_ERROR(write(*cells));
  }
  if (total_line > 1) {
    context_->Note(absl::StrCat(path.ToString(), ":", total_line,
                                ": this looks like a row of totals. As in HBase, it is stored as a "
                                "row; remove it from the file"));
  }
  return absl::OkStatus();
}

absl::Status TsvInput::SkipBadLine(const std::string& report) {
  if (!skips_bad_lines_) {
    return MakeError(Exception::kIO, absl::StrCat("BadTsvLineException: ", report));
  }
  if (logs_bad_lines_) context_->Note(absl::StrCat("Bad line at ", report));
  if (bad_lines_++ == 0) first_bad_line_ = report;
  return absl::OkStatus();
}

}  // namespace hivebase::engine
