#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "engine/catalog/table_schema.h"
#include "frontends/server/server_context.h"
#include "hbase_common.pb.h"
#include "hivebase/table.h"

namespace hivebase::server::rpc {

// Opens the tables of the regions that one connection names. Most calls name that of the last.
class RegionTables {
 public:
  explicit RegionTables(const ServerContext& server) : server_(server) {}

  // The table, which may be a system table, is valid until the next call. Fails as FindRegion does.
  absl::StatusOr<const Table*> Open(const pb::RegionSpecifier& region) {
    const bool is_last = schema_ != nullptr && !schema_->retired && region.type() == last_.type() &&
                         region.value() == last_.value();
    return is_last ? &*table_ : OpenAnother(region);
  }

 private:
  absl::StatusOr<const Table*> OpenAnother(const pb::RegionSpecifier& specifier);

  const ServerContext& server_;
  pb::RegionSpecifier last_;
  engine::TableSchemaPtr schema_;  // In which that region was found.
  std::optional<Table> table_;
};

}  // namespace hivebase::server::rpc
