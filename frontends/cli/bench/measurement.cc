#include "frontends/cli/bench/measurement.h"

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <system_error>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "engine/base/status_macros.h"
#include "hivebase/database.h"
#include "hivebase/mapped_table.h"
#include "mapping/columns/row_decoder.h"
#include "mapping/columns/row_encoder.h"

namespace hivebase::cli {
namespace {

// The places in kBenchWork.
enum BenchWork : uint8_t { kEncodeWork, kDecodeWork, kInsertWork, kScanWork, kLookupWork };

constexpr int64_t kMostLookups = 100'000;
// A KeyValue's four lengths, timestamp and type.
constexpr size_t kKeyValueOverhead = 4 + 4 + 2 + 1 + 8 + 1;
constexpr absl::string_view kScratchTable = "bench";

// Adds up the time of the work alone, without the making of its input.
class Stopwatch {
 public:
  template <typename Work>
  absl::Status Time(int64_t rows, const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    absl::Status status = work();
    elapsed_ += std::chrono::steady_clock::now() - start;
    rows_ += rows;
    return status;
  }

  double RowsPerSecond() const { return static_cast<double>(rows_) / elapsed_.count(); }

 private:
  std::chrono::duration<double> elapsed_ = std::chrono::nanoseconds(1);
  int64_t rows_ = 0;
};

// One run of each kind of work.
class BenchRun {
 public:
  BenchRun(const ColumnMapping& mapping, const SampleRows& sample, const MeasureOptions& options,
           Measurement& found)
      : mapping_(mapping), sample_(sample), options_(options), found_(found) {}

  double RowsPerSecond(size_t work) const { return watches_[work].RowsPerSecond(); }

  absl::Status Run() {
    RETURN_IF_ERROR(EncodeAndDecode());
    if (options_.in_memory) return UseStore(Database::OpenInMemory());
    std::error_code error;
    std::string folder = std::filesystem::temp_directory_path(error) / "hivebase-bench-XXXXXX";
    if (error || mkdtemp(folder.data()) == nullptr) {
      return absl::ErrnoToStatus(error ? error.value() : errno,
                                 "Cannot make a scratch store; set TMPDIR, or use --memory");
    }
    const absl::Cleanup remove = [&] { std::filesystem::remove_all(folder, error); };
    return UseStore(Database::Open(folder));
  }

 private:
  absl::Status CheckCancelled() const {
    return *options_.cancelled ? absl::CancelledError("Interrupted") : absl::OkStatus();
  }

  absl::Status EncodeAndDecode() {
    hive::RowEncoder encoder(*mapping_.plan());
    hive::RowDecoder decoder(mapping_.plan(), mapping_.plan()->AllColumns(), nullptr);
    found_.bytes_per_row = found_.hbase_bytes_per_row = 0;
    for (int64_t i = 0; i < sample_.batches(); ++i) {
      RETURN_IF_ERROR(CheckCancelled());
      const Batch batch = sample_.BatchAt(i);
      const auto rows = static_cast<int64_t>(batch.rows);
      RETURN_IF_ERROR(
          watches_[kEncodeWork].Time(rows, [&] { return encoder.Encode(batch, 0, batch.rows); }));
      AddSizes(encoder);
      RETURN_IF_ERROR(watches_[kDecodeWork].Time(rows, [&] { return Decode(encoder, decoder); }));
    }
    found_.bytes_per_row /= static_cast<double>(sample_.rows());
    found_.hbase_bytes_per_row /= static_cast<double>(sample_.rows());
    return absl::OkStatus();
  }

  void AddSizes(const hive::RowEncoder& encoder) const {
    size_t keys = 0;
    size_t cells = 0;
    size_t repeated = 0;
    for (const absl::string_view key : encoder.keys()) keys += key.size();
    for (const CellView& cell : encoder.cells()) {
      cells += cell.family.size() + cell.qualifier.size() + cell.value.size();
      repeated += cell.row.size() + kKeyValueOverhead;
    }
    found_.bytes_per_row += static_cast<double>(keys + cells);
    found_.hbase_bytes_per_row += static_cast<double>(repeated + cells);
  }

  // Every sample row has the same cells in the same places.
  static absl::Status Decode(const hive::RowEncoder& encoder, hive::RowDecoder& decoder) {
    const size_t rows = encoder.keys().size();
    const size_t width = encoder.cells().size() / rows;
    hive::BatchBuilder batch = decoder.StartBatch(rows);
    for (size_t row = 0; row < rows; ++row) {
      RETURN_IF_ERROR(decoder.Decode({encoder.cells().subspan(row * width, width), 1}, batch));
    }
    decoder.FinishBatch(std::move(batch));
    return absl::OkStatus();
  }

