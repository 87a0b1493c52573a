#include "engine/read/plain_get.h"

#include "engine/engine.h"
#include "engine/read/family_scanner.h"
#include "engine/read/request_checks.h"

namespace hivebase::engine {

bool TryPlainGet(Engine& engine, const TableSchema& schema, absl::string_view row,
                 const Query& query, const std::function<void(std::span<const CellView>)>& use) {
  const bool named = !query.columns.empty();
  if ((named ? query.columns.size() : schema.data.size()) != 1 || query.filter ||
      query.max_versions != 1 || !CheckRowKey(row).ok() || !CheckQuery(query).ok()) {
    return false;
  }
  const absl::StatusOr<size_t> index = named ? schema.FindFamily(query.columns.begin()->first) : 0;
  if (!index.ok()) return false;
  const ReadContext context{engine.store(), nullptr, query, engine.clock().NowMillis()};
  FamilyScanner family(context, schema.descriptor.families[*index], schema.data[*index]->id,
                       named ? Borrow(query.columns.begin()->second) : Qualifiers());
  family.rows().Open(RowRange::Of(row));
  if (schema.retired || !family.status().ok()) return false;
  if (!family.rows().valid()) return true;
  const auto* const cells = family.ReadPlain();
  if (cells != nullptr && !cells->empty()) use(*cells);
  return cells != nullptr;
}

}  // namespace hivebase::engine
