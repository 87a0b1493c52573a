#include "mapping/storage/hbase/row_writer.h"

#include <algorithm>
#include <utility>

#include "absl/hash/hash.h"
#include "absl/strings/str_cat.h"
#include "engine/base/messages.h"
#include "engine/base/status_macros.h"
#include "engine/controls/controls.h"
#include "engine/engine.h"
#include "mapping/codecs/diagnosis.h"

namespace hivebase::hive {
namespace {

// Enough to spread the cost of a write, and few enough to stay in the processor's cache.
constexpr size_t kCellsPerPut = 10'000;
// An insert that goes on past this many is large enough to gain from a buffer.
constexpr int kUnbufferedPuts = 2;

}  // namespace

void RepeatedKeys::Add(std::span<const absl::string_view> keys) {
  for (const absl::string_view key : keys) {
    const size_t hash = absl::HashOf(key);
    const bool repeated = hashes_.size() < kRememberedKeys
                              ? !hashes_.insert(hash).second
                              : hash == previous_hash_ || hashes_.contains(hash);
    previous_hash_ = hash;
    if (repeated && repeats_++ == 0) example_ = std::string(key);
  }
  rows_ += static_cast<int64_t>(keys.size());
}

std::optional<std::string> RepeatedKeys::Explain() const {
  if (repeats_ == 0) return std::nullopt;
  return absl::StrCat(hashes_.size() < kRememberedKeys ? "" : "at least ", repeats_, " of the ",
                      rows_, " rows inserted had the key of an earlier row, such as ",
                      QuoteBytes(example_),
                      "; HBase makes one row of them, in which the later cells win. To keep them "
                      "apart, make the key unique");
}

RowWriter::RowWriter(Table table, const MappingPlan& plan, NoteHandler note)
    : table_(std::move(table)),
      encoder_(plan),
      rows_per_put_(kCellsPerPut / plan.columns.size() + 1),
      note_(std::move(note)) {}

absl::Status RowWriter::Write(const Batch& batch) {
  for (size_t first = 0; first < batch.rows; first += rows_per_put_) {
    const absl::Status encoded =
        encoder_->Encode(batch, first, std::min(rows_per_put_, batch.rows - first));
    if (const absl::Status put = WriteEncoded(); !put.ok()) return Abandon(put);
    if (note_) repeated_.Add(encoder_->keys());
    if (!encoded.ok()) return Abandon(encoded);
  }
  return absl::OkStatus();
}

absl::Status RowWriter::WriteEncoded() {
  if (encoder_->cells().empty()) return absl::OkStatus();
  // The buffer would take the rows past a test's faults and its record of requests.
  if (!table_.engine().controls().gate().watching()) ++puts_;
  const int64_t rows = std::ssize(encoder_->keys());
  if (puts_ > kUnbufferedPuts) {
    if (!buffer_) buffer_.emplace(table_.engine(), table_.name(), note_);
    return buffer_->Write(encoder_->cells(), rows);
  }
  RETURN_IF_ERROR(table_.PutCells(encoder_->cells()));
  rows_put_ += rows;
  return absl::OkStatus();
}

absl::Status RowWriter::Flush() { return buffer_ ? buffer_->Flush() : absl::OkStatus(); }

absl::Status RowWriter::Finish() {
  if (const absl::Status status = Flush(); !status.ok()) return Abandon(status);
  if (const std::optional<std::string> note = repeated_.Explain()) note_(*note);
  return absl::OkStatus();
}

absl::Status RowWriter::Abandon(const absl::Status& cause) {
  // Writing gigabytes of gathered rows would keep the user waiting.
  if (buffer_ && absl::IsCancelled(cause)) buffer_->Discard();
  Flush().IgnoreError();  // The count tells what it achieved.
  const int64_t rows = rows_put_ + (buffer_ ? buffer_->rows_written() : 0);
  return WithMessage(cause,
                     absl::StrCat(cause.message(), ". The insert had written ", rows,
                                  rows == 1 ? " row" : " rows", " to HBase table ", table_.name()));
}

}  // namespace hivebase::hive