  absl::Status UseStore(absl::StatusOr<std::unique_ptr<Database>> opened) {
    ASSIGN_OR_RETURN(const std::unique_ptr<Database> database, std::move(opened));
    const Admin admin = database->GetAdmin();
    RETURN_IF_ERROR(
        admin.CreateTable(TableDescriptor(std::string(kScratchTable), mapping_.Families())));
    ASSIGN_OR_RETURN(Table cells, database->GetTable(kScratchTable));
    const MappedTable table(std::move(cells), mapping_);
    for (int64_t i = 0; i < sample_.batches(); ++i) {
      RETURN_IF_ERROR(CheckCancelled());
      const Batch batch = sample_.BatchAt(i);
      RETURN_IF_ERROR(watches_[kInsertWork].Time(static_cast<int64_t>(batch.rows),
                                                 [&] { return table.Insert(batch); }));
    }
    RETURN_IF_ERROR(admin.Flush(kScratchTable));
    RETURN_IF_ERROR(admin.MajorCompact(kScratchTable));
    RETURN_IF_ERROR(watches_[kScanWork].Time(sample_.rows(), [&] { return ScanAll(table); }));
    RETURN_IF_ERROR(LookUpKeys(table));
    found_.written = sample_.BatchAt(0).RowAt(0);
    ASSIGN_OR_RETURN(found_.read, LookUp(table, found_.written[mapping_.key_column()]));
    return absl::OkStatus();
  }

  absl::Status ScanAll(const MappedTable& table) const {
    ASSIGN_OR_RETURN(MappedScanner scanner, table.Scan());
    int64_t rows = 0;
    while (true) {
      RETURN_IF_ERROR(CheckCancelled());
      ASSIGN_OR_RETURN(const Batch batch, scanner.NextBatch());
      if (batch.rows == 0) break;
      rows += static_cast<int64_t>(batch.rows);
    }
    // With hbase.scan.batch, a row is read as several.
    if (rows >= sample_.rows()) return absl::OkStatus();
    return absl::InternalError(
        absl::StrCat("A scan found ", rows, " of ", sample_.rows(), " rows"));
  }

  static absl::StatusOr<Row> LookUp(const MappedTable& table, const Value& key) {
    ASSIGN_OR_RETURN(std::optional<Row> row, table.Lookup(key));
    if (row) return *std::move(row);
    return absl::InternalError("A lookup missed a row that was inserted");
  }

  absl::Status LookUpKeys(const MappedTable& table) {
    std::vector<Value> keys(std::min(sample_.rows(), kMostLookups));
    for (int64_t i = 0; i < std::ssize(keys); ++i) keys[i] = sample_.KeyAt(sample_.Scattered(i));
    return watches_[kLookupWork].Time(std::ssize(keys), [&] {
      for (const Value& key : keys) {
        RETURN_IF_ERROR(CheckCancelled());
        RETURN_IF_ERROR(LookUp(table, key).status());
      }
      return absl::OkStatus();
    });
  }

  const ColumnMapping& mapping_;
  const SampleRows& sample_;
  const MeasureOptions& options_;
  Measurement& found_;
  std::array<Stopwatch, kBenchWork.size()> watches_;
};

Rate Summarise(std::vector<double> rates) {
  std::ranges::sort(rates);
  return {.median = (rates[(rates.size() - 1) / 2] + rates[rates.size() / 2]) / 2,
          .lowest = rates.front(),
          .highest = rates.back()};
}

}  // namespace

absl::StatusOr<Measurement> Measure(const ColumnMapping& mapping, const MeasureOptions& options) {
  RETURN_IF_ERROR(mapping.plan()->read_error);
  const SampleRows sample(mapping, options.shape);
  Measurement found{.rows = sample.rows()};
  std::array<std::vector<double>, kBenchWork.size()> rates;
  for (int64_t i = 0; i < options.runs; ++i) {
    BenchRun run(mapping, sample, options, found);
    RETURN_IF_ERROR(run.Run());
    for (size_t work = 0; work < rates.size(); ++work)
      rates[work].push_back(run.RowsPerSecond(work));
  }
  std::ranges::transform(rates, found.rates.begin(), Summarise);
  return found;
}

}  // namespace hivebase::cli
