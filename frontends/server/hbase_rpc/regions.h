// Tables, regions and this server, as clients name them.

#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "engine/catalog/table_schema.h"
#include "frontends/server/server_context.h"
#include "hbase_common.pb.h"
#include "hivebase/schema.h"

namespace hivebase::server::rpc {

inline constexpr absl::string_view kMetaTable = "hbase:meta";

struct Region {
  std::string table;
  RegionInfo range;
  engine::TableSchemaPtr schema;  // Of a user's table, if FindRegion was given the region's name.
};

// Fails with NotServingRegionException, which makes the client look the table up again.
absl::StatusOr<Region> FindRegion(const ServerContext& server,
                                  const pb::RegionSpecifier& specifier);

// The regions of enabled tables, or of the one that is named.
std::vector<Region> OnlineRegions(const ServerContext& server, absl::string_view only_table = "");

// Like Admin's, for system tables too.
absl::StatusOr<std::vector<RegionInfo>> RegionsOf(const ServerContext& server,
                                                  absl::string_view table);

std::string NameOf(const Region& region);
std::string FromMessage(const pb::TableName& name);
pb::TableName TableNameMessage(absl::string_view table);
pb::TableState TableStateMessage(bool enabled);
pb::RegionInfo ToMessage(const Region& region);
pb::ServerName ServerNameOf(const ServerContext& server);

}  // namespace hivebase::server::rpc
