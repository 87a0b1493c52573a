#include "engine/catalog/schema_builder.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "engine/base/status_macros.h"
#include "engine/catalog/names.h"
#include "engine/storage/store.h"
#include "hivebase/bytes.h"
#include "hivebase/errors.h"

namespace hivebase::engine {
namespace {

template <typename... Parts>
absl::Status Insane(const Parts&... parts) {
  return MakeError(Exception::kDoNotRetryIO, absl::StrCat(parts...));
}

int64_t NumberOr(const Properties& properties, const std::string& key, int64_t fallback) {
  const auto found = properties.find(key);
  int64_t number = 0;
  return found != properties.end() && absl::SimpleAtoi(found->second, &number) ? number : fallback;
}

bool Has(const Properties& properties, const std::string& key, absl::string_view value) {
  const auto found = properties.find(key);
  return found != properties.end() && absl::EqualsIgnoreCase(found->second, value);
}

absl::Status CheckFamily(const FamilyDescriptor& family) {
  RETURN_IF_ERROR(CheckFamilyName(family.name));
  if (family.max_versions <= 0) {
    return MakeError(Exception::kIllegalArgument, "Maximum versions must be positive");
  }
  if (family.ttl_seconds <= 0)
    return Insane("TTL for column family ", family.name, " must be positive.");
  if (family.min_versions < 0)
    return Insane("Min versions for column family ", family.name, " must be positive.");
  if (family.min_versions > family.max_versions) {
    return Insane("Min versions for column family ", family.name,
                  " must be less than the Max versions.");
  }
  if (Has(family.attributes, "NEW_VERSION_BEHAVIOR", "true")) {
    return absl::UnimplementedError(
        absl::StrCat("Hivebase does not support NEW_VERSION_BEHAVIOR; leave it off family ",
                     family.name, " to get HBase's default rules for versions"));
  }
  return absl::OkStatus();
}

// These limits change no result here, but a cluster refuses the table.
absl::Status CheckTuning(const TableDescriptor& table) {
  constexpr int64_t kMebibyte = 1 << 20;
  if (Has(table.attributes, "hbase.table.sanity.checks", "false")) return absl::OkStatus();
  for (const auto& [key, least] : {std::pair{"MAX_FILESIZE", 2 * kMebibyte},
                                   {"MEMSTORE_FLUSHSIZE", kMebibyte},
                                   {"REGION_REPLICATION", 1}}) {
    if (const int64_t value = NumberOr(table.attributes, key, least); value < least) {
      return Insane(key, " for table descriptor (", value, ") is too small; it must be at least ",
                    least, ".");
    }
  }
  for (const FamilyDescriptor& family : table.families) {
    if (const int64_t scope = NumberOr(family.attributes, "REPLICATION_SCOPE", 0);
        scope < 0 || scope > 2) {
      return Insane("Replication scope for column family ", family.name, " is ", scope,
                    " which is invalid.");
    }
    if (const int64_t size = NumberOr(family.attributes, "BLOCKSIZE", 1024);
        size < 1024 || size > 16 * kMebibyte) {
      return Insane("Block size for column family ", family.name, " must be between 1K and 16MB.");
    }
  }
  return absl::OkStatus();
}

absl::Status CheckTable(const TableDescriptor& table) {
  if (table.families.empty()) return Insane("Table should have at least one column family.");
  for (const FamilyDescriptor& family : table.families) RETURN_IF_ERROR(CheckFamily(family));
  if (const auto twice = std::ranges::adjacent_find(table.families, {}, &FamilyDescriptor::name);
      twice != table.families.end()) {
    return MakeError(Exception::kIllegalArgument,
                     absl::StrCat("Family '", twice->name, "' already exists so cannot be added"));
  }
  for (const auto& [key, value] : table.attributes) {
    if (absl::StartsWithIgnoreCase(key, "coprocessor$")) {
      return absl::UnimplementedError(
          absl::StrCat("Hivebase cannot run coprocessors, which are Java; create ", table.name,
                       " without ", value));
    }
  }
  return CheckTuning(table);
}

}  // namespace

absl::Status SetDescriptor(Store& store, TableDescriptor descriptor, TableSchema& schema) {
  ASSIGN_OR_RETURN(const TableName name, TableName::Parse(descriptor.name));
  descriptor.name = name.ToString();
  std::ranges::sort(descriptor.families, {}, &FamilyDescriptor::name);
  RETURN_IF_ERROR(CheckTable(descriptor));
  // HBase's master adds this to every table.
  descriptor.attributes.emplace("hbase.store.file-tracker.impl", "DEFAULT");

  std::vector<std::shared_ptr<FamilyData>> data;
  for (const FamilyDescriptor& family : descriptor.families) {
    if (const FamilyDescriptor* old = schema.descriptor.FindFamily(family.name)) {
      data.push_back(schema.data[old - schema.descriptor.families.data()]);
      continue;
    }
    ASSIGN_OR_RETURN(const uint64_t id, store.NewDataId());
    data.push_back(std::make_shared<FamilyData>(id, /*empty=*/true));
  }
  schema.descriptor = std::move(descriptor);
  schema.data = std::move(data);
  return absl::OkStatus();
}

absl::Status SetRegions(std::vector<std::string> split_keys, TableSchema& schema) {
  std::ranges::sort(split_keys);
  if (!split_keys.empty() && split_keys.front().empty()) {
    return MakeError(Exception::kIllegalArgument,
                     "Empty split key must not be passed in the split keys.");
  }
  if (const auto twice = std::ranges::adjacent_find(split_keys); twice != split_keys.end()) {
    return MakeError(Exception::kIllegalArgument,
                     absl::StrCat("All split keys must be unique, found duplicate: ",
                                  ToStringBinary(*twice), ", ", ToStringBinary(*twice)));
  }
  split_keys.emplace_back();
  schema.regions.clear();
  std::string start_key;
  for (const std::string& end_key : split_keys) {
    schema.regions.push_back({std::exchange(start_key, end_key), end_key});
  }
  return absl::OkStatus();
}

std::vector<std::string> SplitKeysOf(const TableSchema& schema) {
  std::vector<std::string> keys;
  for (const RegionInfo& region : schema.regions) {
    if (!region.end_key.empty()) keys.push_back(region.end_key);
  }
  return keys;
}

}  // namespace hivebase::engine
