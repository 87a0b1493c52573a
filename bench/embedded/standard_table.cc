#include "bench/embedded/standard_table.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <random>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "engine/hfile/hfile_writer.h"
#include "hivebase/bytes.h"

namespace hivebase::bench {
namespace {

// One to five digits, with lengths that a branch predictor cannot learn.
int64_t ValueAt(int64_t row, int column) {
  const uint64_t mixed = (static_cast<uint64_t>(row) * kColumns + column) * 0x9E3779B97F4A7C15;
  return static_cast<int64_t>(((mixed ^ (mixed >> 29)) * 0xBF58476D1CE4E5B9 >> 32) % 100000);
}

Table CreateStandardTable(const Database& database) {
  Check(database.GetAdmin().CreateTable(TableDescriptor("standard", {"f"})));
  return database.GetTable("standard").value();
}

}  // namespace

int64_t RowCount() {
  const char* text = std::getenv("HIVEBASE_BENCH_ROWS");
  int64_t rows = 1'000'000;
  Check(text == nullptr || absl::SimpleAtoi(text, &rows), "HIVEBASE_BENCH_ROWS must be a number");
  return rows;
}

std::vector<SourceRow> MakeRows(int64_t first, int64_t count) {
  std::vector<SourceRow> rows(count);
  for (int64_t i = 0; i < count; ++i) {
    rows[i].key = absl::StrFormat("user%010d", first + i);
    for (int column = 0; column < kColumns; ++column)
      rows[i].values[column] = ValueAt(first + i, column);
  }
  return rows;
}

std::vector<SourceRow> MakeRows(KeyOrder order) {
  std::vector<SourceRow> rows = MakeRows(0, RowCount());
  if (order == KeyOrder::kRandom) std::ranges::shuffle(rows, std::mt19937_64(1));
  return rows;
}

int64_t SumOfValues(int64_t rows) {
  int64_t sum = 0;
  for (int64_t i = rows - 1; i >= 0; --i) {
    for (int column = 0; column < kColumns; ++column) sum += ValueAt(i, column);
  }
  return sum;
}

void Check(const absl::Status& status) {
  if (!status.ok()) Check(false, status.ToString().c_str());
}

void Check(bool ok, const char* what) {
  if (ok) return;
  std::cerr << "benchmark failed: " << what << '\n';
  std::abort();
}

ColumnMapping StandardMapping(Storage storage) {
  std::vector<Field> columns{{"key", Type(TypeKind::kString)}};
  std::string mapping = ":key";
  for (int i = 0; i < kColumns; ++i) {
    columns.push_back({absl::StrCat("c", i), Type(TypeKind::kBigInt)});
    absl::StrAppend(&mapping, ",f:c", i, storage == Storage::kBinary ? "#b" : "");
  }
  return ColumnMapping::Parse(columns, mapping).value();
}

void WriteStandardHFiles(Storage storage, const std::vector<SourceRow>& rows,
                         const std::string& folder) {
  const auto database = Database::OpenInMemory().value();
  const engine::FileSystem files(database->engine());
  engine::HFileWriter writer =
      engine::HFileWriter::Create(files, engine::Path::Parse("file://" + folder + "/f").value(),
                                  {.now_millis = 1'700'000'000'000})
          .value();
  for (const SourceRow& row : rows) {
    for (int c = 0; c < kColumns; ++c) {
      const int64_t value = row.values[c];
      Check(writer.Append({row.key, "f", absl::StrCat("c", c),
                           storage == Storage::kBinary ? ToBytes(value) : absl::StrCat(value)}));
    }
  }
  Check(writer.Finish(files).status());
}

MappedStore::MappedStore(Storage storage)
    : database_(Database::Open(folder_.path()).value()),
      table_(CreateStandardTable(*database_), StandardMapping(storage)) {}

void MappedStore::Insert(const std::vector<SourceRow>& rows) const {
  std::vector<std::shared_ptr<Column>> columns;
  for (const Field& field : table_.mapping().columns())
    columns.push_back(std::make_shared<Column>(field.type));
  for (size_t begin = 0; begin < rows.size(); begin += kRowsPerBatch) {
    const size_t end = std::min(rows.size(), begin + kRowsPerBatch);
    for (const auto& column : columns) column->Clear();
    for (size_t i = begin; i < end; ++i) {
      columns[0]->AppendString(rows[i].key);
      for (int c = 0; c < kColumns; ++c) columns[c + 1]->AppendInt64(rows[i].values[c]);
    }
    Check(table_.Insert(Batch{{columns.begin(), columns.end()}, end - begin}));
  }
}

void MappedStore::Compact() const {
  Check(database_->GetAdmin().Flush("standard"));
  Check(database_->GetAdmin().MajorCompact("standard"));
}

int64_t MappedStore::SumByScan() const {
  MappedScanner scanner = table_.Scan().value();
  int64_t sum = 0;
  for (Batch batch = scanner.NextBatch().value(); batch.rows > 0;
       batch = scanner.NextBatch().value()) {
    for (size_t row = 0; row < batch.rows; ++row)
      Check(batch.columns[0]->StringAt(row).size() == 14, "bad key");
    for (int c = 1; c <= kColumns; ++c) {
      for (const int64_t value : batch.columns[c]->int64s()) sum += value;
    }
  }
  return sum;
}

int64_t MappedStore::SumOfRow(const std::string& key) const {
  const Row row = table_.Lookup(key).value().value();
  int64_t sum = 0;
  for (int c = 1; c <= kColumns; ++c) sum += row[c].AsInt64();
  return sum;
}

}  // namespace hivebase::bench
