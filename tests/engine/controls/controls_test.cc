#include <atomic>
#include <chrono>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/catalog/metadata.h"
#include "engine/engine.h"
#include "engine/storage/cursor.h"
#include "engine/storage/keys.h"
#include "engine/storage/store.h"
#include "gtest/gtest.h"
#include "hivebase/database.h"
#include "hivebase/script.h"
#include "tests/support/status_matchers.h"
#include "tests/support/temporary_directory.h"

namespace hivebase {
namespace {

using std::chrono_literals::operator""h;
using std::chrono_literals::operator""ms;

constexpr const char* kSeed = R"(
  create_namespace 'n'
  create 't', {NAME => 'f', VERSIONS => 3}, 'g', SPLITS => ['m']
  create 'n:other', 'f'
  put 't', 'r', 'f:q', 'old', 1; flush 't'; put 't', 'r', 'f:q', 'new', 2
  delete 't', 'gone', 'f:q', 5
  put 'n:other', 'r', 'f:q', 'v', 1
  snapshot 'n:other', 'shot'
  CREATE DATABASE d;
  CREATE TABLE d.plain(n INT) PARTITIONED BY (p INT);
  INSERT INTO d.plain PARTITION (p = 1) VALUES (7);
)";

class ControlsTest : public testing::Test {
 protected:
  std::string Run(absl::string_view script) const {
    const absl::StatusOr<std::string> output = RunScript(*db_, script);
    EXPECT_OK(output) << script;
    return output.value_or("");
  }

  // Of cells and files, but for those that wait to be reclaimed.
  int DataKeys() const {
    engine::Store& store = db_->engine().store();
    int keys = 0;
    std::string unused;
    for (const char tag : engine::kDataTags) {
      engine::Cursor cursor(store, nullptr, std::string(1, tag));
      for (cursor.SeekToFirst(); cursor.valid(); cursor.Next()) {
        const std::string garbage = engine::GarbageKey(engine::DataIdOf(cursor.key()));
        if (!store.Get(nullptr, garbage, unused).value()) ++keys;
      }
    }
    return keys;
  }

  Table TableCalled(const std::string& name) const { return {db_->engine(), name}; }
  static Put PutOf(const std::string& row) { return Put(row).Add("f", "q", "v"); }

  // On disk, where what waits to be reclaimed has a record.
  const test::TemporaryDirectory directory_;
  const std::unique_ptr<Database> db_ =
      Database::Open(directory_.path(), {.allow_reset = true}).value();
  const TestControls controls_ = db_->GetTestControls();
};

TEST_F(ControlsTest, RestoreUndoesEachKindOfChange) {
  const std::string survey = R"(
    list_namespace; list; list_snapshots; describe 't'; get_splits 't'
    scan 't', RAW => true, VERSIONS => 9; scan 'n:other'
    SHOW DATABASES; SELECT * FROM d.plain; dfs -ls -R /;)";
  controls_.FreezeClock();
  Run(kSeed);
  const std::string seeded = Run(survey);
  ASSERT_OK(controls_.Save("s"));
  const int data_keys = DataKeys();
  for (const char* change : {
           "put 't', 'r2', 'g:q', 'v'",
           "incr 't', 'r', 'f:n'",
           "flush 't'; major_compact 't'",
           "truncate 't'",
           "disable 't'",
           "alter 't', 'h'; alter 't', 'delete' => 'g'",
           "disable 'n:other'; drop 'n:other'; drop_namespace 'n'; create 'u', 'f'",
           "delete_snapshot 'shot'; snapshot 't', 'shot'",
           "INSERT OVERWRITE TABLE d.plain PARTITION (p = 1) VALUES (8);",
           "DROP DATABASE d CASCADE; dfs -mkdir /extra;",
           "put 't', 'r2', 'g:q', 'v'; save_state 'x'; restore_state 'x'; delete_state 'x'",
           "reset_store",
       }) {
    Run(change);
    EXPECT_NE(RunScript(*db_, survey).value_or(""), seeded) << change;
    ASSERT_OK(controls_.Restore("s"));
    EXPECT_EQ(Run(survey), seeded) << change;
    EXPECT_EQ(DataKeys(), data_keys) << change;
  }
  Run("clone_snapshot 'shot', 'clone'");
  EXPECT_EQ(controls_.Dump("clone", {.timestamps = true}).value(), "r\tf:q\t1\tv\n");
  EXPECT_EQ(controls_.Dump("t", {.versions = 2}).value(), "r\tf:q\tnew\nr\tf:q\told\n");
}

