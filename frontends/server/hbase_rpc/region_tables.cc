#include "frontends/server/hbase_rpc/region_tables.h"

#include <utility>

#include "engine/base/status_macros.h"
#include "frontends/server/hbase_rpc/regions.h"

namespace hivebase::server::rpc {

absl::StatusOr<const Table*> RegionTables::OpenAnother(const pb::RegionSpecifier& specifier) {
  ASSIGN_OR_RETURN(Region region, FindRegion(server_, specifier));
  last_ = specifier;
  schema_ = std::move(region.schema);
  return &table_.emplace(server_.OpenTable(std::move(region.table)));
}

}  // namespace hivebase::server::rpc
