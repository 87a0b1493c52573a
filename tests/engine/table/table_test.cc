#include <thread>

#include "engine/catalog/catalog.h"
#include "engine/storage/cursor.h"
#include "engine/storage/keys.h"
#include "engine/table/whole_table.h"
#include "hivebase/errors.h"
#include "tests/engine/table/table_fixture.h"

namespace hivebase::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST_F(TableTest, PutsAreAllOrNothing) {
  const std::vector puts{Put("a").Add("f", "q", "1"), Put("b").Add("nope", "q", "2")};
  EXPECT_EQ(ExceptionOf(table_.Put(puts)), Exception::kNoSuchColumnFamily);
  EXPECT_THAT(Cells(), IsEmpty());
}

TEST_F(TableTest, BatchFailsEachMutationAlone) {
  const std::vector<Mutation> mutations{
      Put("a").Add("f", "q", "1"), Put("a").Add("f", "half", "x").Add("nope", "q", "2"),
      Append("a").Add("f", "q", "2"), Increment("a").Add("f", "q", 1), Put("b").Add("g", "q", "3")};
  const auto outcomes = table_.Batch(mutations);
  ASSERT_EQ(outcomes.size(), 5);
  EXPECT_ERROR(outcomes[1], "NoSuchColumnFamilyException");
  EXPECT_EQ(outcomes[2]->Value("f", "q"), "12");
  EXPECT_ERROR(outcomes[3], "Field is not a long, it's 2 bytes wide");
  EXPECT_THAT(Cells(), ElementsAre("a/f:q=12", "b/g:q=3"));
}

TEST_F(TableTest, CheckAndMutatePutsTheGivenValueOnTheLeft) {
  const std::vector<Mutation> put{Put("r").Add("f", "q", "5")};
  EXPECT_TRUE(table_.CheckAndMutate(Condition::IfNotExists("r", "f", "q"), put)->success);
  EXPECT_FALSE(table_.CheckAndMutate(Condition::IfNotExists("r", "f", "q"), put)->success);
  Condition less{
      .row = "r", .family = "f", .qualifier = "q", .op = CompareOperator::kLess, .value = "4"};
  EXPECT_TRUE(table_.CheckAndMutate(less, put)->success);
  less.value = "6";
  EXPECT_FALSE(table_.CheckAndMutate(less, put)->success);
  EXPECT_ERROR(table_.CheckAndMutate(Condition::IfNotExists("other", "f", "q"), put),
               "getRow must match");
}

TEST_F(TableTest, LimitsHoldOnBothSides) {
  EXPECT_OK(table_.Put(Put(std::string(32767, 'r')).Add("f", "q", "")));
  EXPECT_ERROR(table_.Put(Put(std::string(32768, 'r')).Add("f", "q", "")),
               "Row length 32768 is > 32767");
  const size_t largest_value = 10485760 - 24 - 3;
  EXPECT_OK(table_.Put(Put("r").Add("f", "q", std::string(largest_value, 'v'))));
  EXPECT_ERROR(table_.Put(Put("r").Add("f", "q", std::string(largest_value + 1, 'v'))),
               "exceeds limit of 10485760");
  EXPECT_EQ(table_.Get(Get("r"))->Value("f", "q")->size(), largest_value);
  EXPECT_ERROR(table_.Put(Put("r")), "No columns to insert");
}

TEST_F(TableTest, ScannerKeepsItsViewAndFailsOnceTheTableIsGone) {
  for (const char* row : {"a", "b", "c"}) ASSERT_OK(table_.Put(Put(row).Add("f", "q", "old")));
  ASSERT_OK_AND_ASSIGN(ResultScanner scanner, table_.GetScanner());
  ASSERT_OK(table_.Put(Put("a").Add("f", "q", "new")));
  Alter("VERSIONS", "2");
  EXPECT_EQ(scanner.Next()->Value("f", "q"), "old");
  ASSERT_OK(admin_.DisableTable("t"));
  ASSERT_OK(admin_.TruncateTable("t", false));
  EXPECT_ERROR(scanner.Next(), "emptied or replaced during the scan");
}