TEST_F(ControlsTest, NothingIsLeftOnceTheStatesAreDeleted) {
  Run(kSeed);
  Run("save_state 'a'; save_state 'a'; save_state 'a/b'; reset_store");
  EXPECT_EQ(controls_.ListStates(), (std::vector<std::string>{"a", "a/b"}));
  Run("delete_state 'a'; restore_state 'a/b'; delete_state 'a/b'; reset_store");
  EXPECT_EQ(DataKeys(), 0);
  EXPECT_TRUE(db_->engine().metadata().List("").empty());
}

TEST_F(ControlsTest, RestoreReplacesOnlyWhatChanged) {
  Run(kSeed);
  ASSERT_OK(controls_.Save("s"));
  for (int round = 0; round < 2; ++round) {
    ASSERT_OK(TableCalled("t").Put(PutOf("x")));
    ResultScanner changed = TableCalled("t").GetScanner().value();
    ResultScanner unchanged = TableCalled("n:other").GetScanner().value();
    ASSERT_OK(controls_.Restore("s"));
    EXPECT_ERROR(changed.Next(), "replaced during the scan");
    EXPECT_EQ(unchanged.Next().value().row, "r");
  }
  const uint64_t writes = db_->engine().store().LastWriteOrder();
  ASSERT_OK(controls_.Restore("s"));
  EXPECT_EQ(db_->engine().store().LastWriteOrder(), writes);
}

TEST_F(ControlsTest, ASessionOutlivesItsDatabaseButItsTemporaryTablesDoNot) {
  Session session = db_->NewSession();
  ASSERT_OK(session.Execute("CREATE DATABASE d; USE d; CREATE TEMPORARY TABLE t AS SELECT 1 n"));
  ASSERT_OK(controls_.Reset());
  EXPECT_ERROR(session.Execute("SELECT * FROM t"), "Database does not exist: d");
  EXPECT_OK(
      session.Execute("CREATE DATABASE d; CREATE TEMPORARY TABLE t(n INT); SELECT * FROM d.t"));
}

TEST_F(ControlsTest, RestoreIsAtomicAmongWritersReadersAndDdl) {
  Run(kSeed);
  ASSERT_OK(controls_.Save("s"));
  const Table table = TableCalled("t");
  std::atomic<int> steps = 0;
  std::vector<std::jthread> clients;
  const auto repeat = [&](auto step) {
    clients.emplace_back([&steps, step](const std::stop_token& stop) {
      for (; !stop.stop_requested(); ++steps) step();
    });
  };
  repeat([&] { EXPECT_OK(table.Increment(Increment("n").Add("f", "n", 1).Add("g", "n", 1))); });
  repeat([&] {
    const Result counts = table.Get(Get("n")).value();
    EXPECT_EQ(counts.Value("f", "n"), counts.Value("g", "n"));
    EXPECT_EQ(table.Get(Get("r")).value().Value("f", "q"), "new");
  });
  repeat([&] {
    const auto rows = table.GetScanner().value().ReadAll();
    EXPECT_TRUE(!rows.ok() || (!rows->empty() && rows->back().row == "r"));
  });
  repeat([&] {
    RunScript(*db_, "create 'u', 'f'; put 'u', 'r', 'f:q', 1; truncate 'u'").IgnoreError();
  });
  for (int round = 0; round < 200 || steps < 200; ++round) ASSERT_OK(controls_.Restore("s"));
  clients.clear();
  ASSERT_OK(controls_.Restore("s"));
  EXPECT_EQ(controls_.Dump("t").value(), "r\tf:q\tnew\n");
  Run("delete_state 's'; reset_store");
  EXPECT_EQ(DataKeys(), 0);
}

TEST(ClockControlsTest, MovesAnotherClockAndIsPartOfAState) {
  const auto base = std::make_shared<ManualClock>(1000);
  const auto db = Database::OpenInMemory({.clock = base}).value();
  const TestControls controls = db->GetTestControls();
  const auto after_10_ms = [&] {
    base->Advance(10);
    return controls.NowMillis();
  };
  ASSERT_OK(controls.SetClock(100));
  EXPECT_EQ(after_10_ms(), 110);
  ASSERT_OK(controls.Save("behind"));
  controls.FreezeClock();
  ASSERT_OK(controls.AdvanceClock(5ms));
  EXPECT_EQ(after_10_ms(), 115);
  ASSERT_OK(controls.Save("frozen"));
  controls.ResumeClock();
  EXPECT_EQ(after_10_ms(), 125);
  ASSERT_OK(controls.Restore("frozen"));
  EXPECT_EQ(after_10_ms(), 115);
  ASSERT_OK(controls.Restore("behind"));
  EXPECT_EQ(after_10_ms(), 150);
  ASSERT_OK(controls.Reset());
  EXPECT_EQ(after_10_ms(), 1060);
}

