// The HFiles of one family, read as one stream.

#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "engine/files/file_system.h"
#include "engine/hfile/hfile_reader.h"
#include "hivebase/cell.h"

namespace hivebase::engine {

struct HFileSummary {
  // Returns nothing for a file with no cells. Its cells must be of `family`.
  static absl::StatusOr<std::optional<HFileSummary>> Read(const FileSystem& files,
                                                          const FileInfo& file,
                                                          absl::string_view family);

  FileInfo file;
  std::string first_row;
  std::string last_row;
  std::string compression;
  int64_t written_millis = 0;
  int64_t cell_count = 0;
};

// Opens each file only when the stream reaches its first row, so the files may be any number.
class HFileMerger {
 public:
  HFileMerger(const FileSystem& files, std::vector<HFileSummary> summaries);

  // A CellStream.
  absl::StatusOr<const CellView*> Next();

 private:
  struct Source {
    const HFileSummary* summary;
    std::unique_ptr<HFileReader> reader;
    const CellView* cell = nullptr;
  };

  static bool ComesLater(const Source& a, const Source& b);
  absl::StatusOr<const CellView*> Merge();
  // Reads the next cell of the source just past the heap, and puts it back in or drops it.
  absl::Status AdvanceLast();

  const FileSystem& files_;
  std::vector<HFileSummary> summaries_;  // By first row.
  size_t opened_ = 0;
  std::vector<Source> heap_;
  HFileReader* alone_ = nullptr;  // The only open file, if no other has rows among the rest of its.
};

}  // namespace hivebase::engine
