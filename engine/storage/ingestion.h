#pragma once

#include <future>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "engine/base/byte_buffer.h"
#include "engine/storage/store.h"

namespace rocksdb {
class SstFileWriter;
}

namespace hivebase::engine {

// Changes of any size that are applied atomically, as sorted files. Keys must be those of data, and
// ascend within each space of each id. A thread of its own writes the files.
class Ingestion final : public ChangeSink {
 public:
  explicit Ingestion(Store& store);
  Ingestion(const Ingestion&) = delete;
  Ingestion& operator=(const Ingestion&) = delete;
  ~Ingestion() override;

  // Deletes the files of ingestions that a crash cut short.
  static void RemoveLeftovers(Store& store);

  void Put(absl::string_view key, absl::string_view value) override;
  void Delete(absl::string_view key) override;

  // The first failure so far.
  const absl::Status& status() const { return status_; }
  absl::Status Commit();

 private:
  struct File {
    std::string path;
    std::unique_ptr<rocksdb::SstFileWriter> writer;
  };

  // Waits for the last changes to be written, and starts on those queued since.
  void HandOver();
  absl::Status WriteChanges(absl::string_view changes);
  absl::Status StartFile(absl::string_view space, File& file);
  void SyncAlongside();
  absl::Status IngestFiles();

  Store& store_;
  absl::Status status_;
  ByteBuffer queued_;

  // While `writing_` runs, these are its own.
  ByteBuffer taken_;
  std::map<std::string, File> open_files_;  // By space prefix.
  std::map<rocksdb::ColumnFamilyHandle*, std::vector<std::string>> paths_;
  std::future<void> syncing_;
  std::future<absl::Status> writing_;
};

}  // namespace hivebase::engine
