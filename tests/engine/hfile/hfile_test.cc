// Real HBase wrote the files in data/, and listed the cells of the flushed ones in flushed.txt.

#include <zstd.h>

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_replace.h"
#include "engine/hfile/hfile_reader.h"
#include "engine/hfile/hfile_writer.h"
#include "hivebase/errors.h"
#include "tests/engine/files/files_fixture.h"
#include "tests/engine/hfile/cell_text.h"

namespace hivebase::test {
namespace {

using engine::HFileTrailer;
using engine::HFileWriter;

class BytesReader final : public engine::FileReader {
 public:
  explicit BytesReader(std::string bytes) : bytes_(std::move(bytes)) {}

  uint64_t size() const override { return bytes_.size(); }
  absl::StatusOr<std::string> Read(uint64_t offset, size_t length) const override {
    return bytes_.substr(offset, length);
  }

 private:
  std::string bytes_;
};

absl::Status ReadHFile(std::string bytes, std::string* lines = nullptr) {
  ASSIGN_OR_RETURN(const auto reader, engine::HFileReader::Open(
                                          std::make_unique<BytesReader>(std::move(bytes)), "name"));
  while (true) {
    ASSIGN_OR_RETURN(const CellView* cell, reader->Next());
    if (cell == nullptr) return absl::OkStatus();
    if (lines != nullptr) *lines += CellLine(*cell);
  }
}

std::string HFileLines(std::string bytes) {
  std::string lines;
  EXPECT_OK(ReadHFile(std::move(bytes), &lines));
  return lines;
}

class HFileTest : public FilesTest {
 protected:
  static engine::Path Data(const std::string& name) {
    return At("file://" HIVEBASE_SOURCE_DIR "/tests/engine/hfile/data/" + name);
  }

  std::string Fixture(const std::string& folder) const {
    return files_.ReadAll(Data(folder + "/hfile")).value();
  }

