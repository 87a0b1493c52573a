#pragma once

#include "absl/strings/string_view.h"

namespace hivebase {

// Whether a line of a data file, or its first field, starts as a spreadsheet's row of totals does.
bool StartsAsTotalRow(absl::string_view line);

}  // namespace hivebase
