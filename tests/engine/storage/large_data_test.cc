// What the store does only with many megabytes.

#include <array>
#include <chrono>
#include <future>
#include <span>
#include <string>
#include <thread>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/base/row_keys.h"
#include "engine/catalog/catalog.h"
#include "engine/storage/blob.h"
#include "engine/storage/ingestion.h"
#include "engine/storage/keys.h"
#include "engine/storage/readers.h"
#include "engine/storage/store.h"
#include "rocksdb/db.h"
#include "tests/engine/table/table_fixture.h"

namespace hivebase::test {
namespace {

using LargeDataTest = TableTest;

TEST_F(LargeDataTest, ABlobReadsBackAcrossItsLoggedAndIngestedParts) {
  std::string bytes;
  for (int n = 0; bytes.size() < 12'000'000; ++n) absl::StrAppend(&bytes, n, " ");
  engine::BlobWriter writer(engine_->store());
  ASSERT_OK(writer.Append(bytes));
  ASSERT_OK(writer.Finish());
  const engine::BlobReader reader(engine_->store(), writer.id());
  EXPECT_TRUE(reader.Read(0, bytes.size()).value() == bytes);
}

absl::Status IngestOneKey(engine::Store& store, const std::string& key) {
  engine::Ingestion ingestion(store);
  ingestion.Put(key, "v");
  return ingestion.Commit();
}

TEST_F(LargeDataTest, AnIngestionIsHiddenFromEarlierReadersOfItsData) {
  engine::Store& store = engine_->store();
  const uint64_t id = store.NewDataId().value();
  const std::string key = engine::SpacePrefix(id, engine::Space::kHeads) + "r";
  const engine::Snapshot before(store, {id + 1, id});
  ASSERT_OK(IngestOneKey(store, key));
  const engine::Snapshot after(store, {id});
  std::string value;
  EXPECT_FALSE(store.Get(&before, key, value).value());
  EXPECT_TRUE(store.Get(&after, key, value).value());
}

TEST_F(LargeDataTest, ReadersOfOtherDataLeaveAnIngestedFileNothingToRewrite) {
  engine::Store& store = engine_->store();
  const uint64_t id = store.NewDataId().value();
  const engine::Snapshot other(store, {id + 1});
  {
    const engine::Snapshot gone(store, {id});
  }
  ASSERT_OK(IngestOneKey(store, engine::SpacePrefix(id, engine::Space::kHeads) + "r"));
  std::vector<rocksdb::LiveFileMetaData> files;
  store.db().GetLiveFilesMetaData(&files);
  ASSERT_EQ(files.size(), 1);
  EXPECT_EQ(files[0].largest_seqno, 0);
}

TEST(ReadersTest, AReaderWaitsWhileItsDataIsExcluded) {
  const std::array<uint64_t, 2> ids{1, 2};
  engine::Readers readers;
  ASSERT_TRUE(readers.TryExclude(std::span(ids).last(1)));
  auto added = std::async(std::launch::async, [&] { readers.Add(ids); });
  EXPECT_EQ(added.wait_for(std::chrono::milliseconds(20)), std::future_status::timeout);
  readers.Readmit(std::span(ids).last(1));
  added.get();
  EXPECT_FALSE(readers.TryExclude(std::span(ids).first(1)));
  readers.Remove(ids);
  EXPECT_TRUE(readers.TryExclude(ids));
}

TEST_F(LargeDataTest, OverwrittenHeadsAreMergedOnceWritesPause) {
  constexpr size_t kRows = 1000;
  constexpr size_t kValueBytes = 3000;
  for (char pass = 'a'; pass <= 'f'; ++pass) {
    for (size_t n = 0; n < kRows; ++n)
      ASSERT_OK(table_.Put(Put(absl::StrCat(n)).Add("f", "q", std::string(kValueBytes, pass))));
  }
  const uint64_t id = engine_->catalog().Lookup("t")->data[0]->id;
  const auto head_bytes = [&] {
    const std::string heads = engine::SpacePrefix(id, engine::Space::kHeads);
    return engine_->store().ApproximateBytes(heads, engine::PrefixEnd(heads));
  };
  for (int tries = 0; tries < 6000 && head_bytes() > 2 * kRows * kValueBytes; ++tries)
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  EXPECT_LE(head_bytes(), 2 * kRows * kValueBytes);
  EXPECT_TRUE(table_.Get(Get("7"))->Value("f", "q") == std::string(kValueBytes, 'f'));
}

}  // namespace
}  // namespace hivebase::test
