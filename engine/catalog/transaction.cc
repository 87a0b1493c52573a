#include "engine/catalog/transaction.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/status_macros.h"
#include "engine/catalog/catalog.h"
#include "engine/catalog/names.h"
#include "engine/catalog/namespaces.h"
#include "engine/catalog/records.h"
#include "engine/catalog/schema_builder.h"
#include "engine/engine.h"
#include "engine/storage/keys.h"
#include "engine/storage/store.h"
#include "hivebase/errors.h"

namespace hivebase::engine {

Transaction::Transaction(Engine& engine)
    : engine_(engine), lock_(engine.metadata().transaction_mutex_) {}

Transaction::~Transaction() {
  for (const uint64_t id : kept_) engine_.store().Reclaim(id).IgnoreError();
}

std::optional<std::string> Transaction::Get(absl::string_view key) const {
  const auto changed = changes_.find(std::string(key));
  return changed == changes_.end() ? engine_.metadata().Get(key) : changed->second;
}

MetadataReader::Records Transaction::List(absl::string_view prefix) const {
  Records records = engine_.metadata().List(prefix);
  std::erase_if(records, [&](const auto& record) { return changes_.contains(record.first); });
  const auto unchanged = std::ssize(records);
  for (auto it = changes_.lower_bound(std::string(prefix));
       it != changes_.end() && absl::StartsWith(it->first, prefix); ++it) {
    if (it->second) records.emplace_back(it->first, *it->second);
  }
  std::inplace_merge(records.begin(), records.begin() + unchanged, records.end());
  return records;
}

void Transaction::Put(std::string key, std::string value) {
  changes_[std::move(key)] = std::move(value);
}

void Transaction::Delete(std::string key) { changes_[std::move(key)] = std::nullopt; }

TableSchemaPtr Transaction::LookupTable(const std::string& name) const {
  const auto changed = tables_.find(name);
  return changed == tables_.end() ? engine_.catalog().Lookup(name) : changed->second;
}

absl::StatusOr<TableSchemaPtr> Transaction::FindTable(absl::string_view table) const {
  ASSIGN_OR_RETURN(const TableName name, TableName::Parse(table));
  if (TableSchemaPtr schema = LookupTable(name.ToString())) return schema;
  return MakeError(Exception::kTableNotFound, name.ToString());
}

absl::Status Transaction::CheckNameIsFree(absl::string_view table) const {
  ASSIGN_OR_RETURN(const TableName name, TableName::Parse(table));
  if (LookupTable(name.ToString()) || IsSystemTable(table))
    return MakeError(Exception::kTableExists, name.ToString());
  return FindNamespace(*this, name.name_space).status();
}

absl::Status Transaction::CreateTable(const TableDescriptor& descriptor,
                                      const std::vector<std::string>& split_keys) {
  auto schema = std::make_shared<TableSchema>();
  RETURN_IF_ERROR(SetRegions(split_keys, *schema));
  RETURN_IF_ERROR(SetDescriptor(engine_.store(), descriptor, *schema));
  RETURN_IF_ERROR(CheckNameIsFree(descriptor.name));
  PutTable(std::move(schema));
  return absl::OkStatus();
}

absl::Status Transaction::DropTable(absl::string_view table) {
  ASSIGN_OR_RETURN(const TableSchemaPtr schema, FindTable(table));
  for (const auto& data : schema->data) DropData(data->id);
  Delete(absl::StrCat(kTableRecords, schema->name()));
  tables_[schema->name()] = nullptr;
  return absl::OkStatus();
}

void Transaction::PutTable(TableSchemaPtr schema) {
  if (const TableSchemaPtr old = LookupTable(schema->name())) {
    for (const auto& data : old->data) {
      if (std::ranges::find(schema->data, data) == schema->data.end()) DropData(data->id);
    }
  }
  Put(absl::StrCat(kTableRecords, schema->name()), schema->Encode());
  TableSchemaPtr& slot = tables_[schema->name()];
  slot = std::move(schema);
}

void Transaction::KeepData(uint64_t id) {
  engine_.store().MarkKept(id);
  kept_.push_back(id);
}

absl::StatusOr<uint64_t> Transaction::CopyData(uint64_t id) {
  ASSIGN_OR_RETURN(const uint64_t copy, engine_.store().StageData());
  KeepData(copy);
  RETURN_IF_ERROR(engine_.store().CopyData(id, copy));
  return copy;
}

void Transaction::DropData(uint64_t id) { dropped_.push_back(id); }

void Transaction::HoldOffWriters() {
  for (const auto& [key, record] : engine_.metadata().List(kTableRecords)) {
    held_tables_.push_back(engine_.catalog().Lookup(key.substr(kTableRecords.size())));
    holds_.push_back(held_tables_.back()->write_mutex->Hold());
  }
}

absl::Status Transaction::Commit() {
  RETURN_IF_ERROR(Apply());
  holds_.clear();
  lock_.unlock();
  kept_.clear();
  // The change stands even if this fails: the next Open reclaims what is left.
  for (const uint64_t id : dropped_) engine_.store().Reclaim(id).IgnoreError();
  return absl::OkStatus();
}

absl::Status Transaction::Apply() {
  // No write may land in a table between its change on disk and its change in memory.
  std::vector<LockedTable> replaced;
  for (const auto& [name, schema] : tables_) {
    if (const TableSchemaPtr old = engine_.catalog().Lookup(name)) {
      replaced.push_back({old, {*old->write_mutex, std::defer_lock}});
      if (holds_.empty()) replaced.back().lock.lock();
    }
  }
  RETURN_IF_ERROR(engine_.store().WriteForNextOpen([this](WriteBatch& batch) {
    for (const auto& [key, value] : changes_) {
      const std::string stored_key = absl::StrCat(kMetadataPrefix, key);
      value ? batch.Put(stored_key, *value) : batch.Delete(stored_key);
    }
    for (const uint64_t id : kept_) batch.Delete(GarbageKey(id));
    for (const uint64_t id : dropped_) batch.Put(GarbageKey(id), "");
  }));

  Metadata& metadata = engine_.metadata();
  const std::lock_guard lock(metadata.mutex_);
  for (auto& [key, value] : changes_) {
    if (value) {
      metadata.records_[key] = *std::move(value);
    } else {
      metadata.records_.erase(key);
    }
  }
  for (const auto& [name, schema] : tables_) engine_.catalog().Replace(name, schema);
  for (const LockedTable& table : replaced) table.schema->retired = true;
  changes_.clear();
  return absl::OkStatus();
}

}  // namespace hivebase::engine
