// What the store does only with many megabytes.

#include <chrono>
#include <string>
#include <thread>

#include "absl/strings/str_cat.h"
#include "engine/catalog/catalog.h"
#include "engine/storage/blob.h"
#include "engine/storage/keys.h"
#include "engine/storage/store.h"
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

TEST_F(LargeDataTest, OverwrittenHeadsAreMergedOnceWritesPause) {
  constexpr size_t kRows = 1000;
  constexpr size_t kValueBytes = 3000;
  for (char pass = 'a'; pass <= 'f'; ++pass) {
    for (size_t n = 0; n < kRows; ++n)
      ASSERT_OK(table_.Put(Put(absl::StrCat(n)).Add("f", "q", std::string(kValueBytes, pass))));
  }
  const uint64_t id = engine_->catalog().Lookup("t")->data[0]->id;
  const auto head_bytes = [&] {
    return engine_->store().ApproximateBytes(engine::SpacePrefix(id, engine::Space::kHeads),
                                             engine::SpacePrefix(id, engine::Space::kLog));
  };
  for (int tries = 0; tries < 6000 && head_bytes() > 2 * kRows * kValueBytes; ++tries)
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  EXPECT_LE(head_bytes(), 2 * kRows * kValueBytes);
  EXPECT_TRUE(table_.Get(Get("7"))->Value("f", "q") == std::string(kValueBytes, 'f'));
}

}  // namespace
}  // namespace hivebase::test