  absl::StatusOr<std::string> Write(const std::vector<CellView>& cells,
                                    engine::HFileOptions options = {}) const {
    ASSIGN_OR_RETURN(HFileWriter writer, HFileWriter::Create(files_, At("/f"), std::move(options)));
    for (const CellView& cell : cells) RETURN_IF_ERROR(writer.Append(cell));
    ASSIGN_OR_RETURN(const engine::Path path, writer.Finish(files_));
    return files_.ReadAll(path);
  }
};

TEST_F(HFileTest, ReadsEveryEncodingAndCodecThatHBaseWrote) {
  const std::string expected = files_.ReadAll(Data("flushed.txt")).value();
  const std::vector<engine::FileInfo> folders = files_.List(Data("flushed")).value();
  ASSERT_EQ(folders.size(), 25 + 3);
  for (const engine::FileInfo& folder : folders) {
    const std::string family = folder.path.Name();
    EXPECT_EQ(HFileLines(Fixture("flushed/" + family)),
              absl::StrReplaceAll(expected, {{"NONE-NONE", family}}));
  }
}

TEST_F(HFileTest, ReadsBlocksOfSeveralCodecChunks) {
  std::string value;
  while (value.size() < 600'000) value += "0123456789";
  for (const std::string codec : {"GZ", "SNAPPY", "LZ4", "ZSTD"}) {
    const CellView cell{"row", codec, "q", value, 1};
    EXPECT_TRUE(HFileLines(Fixture("large/" + codec)) == CellLine(cell)) << codec;
    EXPECT_TRUE(HFileLines(Write({cell}, {codec}).value()) == CellLine(cell)) << codec;
  }
}

TEST_F(HFileTest, ReadsTheBareFramesOfHadoopsNativeZstd) {
  std::string frame(100, '\0');
  frame.resize(ZSTD_compress(frame.data(), frame.size(), "payload", 7, 1));
  std::string payload(7, '\0');
  EXPECT_TRUE(engine::BlockCodec::FromName("zstd").value()->decompress(frame, payload));
  EXPECT_EQ(payload, "payload");
}

TEST_F(HFileTest, ReadsBackWhatItWrote) {
  const std::vector<CellView> cells = {{"a", "f", "", "", 9, CellType::kDeleteFamily},
                                       {"a", "f", "q", "ttl", 5, CellType::kPut, 1000},
                                       {"a", "f", "q", "equal key", 5},
                                       {"b", "f", "q", "", 0},
                                       {"\xFF", "f", "q", "last", 5}};
  std::string expected;
  for (const CellView& cell : cells) expected += CellLine(cell);
  for (const size_t block_size : {1, 1000}) {
    EXPECT_EQ(HFileLines(Write(cells, {"gz", block_size, block_size}).value()), expected);
  }
  EXPECT_EQ(HFileLines(Write({{"r", "f", "q", "v"}}, {.now_millis = 42}).value()),
            "r/f:q/42/Put [v]\n");
}

TEST_F(HFileTest, ReadsBackAFileThatTookSeveralBackgroundWrites) {
  constexpr int kRows = 350;
  const std::string filler(10'000, 'x');
  std::vector<std::string> rows;
  rows.reserve(kRows);
  std::vector<CellView> cells;
  std::string expected;
  for (int n = 0; n < kRows; ++n) {
    cells.push_back({rows.emplace_back(std::to_string(1000 + n)), "f", "q", filler, n});
    expected += CellLine(cells.back());
  }
  EXPECT_TRUE(HFileLines(Write(cells).value()) == expected);
}

TEST_F(HFileTest, WriterRefusesWhatHBaseCouldNotRead) {
  EXPECT_ERROR(Write({{"9", "f", "q"}, {"10", "f", "q"}}), "not lexically larger than previous");
  EXPECT_ERROR(Write({{std::string(32768, 'r'), "f", "q"}}), "Row length 32768");
  EXPECT_ERROR(Write({}), "at least one cell");
  EXPECT_ERROR(Write({}, {"LZO"}), "LZO are not supported");
  EXPECT_TRUE(files_.List(At("/f")).value().empty());
}

TEST_F(HFileTest, RefusesEveryCutAndEveryChangedBlockByte) {
  const std::string file = Write({{"a", "f", "q", "1"}, {"b", "f", "q", "2"}}, {"LZ4", 1}).value();
  const auto expect_refused = [](std::string bytes, size_t place) {
    const absl::Status status = ReadHFile(std::move(bytes));
    ASSERT_EQ(ExceptionOf(status), Exception::kCorruptHFile) << place << ": " << status;
    ASSERT_THAT(std::string(status.message()), testing::HasSubstr("name at offset "));
  };
  for (size_t size = 0; size < file.size(); ++size) expect_refused(file.substr(0, size), size);
  for (size_t place = 0; place < file.size() - HFileTrailer::kSize; ++place) {
    std::string changed = file;
    changed[place] ^= 0x41;
    expect_refused(changed, place);
    expect_refused(file.substr(0, place) + file.substr(place + 1), place);
  }
}

TEST_F(HFileTest, ChecksTheTrailerAgainstTheBlocks) {
  const std::string file = Write({{"a", "f", "q", "1"}}).value();
  const size_t end = file.size() - HFileTrailer::kSize;
  const auto read_with = [&](uint64_t HFileTrailer::* field, uint64_t value) {
    HFileTrailer trailer = HFileTrailer::Parse(file.substr(end)).value();
    trailer.*field = value;
    return ReadHFile(file.substr(0, end) + trailer.Encode());
  };
  EXPECT_ERROR(read_with(&HFileTrailer::cell_count, 2), "counts 2 cells, but the blocks hold 1");
  EXPECT_ERROR(read_with(&HFileTrailer::file_info_offset, ~0ULL), "points past");
  EXPECT_ERROR(read_with(&HFileTrailer::file_info_offset, 0), "does not point at the file info");
  EXPECT_ERROR(read_with(&HFileTrailer::codec_id, 0), "LZO are not supported");
  EXPECT_ERROR(read_with(&HFileTrailer::codec_id, 1), "does not decompress as GZ");
}

TEST_F(HFileTest, LimitsTheSizeOfADecompressedBlock) {
  std::string file = Fixture("flushed/unchecked");
  file.replace(12, 4, ToBytes<uint32_t>(engine::kMaxBlockSize + 1));
  EXPECT_ERROR(ReadHFile(file), "at offset 0: the block claims 268435457 bytes");
}

// Turning a block's checksum off lets damage through to the decoders and the codecs.
TEST_F(HFileTest, SurvivesDamageThatNoChecksumCatches) {
  constexpr size_t kChecksumTypePlace = 24;
  for (const char* family : {"NONE-NONE", "PREFIX-NONE", "DIFF-NONE", "FAST_DIFF-NONE", "one-block",
                             "ROW_INDEX_V1-NONE", "DIFF-LZ4", "PREFIX-SNAPPY", "NONE-ZSTD"}) {
    std::string file = Fixture(std::string("flushed/") + family);
    file[kChecksumTypePlace] = 0;
    ASSERT_OK(ReadHFile(file));
    int refused = 0;
    for (size_t place = engine::kBlockHeaderSize; place < 200; ++place) {
      std::string changed = file;
      changed[place] = place % 2 == 0 ? '\xFF' : '\x7F';
      refused += ReadHFile(changed).ok() ? 0 : 1;
    }
    EXPECT_GT(refused, 20) << family;
  }
}

TEST(KeyValueTest, HasHBasesLayout) {
  const CellView cell{"r", "f", "q", "v", 2, CellType::kPut, 3};
  std::string bytes;
  engine::AppendKeyValue(cell, bytes);
  std::string block(engine::CellBlockSize({&cell, 1}), ' ');
  engine::WriteCellBlock({&cell, 1}, block.data());
  EXPECT_EQ(block, std::string("\0\0\0\30", 4) + bytes);
  engine::AppendTags(cell, bytes);
  EXPECT_EQ(bytes, std::string("\0\0\0\17\0\0\0\1"
                               "\0\1r\1fq\0\0\0\0\0\0\0\2\4v"
                               "\0\13\0\11\10\0\0\0\0\0\0\0\3",
                               37));
  CellView parsed;
  ASSERT_OK(engine::ParseKeyValue(bytes, parsed));
  EXPECT_EQ(CellLine(parsed), "r/f:q/2/Put [v] ttl 3\n");
  for (size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_EQ(engine::ParseKeyValue(bytes.substr(0, size), parsed).ok(), size == 24) << size;
  }
  bytes[28] = 5;
  EXPECT_ERROR(engine::ParseKeyValue(bytes, parsed), "MOB references");
}

}  // namespace
}  // namespace hivebase::test
