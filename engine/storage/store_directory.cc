#include "engine/storage/store_directory.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>
#include <thread>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "engine/base/status_macros.h"

namespace hivebase::engine {
namespace {

constexpr absl::string_view kMarkerText = "Hivebase store, format ";

std::string MarkerPath(const std::string& folder) { return folder + "/HIVEBASE"; }
std::string HolderPath(const std::string& folder) { return folder + "/HOLDER"; }

std::string FirstLine(const std::string& path) {
  std::ifstream file(path);
  std::string line;
  std::getline(file, line);
  return line;
}

// Without this, a power cut could keep RocksDB's files and lose the marker that says whose they
// are.
bool SyncFolder(const std::string& path) {
  const int folder = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (folder < 0) return false;
  // Some network and virtual file systems cannot sync a folder.
  const bool synced = fsync(folder) == 0 || errno == EINVAL;
  close(folder);
  return synced;
}

absl::Status CannotOpen(const std::string& path, std::error_code error) {
  return absl::FailedPreconditionError(
      absl::StrCat("cannot open the store at ", path, ": ", error.message()));
}

absl::Status NotAStore(const std::string& path) {
  return absl::FailedPreconditionError(absl::StrCat(
      path, " holds files that are not a Hivebase store; choose a new or empty directory"));
}

}  // namespace

absl::StatusOr<std::unique_ptr<StoreDirectory>> StoreDirectory::Acquire(
    const std::string& path, std::chrono::milliseconds wait) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error) return CannotOpen(path, error);
  // In this order, a store that another process is just making is never taken for foreign files.
  const bool empty = std::filesystem::is_empty(path, error);
  if (error) return CannotOpen(path, error);
  if (!empty && !std::filesystem::exists(MarkerPath(path), error)) return NotAStore(path);

  const int marker = open(MarkerPath(path).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (marker < 0) return CannotOpen(path, {errno, std::generic_category()});
  std::unique_ptr<StoreDirectory> directory(new StoreDirectory(path, marker));
  RETURN_IF_ERROR(directory->Lock(wait));
  RETURN_IF_ERROR(directory->CheckOrWriteFormat());
  // Truncating an existing file would make ext4 write it out at once.
  std::filesystem::remove(HolderPath(path), error);
  std::ofstream(HolderPath(path)) << getpid() << '\n';
  return directory;
}

StoreDirectory::~StoreDirectory() { close(marker_); }

absl::Status StoreDirectory::Lock(std::chrono::milliseconds wait) const {
  const auto deadline = std::chrono::steady_clock::now() + wait;
  while (flock(marker_, LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK) return CannotOpen(path_, {errno, std::generic_category()});
    if (std::chrono::steady_clock::now() >= deadline) {
      return absl::UnavailableError(absl::StrCat(
          "the store at ", path_, " is in use by process ", FirstLine(HolderPath(path_)),
          "; to share it, start `hivebase serve` on it first"));
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return absl::OkStatus();
}

absl::Status StoreDirectory::MarkCurrentFormat() {
  const std::string text = absl::StrCat(kMarkerText, kFormatVersion, "\n");
  if (pwrite(marker_, text.data(), text.size(), 0) < 0 || fsync(marker_) != 0 || !SyncFolder(path_))
    return CannotOpen(path_, {errno, std::generic_category()});
  format_version_ = kFormatVersion;
  return absl::OkStatus();
}

absl::Status StoreDirectory::CheckOrWriteFormat() {
  // A process that was killed while it made the store leaves an empty marker, and nothing else.
  if (std::error_code error; std::filesystem::is_empty(MarkerPath(path_), error)) {
    for (const auto& entry : std::filesystem::directory_iterator(path_, error)) {
      if (entry.path().filename() != "HIVEBASE") return NotAStore(path_);
    }
    created_ = true;
    return MarkCurrentFormat();
  }
  const std::string line = FirstLine(MarkerPath(path_));
  absl::string_view number = line;
  if (!absl::ConsumePrefix(&number, kMarkerText) || !absl::SimpleAtoi(number, &format_version_) ||
      format_version_ < 1) {
    return NotAStore(path_);
  }
  if (format_version_ > kFormatVersion) {
    return absl::FailedPreconditionError(
        absl::StrCat("the store at ", path_, " has format ", format_version_,
                     ", and this Hivebase reads up to format ", kFormatVersion,
                     "; open it with a newer release"));
  }
  return absl::OkStatus();
}

}  // namespace hivebase::engine
