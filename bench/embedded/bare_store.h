#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "bench/embedded/standard_table.h"
#include "rocksdb/db.h"

namespace hivebase::bench {

// The baseline: the standard table as anyone would first put it in RocksDB. A key per cell, no
// compression, a bloom filter, a block cache that holds it all, and none of HBase's rules.
class BareStore {
 public:
  explicit BareStore(Storage storage);

  void Insert(const std::vector<SourceRow>& rows) const;
  void Compact() const;
  int64_t SumByScan() const;
  int64_t SumOfRow(const std::string& key) const;

 private:
  int64_t Parse(rocksdb::Slice value) const;

  Storage storage_;
  test::TemporaryDirectory folder_;
  std::unique_ptr<rocksdb::DB> db_;
};

}  // namespace hivebase::bench
