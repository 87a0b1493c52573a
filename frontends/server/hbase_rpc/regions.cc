#include "frontends/server/hbase_rpc/regions.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "engine/catalog/catalog.h"
#include "engine/catalog/names.h"
#include "engine/catalog/region_names.h"
#include "engine/engine.h"
#include "frontends/server/hbase_rpc/exceptions.h"
#include "hivebase/bytes.h"

namespace hivebase::server::rpc {
namespace {

constexpr int kEncodedName = 2;

// `name` is "table,start key,id.encoded name.", where only the start key can hold commas.
std::optional<Region> FindByName(const ServerContext& server, absl::string_view name) {
  const size_t first = name.find(',');
  const size_t last = name.rfind(',');
  if (first == last) return std::nullopt;
  const absl::string_view table = name.substr(0, first);
  if (engine::IsSystemTable(table)) return Region{std::string(table)};
  const engine::TableSchemaPtr schema = server.database.engine().catalog().Lookup(table);
  if (!schema || !schema->enabled) return std::nullopt;
  const absl::string_view start_key = name.substr(first + 1, last - first - 1);
  const auto region = std::ranges::partition_point(
      schema->regions, [&](const RegionInfo& known) { return known.start_key < start_key; });
  const absl::string_view suffix = name.substr(last + 1);
  int64_t id = 0;
  if (region == schema->regions.end() || region->start_key != start_key ||
      !absl::SimpleAtoi(suffix.substr(0, suffix.find('.')), &id) ||
      id != engine::RegionId(*region)) {
    return std::nullopt;
  }
  return Region{schema->name(), *region, schema};
}

}  // namespace

absl::StatusOr<Region> FindRegion(const ServerContext& server,
                                  const pb::RegionSpecifier& specifier) {
  if (specifier.type() == kEncodedName) {
    for (Region& region : OnlineRegions(server)) {
      if (engine::EncodedRegionName(region.table, region.range) == specifier.value())
        return std::move(region);
    }
  } else if (std::optional<Region> region = FindByName(server, specifier.value())) {
    return *std::move(region);
  }
  return WireError("NotServingRegionException",
                   absl::StrCat(ToStringBinary(specifier.value()), " is not online on ",
                                server.options.advertise));
}

std::vector<Region> OnlineRegions(const ServerContext& server, absl::string_view only_table) {
  const Admin admin = server.database.GetAdmin();
  std::vector<std::string> tables{std::string(only_table)};
  if (only_table.empty()) {
    tables = admin.ListTableNames();
    tables.insert(tables.begin(), {"hbase:meta", "hbase:namespace"});
  }
  std::vector<Region> regions;
  for (const std::string& table : tables) {
    if (!admin.IsTableEnabled(table).value_or(false)) continue;
    for (const RegionInfo& range : RegionsOf(server, table).value_or(std::vector<RegionInfo>()))
      regions.push_back({table, range});
  }
  return regions;
}

absl::StatusOr<std::vector<RegionInfo>> RegionsOf(const ServerContext& server,
                                                  absl::string_view table) {
  if (engine::IsSystemTable(table)) return std::vector<RegionInfo>(1);
  return server.database.GetAdmin().GetRegions(table);
}

std::string NameOf(const Region& region) {
  return region.table == kMetaTable ? "hbase:meta,,1"
                                    : engine::RegionName(region.table, region.range);
}

std::string FromMessage(const pb::TableName& name) {
  return TableName{
      name.name_space().empty() ? std::string(engine::kDefaultNamespace) : name.name_space(),
      name.qualifier()}
      .ToString();
}

pb::TableName TableNameMessage(absl::string_view table) {
  TableName name = engine::SplitTableName(table);
  pb::TableName message;
  message.set_name_space(std::move(name.name_space));
  message.set_qualifier(std::move(name.qualifier));
  return message;
}

pb::TableState TableStateMessage(bool enabled) {
  pb::TableState message;
  message.set_state(enabled ? 0 : 1);
  return message;
}

pb::RegionInfo ToMessage(const Region& region) {
  pb::RegionInfo message;
  message.set_region_id(region.table == kMetaTable ? 1 : engine::RegionId(region.range));
  *message.mutable_table_name() = TableNameMessage(region.table);
  message.set_start_key(region.range.start_key);
  message.set_end_key(region.range.end_key);
  message.set_offline(false);
  message.set_split(false);
  message.set_replica_id(0);
  return message;
}

pb::ServerName ServerNameOf(const ServerContext& server) {
  pb::ServerName name;
  name.set_host_name(server.options.advertise);
  name.set_port(server.options.ports.hbase_rpc);
  name.set_start_code(server.start_code);
  return name;
}

}  // namespace hivebase::server::rpc
