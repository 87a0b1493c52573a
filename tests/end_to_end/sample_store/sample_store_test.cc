// Opens a copy of each committed store, and reads all of it. The expected values are worked out by
// hand from the scripts beside it. Every later release must pass with those stores unchanged.

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/rows/head.h"
#include "engine/storage/keys.h"
#include "engine/storage/rocksdb_types.h"
#include "engine/storage/store_directory.h"
#include "engine/storage/store_options.h"
#include "gmock/gmock.h"
#include "hivebase/bulk_load.h"
#include "hivebase/bytes.h"
#include "hivebase/database.h"
#include "hivebase/script.h"
#include "hivebase/test_controls.h"
#include "tests/end_to_end/crashes/watched_disk.h"
#include "tests/support/status_matchers.h"
#include "tests/support/temporary_directory.h"

namespace hivebase {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr int64_t kNow = 1'700'000'000'000;

class SampleStoreTest : public testing::TestWithParam<int> {
 protected:
  SampleStoreTest() { CopySample(); }

  void CopySample() const {
    std::filesystem::remove_all(copy_.path());
    std::filesystem::copy(
        absl::StrCat(HIVEBASE_SOURCE_DIR "/tests/end_to_end/sample_store/format-", GetParam()),
        copy_.path(), std::filesystem::copy_options::recursive);
  }

  void SetUp() override {
    ASSERT_OK_AND_ASSIGN(db_, Database::Open(copy_.path(), {.clock = clock_, .allow_reset = true}));
  }

  std::string Ask(const std::string& script) const {
    const absl::StatusOr<std::string> printed = RunScript(*db_, script);
    return printed.ok() ? *printed : printed.status().ToString();
  }

  // A line for each cell, of every version. A raw read also has markers and what they hide.
  std::string Cells(const std::string& table, const std::string& row = "r", bool raw = true) const {
    Scan scan;
    scan.SetRowPrefix(row).ReadVersions(kAllVersions).raw = raw;
    const std::vector<Result> rows =
        db_->GetTable(table).value().GetScanner(scan).value().ReadAll().value();
    std::string text;
    for (const Result& result : rows) {
      for (const Cell& cell : result.cells) {
        absl::StrAppend(&text, cell.family, ":", ToStringBinary(cell.qualifier), " ",
                        cell.timestamp, " ",
                        cell.type == CellType::kPut ? ToStringBinary(cell.value)
                                                    : std::string(CellTypeName(cell.type)),
                        "\n");
      }
    }
    return text;
  }

  static std::string PaddedVersions(int newest, int oldest) {
    std::string text;
    for (int i = newest; i >= oldest; --i)
      absl::StrAppend(&text, "f:q ", i, " v", i, std::string(40, '.'), "\n");
    return text;
  }

  test::TemporaryDirectory copy_;
  std::shared_ptr<ManualClock> clock_ = std::make_shared<ManualClock>(kNow + 1);
  std::unique_ptr<Database> db_;
};

// Looks under Hivebase.
class SampleKeysTest : public SampleStoreTest {
 protected:
  void SetUp() override {}

  std::set<std::string> Features() const {
    std::set<std::string> features;
    std::unique_ptr<rocksdb::DB> db;
    std::unique_ptr<rocksdb::ColumnFamilyHandle> history;
    EXPECT_TRUE(
        engine::OpenRocksDb(engine::StoreOptions(), copy_.path() + "/rocksdb", db, history).ok());
    for (rocksdb::ColumnFamilyHandle* family : {db->DefaultColumnFamily(), history.get()}) {
      const std::unique_ptr<rocksdb::Iterator> it(db->NewIterator({}, family));
      for (it->SeekToFirst(); it->Valid(); it->Next()) {
        EXPECT_EQ(it->key()[0] == 'E', family == history.get());
        AddFeatures(it->key().ToString(), engine::ToView(it->value()), features);
      }
    }
    return features;
  }

