#include "mapping/storage/files/text_file.h"

#include <algorithm>
#include <deque>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/base/messages.h"
#include "engine/base/status_macros.h"
#include "engine/files/input_stream.h"
#include "engine/text/total_row.h"
#include "mapping/context/statement_context.h"
#include "mapping/storage/files/encoding.h"
#include "mapping/storage/files/text_inspection.h"
#include "mapping/storage/serdes/line_serde.h"

namespace hivebase::hive {
namespace {

constexpr uint64_t kTextPartBytes = uint64_t{16} << 20;
constexpr size_t kTextReadBytes = size_t{256} << 10;
constexpr size_t kInspectedLines = 64;
constexpr int64_t kMaxFooterLines = 100;  // Hive's hive.file.max.footer.

// The bytes of an uncompressed file from `start` up to `end`. A part after the first starts with
// the line feed that ends the part before it.
struct FilePart {
  uint64_t start = 0;
  std::optional<uint64_t> end;
};

class FilePartStream final : public engine::InputStream {
 public:
  FilePartStream(std::unique_ptr<engine::FileReader> file, FilePart part)
      : file_(std::move(file)), next_(part.start), end_(part.end.value_or(file_->size())) {}

  absl::StatusOr<absl::string_view> Next() override {
    ASSIGN_OR_RETURN(bytes_, file_->Read(next_, std::min<uint64_t>(kTextReadBytes, end_ - next_)));
    next_ += bytes_.size();
    return absl::string_view(bytes_);
  }

 private:
  std::unique_ptr<engine::FileReader> file_;
  uint64_t next_;
  uint64_t end_;
  std::string bytes_;
};

// Opens its file only when first read, so that a table may have more files than a process can open.
class TextRows final : public BatchSource, private LineNotes {
 public:
  TextRows(std::shared_ptr<const FileScanPlan> plan, engine::Path path, FilePart part)
      : plan_(std::move(plan)), path_(std::move(path)), part_(part) {}

  absl::StatusOr<Batch> Next() override {
    if (ended_) return Batch{};
    const size_t capacity = lines_ ? kBatchRows : kFirstBatchRows;
    if (!lines_) RETURN_IF_ERROR(Open());
    BatchBuilder batch(plan_->types, capacity);
    while (!batch.full()) {
      ASSIGN_OR_RETURN(const std::optional<absl::string_view> line, NextLine());
      if (!line) {
        ExplainLastLine();
        ended_ = true;
        lines_.reset();
        serde_.reset();
        break;
      }
      ++rows_;
      is_total_ = StartsAsTotalRow(*line);
      if (const absl::Status status = serde_->Decode(*line, batch); !status.ok()) {
        return WithMessage(status, absl::StrCat(status.message(), " (", Place(), ")"));
      }
      batch.EndRow(line->size());
    }
    return std::move(batch).Finish();
  }

 private:
  bool Claim(size_t column) override {
    return rows_ > explained_rows_ && plan_->notes->Claim(column);
  }
  void Note(absl::string_view note) override {
    plan_->notes->Note(absl::StrCat(Place(), ": ", note));
  }

  void ExplainLastLine() {
    if (!is_total_ || rows_ == 1 || part_.end || !serde_->separator() ||
        !plan_->notes->Claim(plan_->file_note())) {
      return;
    }
    Note(
        absl::StrCat("this looks like a row of totals, but is read as a row; add TBLPROPERTIES "
                     "('skip.footer.line.count' = '",
                     footer_lines() + 1, "')"));
  }

  std::string Place() const {
    const uint64_t header = part_.start == 0 ? static_cast<uint64_t>(plan_->skipped.header) : 0;
    return absl::StrCat(path_.ToString(), ", line ", rows_ + header,
                        part_.start == 0 ? "" : absl::StrCat(" after byte ", part_.start));
  }

  absl::Status Open() {
    const TableDefinition& table = plan_->table;
    ASSIGN_OR_RETURN(
        serde_,
        MakeLineSerde(table.serde, {FieldsOf(table), table.MergedProperties(), plan_->wanted,
                                    ReadsExtendedBooleans(plan_->context), this}));
    ASSIGN_OR_RETURN(encoding_, LineEncoding::Of(table, LineEncoding::Direction::kToUtf8));
    ASSIGN_OR_RETURN(std::unique_ptr<engine::InputStream> input, OpenStream());
    lines_.emplace(std::move(input));
    std::string header;
    for (int64_t i = part_.start == 0 ? plan_->skipped.header : 1; i > 0; --i) {
      ASSIGN_OR_RETURN(const auto skipped, lines_->Next());
      if (!skipped) break;
      header = std::string(*skipped);
    }
    return part_.start == 0 ? Inspect(header) : absl::OkStatus();
  }

