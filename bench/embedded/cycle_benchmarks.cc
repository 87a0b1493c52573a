// Whether a test suite slows as it goes. The baseline is its first hundred tests, and Hivebase's
// side the hundred that end with the 10,000th.

#include <memory>

#include "absl/strings/str_cat.h"
#include "bench/embedded/comparison.h"
#include "bench/embedded/standard_table.h"
#include "hivebase/bytes.h"
#include "hivebase/test_controls.h"

namespace hivebase::bench {
namespace {

void RunTest(const Database& database, Session& hive, int64_t serial) {
  constexpr size_t kPuts = 10;
  const std::string name = absl::StrCat("t", serial);
  Check(hive.Execute(absl::StrCat("CREATE TABLE ", name, R"((key STRING, visits BIGINT)
      STORED BY 'org.apache.hadoop.hive.hbase.HBaseStorageHandler'
      WITH SERDEPROPERTIES ('hbase.columns.mapping' = ':key,f:visits#b'))")));
  const Table table = database.GetTable(name).value();
  for (size_t row = 0; row < kPuts; ++row)
    Check(table.Put(Put(absl::StrCat(row)).Add("f", "visits", ToBytes(serial))));
  Check(hive.Query("SELECT * FROM " + name).value().ReadAll().value().size() == kPuts, "lost rows");

  const Admin admin = database.GetAdmin();
  Check(admin.ListTableNames() == std::vector{name}, "an old table is listed");
  Check(admin.DisableTable(name));
  Check(admin.TruncateTable(name, /*preserve_splits=*/false));
  Check(hive.Execute("DROP TABLE " + name));
  Check(database.GetTestControls().Reset());
}

Sides Suite(bool on_disk) {
  return EndBesideStart(10'000, 100, [on_disk] {
    struct Fixture {
      test::TemporaryDirectory folder;
      std::unique_ptr<Database> database;
      std::optional<Session> hive;
    };
    auto fixture = std::make_shared<Fixture>();
    fixture->database = (on_disk ? Database::Open(fixture->folder.path(), {.allow_reset = true})
                                 : Database::OpenInMemory())
                            .value();
    fixture->hive = fixture->database->NewSession();
    return [fixture](int64_t serial) { RunTest(*fixture->database, *fixture->hive, serial); };
  });
}

}  // namespace

void RegisterCycleBenchmarks() {
  Compare("growth/test_cycle_in_memory", [] { return Suite(/*on_disk=*/false); });
  Compare("growth/test_cycle_on_disk", [] { return Suite(/*on_disk=*/true); });
}

}  // namespace hivebase::bench
