// The data that the benchmarks share: rows of a 14-byte key and 8 short numbers in one family.

#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "hivebase/database.h"
#include "hivebase/mapped_table.h"
#include "tests/support/temporary_directory.h"

namespace hivebase::bench {

inline constexpr int kColumns = 8;
inline constexpr int kRowsPerBatch = 1000;

enum class Storage : uint8_t { kString, kBinary };
enum class KeyOrder : uint8_t { kSorted, kRandom };

struct SourceRow {
  std::string key;
  std::array<int64_t, kColumns> values;
};

// A million, or $HIVEBASE_BENCH_ROWS.
int64_t RowCount();
std::vector<SourceRow> MakeRows(KeyOrder order);
// Some of the sorted rows.
std::vector<SourceRow> MakeRows(int64_t first, int64_t count);
// The sum of every value, by which each scan shows that it read them all.
int64_t SumOfValues(int64_t rows = RowCount());

// Stops the program on an error.
void Check(const absl::Status& status);
void Check(bool ok, const char* what);

ColumnMapping StandardMapping(Storage storage);

void WriteStandardHFiles(Storage storage, const std::vector<SourceRow>& rows,
                         const std::string& folder);

// The standard table in a Hivebase store on disk, with default options.
class MappedStore {
 public:
  explicit MappedStore(Storage storage);

  const Database& database() const { return *database_; }

  void Insert(const std::vector<SourceRow>& rows) const;
  void Compact() const;
  int64_t SumByScan() const;
  int64_t SumOfRow(const std::string& key) const;

 private:
  test::TemporaryDirectory folder_;
  std::unique_ptr<Database> database_;
  MappedTable table_;
};

}  // namespace hivebase::bench
