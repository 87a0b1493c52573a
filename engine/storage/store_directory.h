// The folder of a store on disk: its format marker and its lock.

#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "absl/status/statusor.h"

namespace hivebase::engine {

inline constexpr int kFormatVersion = 2;

// Holds the folder against other users until it is destroyed.
class StoreDirectory {
 public:
  // Changes nothing in a folder that it refuses. One that stays held is Unavailable.
  static absl::StatusOr<std::unique_ptr<StoreDirectory>> Acquire(const std::string& path,
                                                                 std::chrono::milliseconds wait);
  StoreDirectory(const StoreDirectory&) = delete;
  StoreDirectory& operator=(const StoreDirectory&) = delete;
  ~StoreDirectory();

  bool created() const { return created_; }
  int format_version() const { return format_version_; }
  // For a store that has been upgraded.
  absl::Status MarkCurrentFormat();
  std::string rocksdb_path() const { return path_ + "/rocksdb"; }

 private:
  StoreDirectory(std::string path, int marker) : path_(std::move(path)), marker_(marker) {}

  absl::Status Lock(std::chrono::milliseconds wait) const;
  absl::Status CheckOrWriteFormat();

  std::string path_;
  int marker_;
  bool created_ = false;
  int format_version_ = 0;
};

}  // namespace hivebase::engine