TEST_F(TableTest, LayoutChangesWithTheColumns) {
  ASSERT_OK(table_.Put(std::vector{Put("a").Add("f", "q", "1"), Put("b").Add("f", "q", "2"),
                                   Put("c").Add("g", "q", "3"), Put("d").Add("f", "q", "4"),
                                   Put("e").Add("f", "other", "5")}));
  ASSERT_OK_AND_ASSIGN(ResultScanner scanner, table_.GetScanner());
  std::vector<bool> same;
  uint64_t last = 0;
  while (const RowView* row = scanner.NextView())
    same.push_back(row->layout == std::exchange(last, row->layout));
  EXPECT_THAT(same, ElementsAre(false, true, false, false, false));
}

TEST_F(TableTest, HotCounterStaysSmall) {
  engine_->row_limits().surplus_versions = 20;
  for (int i = 0; i < 2000; ++i) ASSERT_OK(table_.IncrementColumnValue("r", "f", "n", 1));
  EXPECT_EQ(table_.IncrementColumnValue("r", "f", "n", 0).value(), 2000);
  Scan raw = Scan().ReadVersions(kAllVersions);
  raw.raw = true;
  EXPECT_THAT(Cells(raw).size(), testing::AllOf(testing::Ge(21), testing::Le(64)));
}

TEST_F(TableTest, DropsReclaimTheirCellsAndNoOthers) {
  // As many as wait for one deletion. The kept tables cut their ids into short and long ranges.
  constexpr int kDrops = 256;
  const auto is_kept = [](int i) { return i == 3 || i == 100; };
  std::vector<uint64_t> ids;
  for (int i = 0; i < kDrops + 2; ++i) {
    const std::string name = "t" + std::to_string(i);
    ASSERT_OK(admin_.CreateTable(TableDescriptor(name, {"f"})));
    ids.push_back(engine_->catalog().Lookup(name)->data[0]->id);
    ASSERT_OK(Table(*engine_, name).Put(Put("r").Add("f", "q", "v", 2).Add("f", "q", "older", 1)));
    if (is_kept(i)) continue;
    ASSERT_OK(admin_.DisableTable(name));
    ASSERT_OK(admin_.DeleteTable(name));
  }
  for (int i = 0; i < std::ssize(ids); ++i) {
    for (const char tag : engine::kDataTags) {
      engine::Cursor data(engine_->store(), nullptr, engine::DataPrefix(tag, ids[i]));
      data.SeekToFirst();
      EXPECT_EQ(data.valid(), is_kept(i)) << tag << i;
    }
  }
}

TEST_F(TableTest, RowsStayAtomicAndCountersExactAcrossThreads) {
  constexpr int kRounds = 300;
  const auto write = [&] {
    for (int i = 0; i < kRounds; ++i)
      EXPECT_OK(table_.Increment(Increment("r").Add("f", "n", 1).Add("g", "n", 1)));
  };
  {
    const std::jthread first(write);
    const std::jthread second(write);
    for (int i = 0; i < kRounds; ++i) {
      const Result row = table_.Get(Get("r")).value();
      EXPECT_EQ(row.Value("f", "n"), row.Value("g", "n"));
      if (i % 50 == 0) Alter("BLOCKSIZE", std::to_string(1024 + i));
    }
  }
  EXPECT_EQ(table_.Get(Get("r"))->Value("f", "n"), ToBytes(int64_t{2} * kRounds));
}

TEST_F(TableTest, SplitKeysCutALargeTableEvenly) {
  EXPECT_THAT(engine::SampleSplitKeys(*engine_, "t", 3).value(), IsEmpty());
  std::vector<Put> puts;
  for (uint16_t i = 0; i < 32768; ++i) puts.push_back(Put("row" + ToBytes(i)).Add("g", "q", ""));
  ASSERT_OK(table_.Put(puts));
  EXPECT_THAT(engine::SampleSplitKeys(*engine_, "t", 3).value(),
              ElementsAre("row" + ToBytes(uint16_t{8192}), "row" + ToBytes(uint16_t{16384}),
                          "row" + ToBytes(uint16_t{24576})));
}

}  // namespace
}  // namespace hivebase::test
