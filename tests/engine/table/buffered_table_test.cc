#include "engine/write/buffered_table.h"

#include "absl/strings/str_cat.h"
#include "tests/engine/table/table_fixture.h"

namespace hivebase::test {
namespace {

TEST_F(TableTest, BufferTakesAllOfACallOrNone) {
  engine::BufferedTable buffer(*engine_, "t");
  ASSERT_OK(buffer.Write({{{"b", "g", "q", "1"}, {"a", "f", "z", "2"}, {"a", "f", "q", "3"}}}, 1));
  EXPECT_ERROR(buffer.Write({{{"c", "f", "q", "4"}, {"c", "nope", "q", "5"}}}, 1),
               "NoSuchColumnFamily");
  EXPECT_THAT(Cells(), testing::IsEmpty());
  ASSERT_OK(buffer.Flush());
  EXPECT_THAT(Cells(), testing::ElementsAre("a/f:q=3", "a/f:z=2", "b/g:q=1"));
}

TEST_F(TableTest, BufferNeitherWritesNorCountsWhatItDiscards) {
  engine::BufferedTable buffer(*engine_, "t");
  ASSERT_OK(buffer.Write({{{"a", "f", "q", "1"}}}, 1));
  ASSERT_OK(buffer.Flush());
  ASSERT_OK(buffer.Write({{{"b", "f", "q", "2"}}}, 1));
  buffer.Discard();
  ASSERT_OK(buffer.Flush());
  EXPECT_EQ(buffer.rows_written(), 1);
  EXPECT_THAT(Cells(), testing::ElementsAre("a/f:q=1"));
}

TEST_F(TableTest, IngestedRowsTakeTheirTurnAmongPuts) {
  // Each row comes twice, out of order, and all of them are enough to be ingested.
  constexpr int kRows = 3000;
  const std::string filler(1000, 'x');
  ASSERT_OK(table_.Put(Put("row7").Add("f", "q", "before", 5).Add("f", "old", "kept", 5)));
  engine::BufferedTable buffer(*engine_, "t");
  for (int i = 0; i < 2 * kRows; ++i) {
    const std::string row = absl::StrCat("row", i * 7 % kRows);
    const std::string value = i < kRows ? "first" : "second";
    ASSERT_OK(buffer.Write({{{row, "f", "q", value, 5}, {row, "g", "q", filler, 5}}}, 1));
  }
  ASSERT_OK(buffer.Flush());
  ASSERT_OK(table_.Put(Put("row8").Add("f", "q", "after", 5)));

  const std::vector<Result> rows = table_.GetScanner(Scan())->ReadAll().value();
  ASSERT_EQ(rows.size(), kRows);
  for (const Result& row : rows) {
    EXPECT_EQ(row.Value("f", "q"), row.row == "row8" ? "after" : "second") << row.row;
    EXPECT_EQ(row.Value("f", "old").has_value(), row.row == "row7") << row.row;
  }
}

TEST_F(TableTest, BufferWritesManyRowsInOrderAsSeveralCalls) {
  constexpr int kRows = 5000;
  const std::string filler(10'000, 'x');
  const auto key = [](int n) { return absl::StrCat(absl::Dec(n, absl::kZeroPad6)); };
  ASSERT_OK(table_.Put(Put(key(3)).Add("f", "old", "kept", 5)));
  engine::BufferedTable buffer(*engine_, "t");
  for (int n = 0; n < kRows; ++n) {
    const std::string row = key(n);
    ASSERT_OK(buffer.Write({{{row, "f", "a", row}, {row, "f", "b", filler}}}, 1));
  }
  ASSERT_OK(buffer.Flush());
  EXPECT_EQ(buffer.rows_written(), kRows);

  const std::vector<Result> rows = table_.GetScanner(Scan())->ReadAll().value();
  ASSERT_EQ(rows.size(), kRows);
  for (int n = 0; n < kRows; ++n) {
    EXPECT_EQ(rows[n].Value("f", "a"), key(n));
    EXPECT_TRUE(rows[n].Value("f", "b") == filler) << n;
    EXPECT_EQ(rows[n].cells.size(), n == 3 ? 3 : 2) << n;
    EXPECT_LE(rows[n].cells[0].timestamp, engine_->clock().NowMillis()) << n;
  }
}

TEST_F(TableTest, BufferKeepsTheLastOfMoreRepeatsThanItsMemoryHolds) {
  constexpr int kWrites = 8000;
  const std::string filler(10'000, 'x');
  engine::BufferedTable buffer(*engine_, "t");
  for (int n = 0; n < kWrites; ++n) {
    const std::string row = n % 2 == 0 ? "b" : "a";
    const std::string number = absl::StrCat(n);
    const std::string column = n == 0 ? "once" : "n";
    ASSERT_OK(buffer.Write({{{row, "f", column, number}, {row, "g", "q", filler}}}, 1));
  }
  ASSERT_OK(buffer.Flush());
  Scan scan;
  scan.AddFamily("f");
  EXPECT_THAT(Cells(scan), testing::ElementsAre("a/f:n=7999", "b/f:n=7998", "b/f:once=0"));
}

TEST_F(TableTest, BufferWritesNothingAfterAFailedCall) {
  engine::BufferedTable buffer(*engine_, "t");
  ASSERT_OK(buffer.Write({{{"a", "f", "q", "1"}}}, 1));
  ASSERT_OK(admin_.DisableTable("t"));
  EXPECT_ERROR(buffer.Flush(), "TableNotEnabled");
  ASSERT_OK(admin_.EnableTable("t"));
  EXPECT_ERROR(buffer.Write({{{"b", "f", "q", "2"}}}, 1), "TableNotEnabled");
  EXPECT_ERROR(buffer.Flush(), "TableNotEnabled");
  EXPECT_EQ(buffer.rows_written(), 0);
  EXPECT_THAT(Cells(), testing::IsEmpty());
}

}  // namespace
}  // namespace hivebase::test