  static void AddFeatures(const std::string& key, absl::string_view value,
                          std::set<std::string>& features) {
    std::string kind = key.substr(0, 1);
    if (kind == "D" || kind == "E") kind += std::min(key[engine::kDataPrefixBytes], 'b');
    features.insert(kind);
    if (key.find("_hivebase_session_") != std::string::npos) features.insert("scratch");
    if (kind != "DH") return;
    const engine::Head head = engine::Head::Decode(value);
    if (head.wide) features.insert("wide");
    if (head.has_overflow && head.generation > 0) features.insert("generation");
  }
};

const auto kEachFormat = testing::Range(1, engine::kFormatVersion + 1);
INSTANTIATE_TEST_SUITE_P(Format, SampleStoreTest, kEachFormat, testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Format, SampleKeysTest, kEachFormat, testing::PrintToStringParamName());

TEST_P(SampleKeysTest, HasEveryKindOfKeyAndOpeningRemovesTheGarbage) {
  std::set<std::string> filled;
  for (const auto& file : std::filesystem::directory_iterator(copy_.path() + "/rocksdb")) {
    if (file.file_size() > 0) filled.insert(file.path().extension());
  }
  EXPECT_THAT(filled, ElementsAre("", ".log", ".sst"));
  const std::set<std::string> kept = {"DB", "DF", "DH", "EO",         "Ea",
                                      "Eb", "M",  "N",  "generation", "wide"};
  std::set<std::string> found = kept;
  found.insert({"G", "scratch"});
  if (GetParam() == 1) {
    std::erase_if(found, [](const std::string& kind) { return kind[0] == 'E'; });
    found.insert({"DL", "DO"});
  }
  EXPECT_EQ(Features(), found);
  ASSERT_OK(Database::Open(copy_.path()));
  EXPECT_EQ(Features(), kept);
  std::string marker;
  std::getline(std::ifstream(copy_.path() + "/HIVEBASE"), marker);
  EXPECT_EQ(marker, "Hivebase store, format 2");
}

TEST_P(SampleStoreTest, HBaseCatalog) {
  const Admin admin = db_->GetAdmin();
  EXPECT_THAT(admin.ListTableNames(), ElementsAre("disabled", "flushed", "loaded", "logged",
                                                  "rewritten", "saved", "shop.mapped", "ns:rows"));
  EXPECT_EQ(admin.GetNamespace("ns").value().configuration, (Properties{{"team", "sample"}}));
  const TableDescriptor table = admin.GetDescriptor("ns:rows").value();
  EXPECT_EQ(table.attributes.at("k"), "v");
  ASSERT_EQ(table.families.size(), 2);
  EXPECT_EQ(table.families[0].max_versions, 100);
  const FamilyDescriptor& g = table.families[1];
  EXPECT_THAT((std::vector{g.max_versions, g.min_versions, g.ttl_seconds}),
              ElementsAre(3, 1, 1000));
  EXPECT_EQ(g.keep_deleted_cells, KeepDeletedCells::kTrue);
  EXPECT_EQ(g.attributes.at("COMPRESSION"), "GZ");
  EXPECT_EQ(g.configuration, (Properties{{"a", "b"}}));
  EXPECT_EQ(admin.GetRegions("ns:rows").value().at(1).start_key, "m");
}

TEST_P(SampleStoreTest, Rows) {
  EXPECT_EQ(Cells("ns:rows", "head"),
            "f: 1 no qualifier\nf:a 1 \nf:b\\x00 2 \\x00\\xFF\ng:a 1700000000000 other family\n");
  EXPECT_EQ(Cells("ns:rows", "log"), "f:q 4 v4\nf:q 3 v3\nf:q 2 v2\nf:q 1 v1\n");
  EXPECT_EQ(Cells("ns:rows", std::string("overflow") + '\0'), PaddedVersions(40, 1));
  EXPECT_EQ(Cells("rewritten"), PaddedVersions(110, 11));
  std::string wide;
  for (int i = 1; i <= 300; ++i)
    absl::StrAppend(&wide, "f:c", 1000 + i, " 1 the value of ", i, "\n");
  EXPECT_EQ(Cells("ns:rows", "wide"), wide);
  EXPECT_EQ(db_->GetTable("ns:rows")->Get(Get("wide").AddColumn("f", "c1150"))->Value("f", "c1150"),
            "the value of 150");
  EXPECT_EQ(Cells("loaded"), "f:q 1 ingested\n");
  EXPECT_THAT(Ask("count 'ns:rows'"), HasSubstr("6 row(s)"));
}

TEST_P(SampleStoreTest, ADiskThatDiesAtAnyPointOfTheFirstOpenLosesNothing) {
  bool opened = false;
  for (int point = 1; !opened && !HasFailure(); ++point) {
    SCOPED_TRACE(point);
    db_.reset();
    CopySample();
    {
      const test::WatchedDisk disk;
      disk.Watch([left = point](test::Access access) mutable {
        const bool dead = access != test::Access::kRead && --left <= 0;
        return dead ? test::DiskError::kInputOutput : test::DiskError::kNone;
      });
      const engine::StoreOptionsScope scope([&](auto& options) { options.env = &disk.env(); });
      opened = Database::Open(copy_.path()).ok();
    }
    ASSERT_NO_FATAL_FAILURE(SetUp());
    EXPECT_EQ(Cells("ns:rows", "log"), "f:q 4 v4\nf:q 3 v3\nf:q 2 v2\nf:q 1 v1\n");
    EXPECT_EQ(Cells("ns:rows", std::string("overflow") + '\0'), PaddedVersions(40, 1));
  }
}

TEST_P(SampleStoreTest, Markers) {
  EXPECT_EQ(Cells("ns:rows", "markers"),
            "f: 40 DeleteFamilyVersion\nf: 10 DeleteFamily\n"
            "f:a 40 a4\nf:a 30 a3\nf:a 20 DeleteColumn\nf:a 20 a2\nf:a 10 a1\n"
            "f:b 50 Delete\nf:b 50 b5\nf:b 40 b4\nf:b 30 b3\nf:b 20 b2\nf:b 10 b1\n");
  EXPECT_EQ(Cells("ns:rows", "markers", /*raw=*/false), "f:a 30 a3\nf:b 30 b3\nf:b 20 b2\n");
  EXPECT_EQ(Cells("logged", "r", /*raw=*/false), "f:q 1700000000000 second\n");
}

TEST_P(SampleStoreTest, CellTtl) {
  clock_->Set(kNow + 4999);
  EXPECT_EQ(Cells("ns:rows", "ttl", /*raw=*/false), "f:q 1700000000000 brief\n");
  clock_->Set(kNow + 5001);
  EXPECT_EQ(Cells("ns:rows", "ttl", /*raw=*/false), "");
}

TEST_P(SampleStoreTest, AFlushSparesWhatWasFlushed) {
  EXPECT_EQ(Cells("flushed"), "f:q 3 newest\nf:q 2 surplus\nf:q 1 flushed\n");
  ASSERT_OK(db_->GetAdmin().Flush("flushed"));
  EXPECT_EQ(Cells("flushed"), "f:q 3 newest\nf:q 1 flushed\n");
}

TEST_P(SampleStoreTest, DisabledTableAndSnapshots) {
  const Admin admin = db_->GetAdmin();
  ASSERT_OK(admin.EnableTable("disabled"));
  EXPECT_EQ(Cells("disabled", "r", /*raw=*/false), "f:q 2 later\n");
  std::vector<std::string> snapshots;
  for (const SnapshotDescription& snapshot : admin.ListSnapshots()) {
    ASSERT_OK(admin.CloneSnapshot(snapshot.name, snapshot.name));
    snapshots.push_back(absl::StrCat(snapshot.name, " ", snapshot.table, " ",
                                     snapshot.creation_millis, " ", snapshot.skipped_flush, " ",
                                     Cells(snapshot.name)));
  }
  EXPECT_THAT(snapshots, ElementsAre("unflushed disabled 1700000000000 1 f:q 1 in the snapshot\n",
                                     "whole disabled 1700000000000 0 f:q 1 in the snapshot\n"));
}

TEST_P(SampleStoreTest, HiveAndFiles) {
  const std::pair<std::string, std::string> kAnswers[] = {
      {"SHOW DATABASES", "default\nshop\n"},
      {"SHOW TABLES IN default", ""},
      {"SHOW TABLES",
       "as_avro\nas_csv\nas_json\nas_orc\nas_parquet\nas_rcfile\nas_sequencefile\nas_text\n"
       "doubled\nmapped\noutside\nparted\nstrict_rows\n"},
      {"SHOW FUNCTIONS LIKE 'shop.*'", "shop.half\n"},
      {"SELECT * FROM mapped", "1\t7\t{\"colour\":\"red\"}\n"},
      {"SELECT * FROM outside", "r\tafter\n"},
      {"SELECT * FROM doubled", "1\t14\n"},
      {"SHOW PARTITIONS parted", "day=__HIVE_DEFAULT_PARTITION__\nday=a%2Fb\nday=new\n"},
      {"SELECT * FROM parted ORDER BY a",
       "1\tNULL\ta/b\n2\tNULL\t__HIVE_DEFAULT_PARTITION__\n3\t4\tnew\n"},
      {"INSERT INTO parted PARTITION (day = 'a/b') VALUES (5, 6); SELECT b FROM parted WHERE a = 5",
       "NULL\n"},
      {"INSERT INTO strict_rows (id, m) VALUES (3, 3); SELECT * FROM strict_rows ORDER BY id",
       "1\t1\t1\n2\t2\t2\n3\t5\t3\n"},
      {"SELECT * FROM as_text ORDER BY n", "1\ttext\n8\tlogged\n"},
      {"SELECT * FROM as_csv", "2\tc,s,v\n"},
      {"SELECT * FROM as_json", "3\tjson\n"},
      {"SELECT * FROM as_parquet", "4\tparquet\n"},
      {"SELECT * FROM as_avro", "5\tavro\n"},
      {"SELECT * FROM as_rcfile", "6\trcfile\n"},
      {"SELECT * FROM as_sequencefile", "7\tsequencefile\n"},
      {"SELECT * FROM as_orc",
       "true\t-1\t300\t-70000\t9223372036854775807\t1.5\t-2.25\t-12345678901234567890123456."
       "789\té\t"
       "v\tch\tbytes\t1969-12-31\t2020-02-29 01:02:03.000000004\t[1,null]\t{\"k\":[\"v\"]}\t"
       "{\"f\":1,\"g\":\"h\"}\tNULL\n"},
      {"dfs -cat /user/hive/warehouse/shop.db/as_text/000000_0", "1|text\n"},
      {"dfs -cat /files/long/000000_0", std::string(65535, 'a') + "bcd\n"},
      {"dfs -cat /files/nothing", ""},
      {"dfs -ls -C /files", "/files/empty\n/files/long\n/files/nothing\n"},
      {"dfs -ls -C /tmp/hive", "/tmp/hive/mine\n"},
  };
  for (const auto& [script, answer] : kAnswers)
    EXPECT_EQ(Ask("USE shop; " + script), answer) << script;

  const std::pair<std::string, std::vector<std::string>> kPhrases[] = {
      {"DESCRIBE DATABASE EXTENDED shop",
       {"a sample", "/warehouse/shop.db", "sample\tUSER", "k=v"}},
      {"DESCRIBE parted", {"first"}},
      {"SHOW CREATE TABLE doubled", {"CREATE VIEW"}},
      {"SHOW CREATE TABLE outside", {"CREATE EXTERNAL TABLE", "'hbase.table.name'='saved'"}},
      {"SHOW CREATE TABLE strict_rows", {"CLUSTERED BY", "id DESC", "INTO 2 BUCKETS"}},
      {"DESCRIBE FORMATTED strict_rows", {"sample", "Tue Nov 14 22:13:20 UTC 2023"}},
      {"INSERT INTO strict_rows VALUES (NULL, 1, 1)", {"constraint violated"}},
      {"INSERT INTO strict_rows VALUES (1, 1, 0)", {"constraint violated"}},
      {"SELECT half(1)", {"com.example.Half"}},
      {"dfs -ls /files/nothing", {"2023-11-14 22:13"}},
  };
  for (const auto& [script, phrases] : kPhrases) {
    const std::string answer = Ask("USE shop; " + script);
    for (const std::string& phrase : phrases) EXPECT_THAT(answer, HasSubstr(phrase)) << script;
  }
}

// New data must take new ids, and new writes a later order.
TEST_P(SampleStoreTest, TakesNewWrites) {
  ASSERT_OK(BulkLoad(*db_, "/hfiles", "fresh"));
  EXPECT_EQ(Cells("fresh"), "f:q 1 ingested\n");
  EXPECT_EQ(Cells("saved"), "f:q 2 after\nf:q 1 before\n");
  ASSERT_OK(db_->GetTable("loaded")->Put(Put("r").Add("f", "q", "replaced", 1)));
  EXPECT_EQ(Cells("loaded", "r", /*raw=*/false), "f:q 1 replaced\n");
}

TEST_P(SampleStoreTest, SavedState) {
  const TestControls controls = db_->GetTestControls();
  EXPECT_THAT(controls.ListStates(), ElementsAre("seed"));
  ASSERT_OK(controls.Restore("seed"));
  EXPECT_THAT(db_->GetAdmin().ListTableNames(), ElementsAre("saved"));
  EXPECT_EQ(Cells("saved"), "f:q 1 before\n");
  EXPECT_EQ(Ask("SELECT * FROM saved_plain"), "before\n");
  EXPECT_EQ(controls.NowMillis(), 1'600'000'000'000);
}

}  // namespace
}  // namespace hivebase