  absl::StatusOr<std::unique_ptr<engine::InputStream>> OpenStream() const {
    const engine::FileSystem& files = plan_->context.files;
    if (engine::IsCompressed(path_)) return engine::OpenDecompressed(files, path_);
    ASSIGN_OR_RETURN(std::unique_ptr<engine::FileReader> file, files.Open(path_));
    ASSIGN_OR_RETURN(const std::string head, file->Read(0, kFileHeadSize));
    RETURN_IF_ERROR(CheckFileFormat(head, plan_->format, path_));
    return std::make_unique<FilePartStream>(std::move(file), part_);
  }

  absl::Status Inspect(absl::string_view header) {
    RETURN_IF_ERROR(Hold(kInspectedLines + footer_lines()));
    const std::vector<std::string> sample(
        held_.begin(),
        held_.end() - static_cast<ptrdiff_t>(std::min(footer_lines(), held_.size())));
    const TextFindings findings =
        InspectLines(sample, plan_->skipped.header, header, plan_->table, *serde_);
    explained_rows_ = findings.explained_lines;
    if (findings.notes.empty() || !plan_->notes->Claim(plan_->file_note())) return absl::OkStatus();
    for (const std::string& note : findings.notes) {
      plan_->notes->Note(absl::StrCat(path_.ToString(), ": ", note));
    }
    return absl::OkStatus();
  }

  size_t footer_lines() const { return static_cast<size_t>(plan_->skipped.footer); }

  absl::StatusOr<std::optional<absl::string_view>> ReadLine() {
    absl::StatusOr<std::optional<absl::string_view>> line = lines_->Next();
    if (encoding_ != nullptr && line.ok() && *line) return encoding_->Convert(**line);
    return line;
  }

  // Reads ahead until `count` lines are held, or the file ends.
  absl::Status Hold(size_t count) {
    while (held_.size() < count) {
      ASSIGN_OR_RETURN(const std::optional<absl::string_view> line, ReadLine());
      if (!line) break;
      held_.emplace_back(*line);
    }
    return absl::OkStatus();
  }

  absl::StatusOr<std::optional<absl::string_view>> NextLine() {
    if (held_.empty() && footer_lines() == 0) return ReadLine();
    RETURN_IF_ERROR(Hold(footer_lines() + 1));
    if (held_.size() <= footer_lines()) return std::nullopt;
    current_ = std::move(held_.front());
    held_.pop_front();
    return current_;
  }

  std::shared_ptr<const FileScanPlan> plan_;
  engine::Path path_;
  FilePart part_;
  std::unique_ptr<LineSerde> serde_;
  std::unique_ptr<LineEncoding> encoding_;
  std::optional<engine::LineReader> lines_;
  std::deque<std::string> held_;
  std::string current_;
  uint64_t rows_ = 0;
  uint64_t explained_rows_ = 0;
  bool is_total_ = false;  // Of the line read last.
  bool ended_ = false;
};

// Cuts a file at line feeds. A stretch with none near its end joins the next.
absl::StatusOr<std::vector<FilePart>> CutTextFile(const engine::FileReader& file) {
  std::vector<FilePart> parts(1);
  for (uint64_t near = kTextPartBytes; near + kTextPartBytes / 2 < file.size();
       near += kTextPartBytes) {
    ASSIGN_OR_RETURN(const std::string bytes, file.Read(near, kTextReadBytes));
    const size_t line_feed = bytes.find('\n');
    if (line_feed == std::string::npos) continue;
    parts.back().end = near + line_feed + 1;
    parts.push_back({near + line_feed, std::nullopt});
  }
  return parts;
}

}  // namespace

absl::Status AddTextSources(const std::shared_ptr<const FileScanPlan>& plan,
                            const engine::FileInfo& file, BatchSources& sources) {
  if (plan->skipped.footer > kMaxFooterLines) {
    return absl::InvalidArgumentError(
        absl::StrCat("skip.footer.line.count exceeds the limit of ", kMaxFooterLines, " lines"));
  }
  std::vector<FilePart> parts(1);
  // A header that outgrows the first part would leave lines in the second.
  const bool can_cut = plan->skipped.footer == 0 && plan->skipped.header <= 1;
  if (file.size > kTextPartBytes && can_cut && !engine::IsCompressed(file.path)) {
    ASSIGN_OR_RETURN(const auto reader, plan->context.files.Open(file.path));
    ASSIGN_OR_RETURN(parts, CutTextFile(*reader));
  }
  for (const FilePart& part : parts) {
    sources.push_back(std::make_unique<TextRows>(plan, file.path, part));
  }
  return absl::OkStatus();
}

}  // namespace hivebase::hive
