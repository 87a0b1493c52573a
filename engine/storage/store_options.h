#pragma once

#include <functional>
#include <memory>
#include <string>

#include "rocksdb/db.h"
#include "rocksdb/options.h"

namespace hivebase::engine {

inline constexpr size_t kBlockCacheBytes = size_t{160} << 20;

// How RocksDB is tuned. The benchmarks' baseline for opening a store uses it too.
rocksdb::Options StoreOptions();

// While it lives, StoreOptions on this thread ends with `adjust`. Tests use it to put a file system
// that fails under a store.
class StoreOptionsScope {
 public:
  explicit StoreOptionsScope(std::function<void(rocksdb::Options&)> adjust);
  StoreOptionsScope(const StoreOptionsScope&) = delete;
  StoreOptionsScope& operator=(const StoreOptionsScope&) = delete;
  ~StoreOptionsScope();

 private:
  friend rocksdb::Options StoreOptions();

  std::function<void(rocksdb::Options&)> adjust_;
  const StoreOptionsScope* outer_;
};

// DB::Open, whose signature differs between releases.
rocksdb::Status OpenRocksDb(const rocksdb::Options& options, const std::string& path,
                            std::unique_ptr<rocksdb::DB>& db);
// The same, with a second column family for history. Its handle must go before `db` does.
rocksdb::Status OpenRocksDb(const rocksdb::Options& options, const std::string& path,
                            std::unique_ptr<rocksdb::DB>& db,
                            std::unique_ptr<rocksdb::ColumnFamilyHandle>& history);

}  // namespace hivebase::engine
