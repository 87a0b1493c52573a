#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <map>

#include "engine/catalog/transaction.h"
#include "engine/engine.h"
#include "engine/storage/blob.h"
#include "gmock/gmock.h"
#include "hivebase/admin.h"
#include "hivebase/table.h"
#include "tests/support/status_matchers.h"
#include "tests/support/temporary_directory.h"

namespace hivebase::engine {
namespace {

using Contents = std::map<std::string, std::string>;

Contents ContentsOf(const std::string& folder) {
  Contents contents;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    std::ifstream file(entry.path());
    std::getline(file, contents[entry.path().filename()], '\0');
  }
  return contents;
}

class StoreTest : public testing::Test {
 protected:
  absl::StatusOr<std::unique_ptr<Engine>> Open() const {
    return Engine::Open(directory_.path(), {.lock_wait = std::chrono::milliseconds(0)});
  }

  test::TemporaryDirectory directory_;
};

TEST_F(StoreTest, KeepsCellsSchemaAndWhatWasFlushed) {
  TableDescriptor descriptor("ns:t", {"f"});
  descriptor.families[0].attributes["COMPRESSION"] = "GZ";
  {
    ASSERT_OK_AND_ASSIGN(const auto engine, Open());
    EXPECT_TRUE(engine->created());
    const Admin admin(*engine);
    ASSERT_OK(admin.CreateNamespace({"ns"}));
    ASSERT_OK(admin.CreateTable(descriptor, {"m"}));
    const Table table(*engine, "ns:t");
    ASSERT_OK(table.Put(Put("r").Add("f", "q", "flushed", 1)));
    ASSERT_OK(admin.Flush("ns:t"));
    ASSERT_OK(table.Put(Put("r").Add("f", "q", "surplus", 2).Add("f", "q", "newest", 3)));
  }
  ASSERT_OK_AND_ASSIGN(const auto engine, Open());
  EXPECT_FALSE(engine->created());
  const Admin admin(*engine);
  EXPECT_EQ(admin.GetDescriptor("ns:t")->families, descriptor.families);
  EXPECT_EQ(admin.GetRegions("ns:t")->at(1).start_key, "m");
  const Table table(*engine, "ns:t");
  ASSERT_OK(admin.Flush("ns:t"));
  EXPECT_EQ(table.Get(Get("r").SetTimeRange(0, 3))->Value("f", "q"), "flushed");
  ASSERT_OK(table.Put(Put("r").Add("f", "q", "later write", 3)));
  EXPECT_EQ(table.Get(Get("r"))->Value("f", "q"), "later write");
}

TEST_F(StoreTest, RefusesWhatIsNotItsOwnUntouched) {
  const std::pair<Contents, std::string> kRefusals[] = {
      {{{"notes.txt", "mine"}}, "not a Hivebase store"},
      {{{"HIVEBASE", "my notes on it"}}, "not a Hivebase store"},
      {{{"HIVEBASE", "\nmy notes, after a blank line"}}, "not a Hivebase store"},
      {{{"HIVEBASE", ""}, {"notes.txt", "mine"}}, "not a Hivebase store"},
      {{{"HIVEBASE", "Hivebase store, format 0\n"}}, "not a Hivebase store"},
      {{{"HIVEBASE", "Hivebase store, format 3\n"}, {"HOLDER", "1\n"}}, "has format 3"},
  };
  for (const auto& [contents, phrase] : kRefusals) {
    const test::TemporaryDirectory folder;
    for (const auto& [name, text] : contents) std::ofstream(folder.path() + "/" + name) << text;
    EXPECT_ERROR(Engine::Open(folder.path(), {}), phrase);
    EXPECT_EQ(ContentsOf(folder.path()), contents);
  }
}

TEST_F(StoreTest, FinishesAStoreWhoseMakerWasKilled) {
  for (const char* marker : {"", "Hivebase store, format 1\n", "Hivebase store, format 2\n"}) {
    const test::TemporaryDirectory folder;
    std::ofstream(folder.path() + "/HIVEBASE") << marker;
    EXPECT_OK(Engine::Open(folder.path(), {}));
    EXPECT_OK(Engine::Open(folder.path(), {}));
  }
}

TEST_F(StoreTest, SaysWhoHoldsTheDirectory) {
  ASSERT_OK_AND_ASSIGN(const auto first, Open());
  EXPECT_ERROR(Open(), "in use by process " + std::to_string(getpid()));
}

TEST_F(StoreTest, TransactionWithoutCommitLeavesNothing) {
  ASSERT_OK_AND_ASSIGN(const auto engine, Open());
  {
    Transaction transaction(*engine);
    transaction.Put("hive/x", "y");
    ASSERT_OK(transaction.CreateTable(TableDescriptor("t", {"f"})));
    EXPECT_EQ(transaction.List("hive/").size(), 1);
  }
  EXPECT_FALSE(Admin(*engine).TableExists("t"));
  EXPECT_EQ(engine->metadata().Get("hive/x"), std::nullopt);
}

TEST_F(StoreTest, BlobLastsOnlyIfKept) {
  const std::string text = std::string(65535, 'a') + "bcd";
  for (const bool keep : {true, false}) {
    uint64_t id = 0;
    {
      ASSERT_OK_AND_ASSIGN(const auto engine, Open());
      BlobWriter writer(engine->store());
      ASSERT_OK(writer.Append(text));
      ASSERT_OK(writer.Finish());
      id = writer.id();
      Transaction transaction(*engine);
      if (keep) transaction.KeepData(id);
      ASSERT_OK(transaction.Commit());
    }
    ASSERT_OK_AND_ASSIGN(const auto engine, Open());
    EXPECT_EQ(BlobReader(engine->store(), id).Read(65534, 4).value_or("gone"),
              keep ? "abcd" : "gone");
  }
}

}  // namespace
}  // namespace hivebase::engine
