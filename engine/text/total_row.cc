#include "engine/text/total_row.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/strip.h"

namespace hivebase {

bool StartsAsTotalRow(absl::string_view line) {
  absl::ConsumePrefix(&line, "\"");
  // Every line of a file comes here, and nearly all can be told by their first letter.
  if (line.empty() || (absl::ascii_tolower(line[0]) != 't' && absl::ascii_tolower(line[0]) != 'g'))
    return false;
  const absl::string_view label = line.substr(0, line.find_first_of(",;\t|:\""));
  return absl::EqualsIgnoreCase(label, "total") || absl::EqualsIgnoreCase(label, "totals") ||
         absl::EqualsIgnoreCase(label, "grand total");
}

}  // namespace hivebase
