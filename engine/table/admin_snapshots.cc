#include <mutex>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/base/status_macros.h"
#include "engine/catalog/names.h"
#include "engine/catalog/records.h"
#include "engine/catalog/transaction.h"
#include "engine/engine.h"
#include "engine/read/table_scanner.h"
#include "engine/table/whole_table.h"
#include "engine/write/trim.h"
#include "hivebase/admin.h"
#include "hivebase/errors.h"

namespace hivebase {
namespace engine {
namespace {

struct StoredSnapshot {
  SnapshotDescription description;
  std::shared_ptr<TableSchema> table;
};

std::string SnapshotKey(absl::string_view name) { return absl::StrCat(kSnapshotRecords, name); }

std::string EncodeSnapshot(const StoredSnapshot& snapshot) {
  std::string record;
  AppendVarint(record, snapshot.description.creation_millis);
  AppendVarint(record, snapshot.description.skipped_flush ? 1 : 0);
  return record + snapshot.table->Encode();
}

StoredSnapshot DecodeSnapshot(absl::string_view name, absl::string_view record) {
  Decoder in(record);
  StoredSnapshot snapshot{{.name = std::string(name),
                           .creation_millis = static_cast<int64_t>(in.Varint()),
                           .skipped_flush = in.Varint() != 0},
                          TableSchema::Decode(in.rest())};
  snapshot.description.table = snapshot.table->name();
  return snapshot;
}

absl::StatusOr<StoredSnapshot> FindSnapshot(const MetadataReader& records, absl::string_view name) {
  if (const auto record = records.Get(SnapshotKey(name))) return DecodeSnapshot(name, *record);
  return MakeError(Exception::kSnapshotDoesNotExist,
                   absl::StrCat("Snapshot '", name, "' doesn't exist on the filesystem"));
}

// Gives `table` copies of its cells, which last only if the transaction commits.
absl::Status CopyCells(Transaction& transaction, TableSchema& table) {
  for (std::shared_ptr<FamilyData>& data : table.data) {
    ASSIGN_OR_RETURN(const uint64_t id, transaction.CopyData(data->id));
    data = std::make_shared<FamilyData>(id);
  }
  return absl::OkStatus();
}

// Makes a live table of a snapshot's.
absl::Status Revive(Transaction& transaction, const std::shared_ptr<TableSchema>& table) {
  RETURN_IF_ERROR(CopyCells(transaction, *table));
  transaction.PutTable(table);
  return transaction.Commit();
}

}  // namespace

std::string MapSnapshotDataIds(absl::string_view record, DataIdMap map) {
  const StoredSnapshot snapshot = DecodeSnapshot("", record);
  for (const auto& data : snapshot.table->data) data->id = map(data->id);
  return EncodeSnapshot(snapshot);
}

absl::StatusOr<ResultScanner> ScanSnapshot(Engine& engine, absl::string_view snapshot,
                                           const Scan& scan) {
  // Keeps the snapshot from being deleted before the scanner has its view of the store.
  const Transaction transaction(engine);
  ASSIGN_OR_RETURN(const StoredSnapshot stored, FindSnapshot(transaction, snapshot));
  ASSIGN_OR_RETURN(auto scanner, TableScanner::Open(engine, stored.table, scan));
  return ResultScanner(std::move(scanner));
}

}  // namespace engine

absl::Status Admin::Snapshot(absl::string_view snapshot, absl::string_view table,
                             bool skip_flush) const {
  RETURN_IF_ERROR(engine::CheckSnapshotName(snapshot));
  engine::Transaction transaction(*engine_);
  if (transaction.Get(engine::SnapshotKey(snapshot))) {
    return MakeError(Exception::kSnapshotExists,
                     absl::StrCat("Snapshot '", snapshot, "' already stored on the filesystem."));
  }
  const absl::StatusOr<engine::TableSchemaPtr> live = transaction.FindTable(table);
  if (ExceptionOf(live.status()) == Exception::kTableNotFound) {
    return MakeError(Exception::kSnapshotCreation,
                     absl::StrCat("Table '", table, "' doesn't exist, can't take snapshot."));
  }
  RETURN_IF_ERROR(live.status());
  const engine::StoredSnapshot stored{
      {.creation_millis = engine_->clock().NowMillis(), .skipped_flush = skip_flush},
      (*live)->NextVersion()};
  engine::TableSchema& copied = *stored.table;
  {
    const std::lock_guard lock(*copied.write_mutex);
    for (size_t family = 0; family < copied.data.size() && copied.enabled && !skip_flush;
         ++family) {
      RETURN_IF_ERROR(FlushFamily(*engine_, copied, family));
    }
    RETURN_IF_ERROR(engine::CopyCells(transaction, copied));
  }
  for (size_t family = 0; family < copied.data.size() && skip_flush; ++family) {
    RETURN_IF_ERROR(DropUnflushed(*engine_, copied, family));
  }
  copied.enabled = true;
  transaction.Put(engine::SnapshotKey(snapshot), EncodeSnapshot(stored));
  return transaction.Commit();
}

absl::Status Admin::CloneSnapshot(absl::string_view snapshot, absl::string_view new_table) const {
  ASSIGN_OR_RETURN(const TableName name, TableName::Parse(new_table));
  engine::Transaction transaction(*engine_);
  RETURN_IF_ERROR(transaction.CheckNameIsFree(new_table));
  ASSIGN_OR_RETURN(const engine::StoredSnapshot stored,
                   engine::FindSnapshot(transaction, snapshot));
  stored.table->descriptor.name = name.ToString();
  return engine::Revive(transaction, stored.table);
}

absl::Status Admin::RestoreSnapshot(absl::string_view snapshot) const {
  engine::Transaction transaction(*engine_);
  const absl::StatusOr<engine::StoredSnapshot> stored = engine::FindSnapshot(transaction, snapshot);
  if (!stored.ok()) {
    return MakeError(Exception::kRestoreSnapshot,
                     absl::StrCat("Unable to find the table name for snapshot=", snapshot));
  }
  const std::string& table = stored->description.table;
  if (const auto live = transaction.FindTable(table); live.ok()) {
    if ((*live)->enabled) return MakeError(Exception::kTableNotDisabled, table);
    stored->table->enabled = false;
  } else {
    RETURN_IF_ERROR(transaction.CheckNameIsFree(table));
  }
  return engine::Revive(transaction, stored->table);
}

absl::Status Admin::DeleteSnapshot(absl::string_view snapshot) const {
  engine::Transaction transaction(*engine_);
  ASSIGN_OR_RETURN(const engine::StoredSnapshot stored,
                   engine::FindSnapshot(transaction, snapshot));
  for (const auto& data : stored.table->data) transaction.DropData(data->id);
  transaction.Delete(engine::SnapshotKey(snapshot));
  return transaction.Commit();
}

std::vector<SnapshotDescription> Admin::ListSnapshots() const {
  std::vector<SnapshotDescription> snapshots;
  for (const auto& [key, record] : engine_->metadata().List(engine::kSnapshotRecords)) {
    snapshots.push_back(
        engine::DecodeSnapshot(key.substr(engine::kSnapshotRecords.size()), record).description);
  }
  return snapshots;
}

}  // namespace hivebase
