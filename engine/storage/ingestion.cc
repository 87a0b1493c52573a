#include "engine/storage/ingestion.h"

#include <chrono>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/coding.h"
#include "engine/base/status_macros.h"
#include "engine/storage/keys.h"
#include "engine/storage/read_failures.h"
#include "engine/storage/readers.h"
#include "engine/storage/rocksdb_types.h"
#include "engine/storage/settler.h"
#include "rocksdb/db.h"
#include "rocksdb/env.h"
#include "rocksdb/sst_file_writer.h"

namespace hivebase::engine {
namespace {

constexpr absl::string_view kIngestedFilePrefix = "ingest-";

constexpr uint64_t kIngestedFileBytes = uint64_t{64} << 20;

}  // namespace

Ingestion::Ingestion(Store& store) : store_(store) {}

Ingestion::~Ingestion() {
  if (writing_.valid()) writing_.wait();
  if (syncing_.valid()) syncing_.wait();
  open_files_.clear();
  for (const auto& [family, paths] : paths_) {
    for (const std::string& path : paths)
      store_.db().GetEnv()->DeleteFile(path).PermitUncheckedError();
  }
}

void Ingestion::RemoveLeftovers(Store& store) {
  rocksdb::Env& env = *store.db().GetEnv();
  std::vector<std::string> names;
  env.GetChildren(store.db().GetName(), &names).PermitUncheckedError();
  for (const std::string& name : names) {
    if (absl::StartsWith(name, kIngestedFilePrefix)) {
      env.DeleteFile(absl::StrCat(store.db().GetName(), "/", name)).PermitUncheckedError();
    }
  }
}

// No value is empty, so an empty one stands for a deletion.
void Ingestion::Put(absl::string_view key, absl::string_view value) {
  queued_.AppendSized(key);
  queued_.AppendSized(value);
  if (queued_.size() > kBatchBytes) HandOver();
}

void Ingestion::Delete(absl::string_view key) { Put(key, {}); }

void Ingestion::HandOver() {
  store_.settler().NoteStep();
  if (writing_.valid()) status_.Update(writing_.get());
  std::swap(taken_, queued_);
  queued_.Clear();
  if (status_.ok() && !taken_.empty())
    writing_ = std::async(std::launch::async, [this] { return WriteChanges(taken_.view()); });
}

absl::Status Ingestion::WriteChanges(absl::string_view changes) {
  auto space = open_files_.end();
  for (Decoder in(changes); !in.done();) {
    const absl::string_view key = in.Sized();
    const absl::string_view value = in.Sized();
    const absl::string_view prefix = key.substr(0, kSpacePrefixBytes);
    if (space == open_files_.end() || !SameBytes(space->first, prefix))
      space = open_files_.try_emplace(std::string(prefix)).first;
    const auto& writer = space->second.writer;
    if (!writer || writer->FileSize() > kIngestedFileBytes)
      RETURN_IF_ERROR(StartFile(prefix, space->second));
    RETURN_IF_ERROR(FromRocksDb(value.empty() ? writer->Delete(ToSlice(key))
                                              : writer->Put(ToSlice(key), ToSlice(value))));
  }
  SyncAlongside();
  return absl::OkStatus();
}

// Leaves little for the files' own syncs, which are waited for, and which report any failure.
void Ingestion::SyncAlongside() {
  if (syncing_.valid() && syncing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
    return;
  std::vector<std::string> paths;
  paths.reserve(open_files_.size());
  for (const auto& [prefix, file] : open_files_) paths.push_back(file.path);
  syncing_ = std::async(std::launch::async, [env = store_.db().GetEnv(), paths = std::move(paths)] {
    for (const std::string& path : paths) {
      std::unique_ptr<rocksdb::RandomRWFile> file;
      if (env->NewRandomRWFile(path, &file, {}).ok()) file->Sync().PermitUncheckedError();
    }
  });
}

absl::Status Ingestion::StartFile(absl::string_view space, File& file) {
  if (file.writer) RETURN_IF_ERROR(FromRocksDb(file.writer->Finish()));
  ASSIGN_OR_RETURN(const uint64_t unique, store_.NewDataId());
  file.path = absl::StrCat(store_.db().GetName(), "/", kIngestedFilePrefix, unique);
  paths_[store_.ColumnFamilyOf(space)].push_back(file.path);
  file.writer = std::make_unique<rocksdb::SstFileWriter>(rocksdb::EnvOptions(),
                                                         store_.db().GetOptions(), nullptr,
                                                         /*invalidate_page_cache=*/false);
  return FromRocksDb(file.writer->Open(file.path));
}

absl::Status Ingestion::Commit() {
  HandOver();
  if (writing_.valid()) status_.Update(writing_.get());
  RETURN_IF_ERROR(status_);
  if (paths_.empty()) return absl::OkStatus();
  for (const auto& [prefix, file] : open_files_)
    RETURN_IF_ERROR(FromRocksDb(file.writer->Finish()));
  // Files that overlap nothing take no write order, so this change, of a key never used, takes one.
  WriteBatch order(store_);
  order.Delete(GarbageKey(0));
  RETURN_IF_ERROR(store_.Write(order));
  // The files are synced, so the log that leads up to them must be too, or a power cut could keep
  // the load and lose the CREATE before it.
  RETURN_IF_ERROR(store_.Sync());
  return IngestFiles();
}

absl::Status Ingestion::IngestFiles() {
  DataIds ids;
  for (const auto& [prefix, file] : open_files_) ids.push_back(DataIdOf(prefix));
  const bool unread = store_.readers().TryExclude(ids);
  rocksdb::IngestExternalFileOptions options;
  // To hide the files from a snapshot, even one of other data, RocksDB would number their keys, and
  // later write them all again to drop the number.
  options.snapshot_consistency = !unread;
  options.move_files = true;
  options.write_global_seqno = false;
  std::vector<rocksdb::IngestExternalFileArg> files;
  files.reserve(paths_.size());
  for (const auto& [family, paths] : paths_)
    files.push_back({.column_family = family, .external_files = paths, .options = options});
  read_failed = false;
  const rocksdb::Status status = store_.db().IngestExternalFiles(files);
  if (unread) store_.readers().Readmit(ids);
  return FromRocksDb(status);
}

}  // namespace hivebase::engine
