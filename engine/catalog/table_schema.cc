#include "engine/catalog/table_schema.h"

#include <limits>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/catalog/records.h"
#include "hivebase/bytes.h"
#include "hivebase/errors.h"

namespace hivebase::engine {

FamilyData::FamilyData(uint64_t data_id, bool empty)
    : id(data_id), most_rows_(empty ? 0 : std::numeric_limits<int64_t>::max()) {
  if (!empty) return;
  highest_row.emplace();
  untrimmed_rows.emplace();
}

void FamilyData::MarkUntrimmed(absl::string_view row) {
  // Past this, remembering rows costs writers more than it saves a flush.
  constexpr size_t kMostRows = 4096;
  if (!untrimmed_rows) return;
  untrimmed_rows->emplace(row);
  if (untrimmed_rows->size() > kMostRows) untrimmed_rows.reset();
}

bool TableSchema::read_only() const {
  const auto found = descriptor.attributes.find("READONLY");
  return found != descriptor.attributes.end() && absl::EqualsIgnoreCase(found->second, "true");
}

absl::StatusOr<size_t> TableSchema::FindFamily(absl::string_view family) const {
  if (const FamilyDescriptor* found = descriptor.FindFamily(family)) {
    return found - descriptor.families.data();
  }
  const auto append_name = [](std::string* out, const FamilyDescriptor& known) {
    out->append(ToStringBinary(known.name));
  };
  return MakeError(
      Exception::kNoSuchColumnFamily,
      absl::StrCat("Column family ", ToStringBinary(family), " does not exist in table ", name(),
                   "; its families are: ", absl::StrJoin(descriptor.families, ", ", append_name)));
}

std::shared_ptr<TableSchema> TableSchema::NextVersion() const {
  auto next = std::make_shared<TableSchema>();
  next->descriptor = descriptor;
  next->data = data;
  next->regions = regions;
  next->enabled = enabled;
  next->write_mutex = write_mutex;
  return next;
}

std::string TableSchema::Encode() const {
  std::string record;
  AppendSized(record, name());
  AppendVarint(record, enabled ? 1 : 0);
  AppendProperties(record, descriptor.attributes);
  AppendVarint(record, data.size());
  for (size_t i = 0; i < data.size(); ++i) {
    const FamilyDescriptor& family = descriptor.families[i];
    AppendSized(record, family.name);
    AppendVarint(record, data[i]->id);
    AppendVarint(record, family.max_versions);
    AppendVarint(record, family.min_versions);
    AppendVarint(record, family.ttl_seconds);
    AppendVarint(record, static_cast<uint64_t>(family.keep_deleted_cells));
    AppendProperties(record, family.attributes);
    AppendProperties(record, family.configuration);
  }
  AppendVarint(record, regions.size());
  for (const RegionInfo& region : regions) AppendSized(record, region.end_key);
  return record;
}

std::shared_ptr<TableSchema> TableSchema::Decode(absl::string_view record) {
  Decoder in(record);
  auto schema = std::make_shared<TableSchema>();
  schema->descriptor.name = std::string(in.Sized());
  schema->enabled = in.Varint() != 0;
  schema->descriptor.attributes = ReadProperties(in);
  for (uint64_t count = in.Varint(); count > 0; --count) {
    FamilyDescriptor& family = schema->descriptor.families.emplace_back(std::string(in.Sized()));
    schema->data.push_back(std::make_shared<FamilyData>(in.Varint()));
    family.max_versions = static_cast<int>(in.Varint());
    family.min_versions = static_cast<int>(in.Varint());
    family.ttl_seconds = static_cast<int>(in.Varint());
    family.keep_deleted_cells = static_cast<KeepDeletedCells>(in.Varint());
    family.attributes = ReadProperties(in);
    family.configuration = ReadProperties(in);
  }
  for (uint64_t count = in.Varint(); count > 0; --count) {
    schema->regions.push_back(
        {.start_key = schema->regions.empty() ? "" : schema->regions.back().end_key,
         .end_key = std::string(in.Sized())});
  }
  return schema;
}

std::string MapTableDataIds(absl::string_view record, DataIdMap map) {
  const std::shared_ptr<TableSchema> schema = TableSchema::Decode(record);
  for (const auto& data : schema->data) data->id = map(data->id);
  return schema->Encode();
}

}  // namespace hivebase::engine