TEST_F(ControlsTest, EachOperationMeetsItsOwnFaultAndChangesNothing) {
  Run("CREATE TABLE t(k STRING, v STRING) STORED BY "
      "'org.apache.hadoop.hive.hbase.HBaseStorageHandler' "
      "WITH SERDEPROPERTIES ('hbase.columns.mapping' = ':key,f:q'); put 't', 'r', 'f:q', 'v'");
  const std::pair<Operation, const char*> requests[] = {
      {Operation::kGet, "get 't', 'r'"},
      {Operation::kScan, "scan 't'"},
      {Operation::kScan, "SELECT * FROM t;"},
      {Operation::kPut, "put 't', 'r', 'f:q', 'w'"},
      {Operation::kPut, "INSERT INTO t VALUES ('a', 'b');"},
      {Operation::kDelete, "deleteall 't', 'r'"},
      {Operation::kIncrement, "incr 't', 'r', 'f:n'"},
      {Operation::kAppend, "append 't', 'r', 'f:q', 'w'"},
      {Operation::kAdmin, "disable 't'"},
  };
  for (const auto& [operation, script] : requests) {
    ASSERT_OK(controls_.Inject({operation, "elsewhere", {}, Exception::kAccessDenied}));
    ASSERT_OK(controls_.Inject({operation, "default:t", {}, Exception::kRegionTooBusy}));
    EXPECT_ERROR(RunScript(*db_, script), "RegionTooBusyException") << script;
    EXPECT_EQ(controls_.Dump("t").value(), "r\tf:q\tv\n");
  }
  ASSERT_OK(controls_.Inject({Operation::kCheckAndMutate, {}, "r", Exception::kIO}));
  const Mutation put[] = {PutOf("r")};
  EXPECT_OK(TableCalled("t").MutateRow(put));
  EXPECT_ERROR(TableCalled("t").CheckAndMutate(Condition::IfNotExists("r", "f", "n"), put),
               "IOException");
}

TEST_F(ControlsTest, AFaultTakesRowsOfABatchAfterSomeHavePassed) {
  Run("create 't', 'f'");
  ASSERT_OK(controls_.Inject({.exception = Exception::kIO, .times = 2, .after = 1}));
  const Mutation batch[] = {PutOf("a"), PutOf("b"), Increment("c").Add("f", "n", 1), PutOf("d")};
  std::string outcomes;
  for (const auto& outcome : TableCalled("t").Batch(batch)) outcomes += outcome.ok() ? '+' : '-';
  EXPECT_EQ(outcomes, "+--+");
  EXPECT_EQ(controls_.Dump("t").value(), "a\tf:q\tv\nd\tf:q\tv\n");
  EXPECT_TRUE(controls_.ListFaults().empty());
}

TEST_F(ControlsTest, ADelayedPutLandsWhenClearedButNotInTheNextTest) {
  Run("create 't', 'f'; save_state 's'");
  for (const bool restore : {true, false}) {
    controls_.RecordRequests();
    ASSERT_OK(controls_.Inject({.delay = 1h}));
    std::jthread client([&] { EXPECT_EQ(TableCalled("t").Put(PutOf("r")).ok(), !restore); });
    while (controls_.ListRequests().empty()) std::this_thread::yield();
    EXPECT_EQ(controls_.Dump("t").value(), "");
    Run(restore ? "restore_state 's'" : "clear_faults");
    client.join();
    EXPECT_EQ(controls_.Dump("t").value(), restore ? "" : "r\tf:q\tv\n");
  }
}

TEST_F(ControlsTest, OnlyTheLastRequestsAreKept) {
  Run("create 't', 'f'; get 't', 'unrecorded'; record_requests");
  for (int i = 1; i <= 10'002; ++i) ASSERT_OK(TableCalled("t").Exists(Get(absl::StrCat(i))));
  const std::vector<ReceivedRequest> requests = controls_.ListRequests();
  ASSERT_EQ(requests.size(), 10'000U);
  EXPECT_EQ(requests.front(), (ReceivedRequest{3, Operation::kGet, "t", "3"}));
  Run("record_requests false; get 't', 'r'");
  EXPECT_TRUE(controls_.ListRequests().empty());
}

}  // namespace
}  // namespace hivebase
