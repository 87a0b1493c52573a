#pragma once

#include <functional>
#include <span>

#include "absl/strings/string_view.h"
#include "engine/catalog/table_schema.h"
#include "hivebase/cell.h"
#include "hivebase/query.h"

namespace hivebase::engine {

class Engine;

// Serves most Gets for less than a TableScanner: those of one family, whose row is absent or plain.
// That is one read, and needs no snapshot. Returns false, having done nothing, for any other.
bool TryPlainGet(Engine& engine, const TableSchema& schema, absl::string_view row,
                 const Query& query, const std::function<void(std::span<const CellView>)>& use);

}  // namespace hivebase::engine
