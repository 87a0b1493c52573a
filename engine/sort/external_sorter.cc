#include "engine/sort/external_sorter.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "engine/base/status_macros.h"
#include "engine/files/open_file.h"
#include "engine/sort/memory_run.h"
#include "engine/sort/spilled_run.h"

namespace hivebase::engine {

// One pass merges all the runs. Its buffers take a thousandth of the data at the default limit.
class ExternalSorter::State {
 public:
  explicit State(size_t memory_limit) : memory_limit_(memory_limit) {}

  absl::Status Add(const Entry& entry) {
    if (std::max(entry.key.size(), entry.value.size()) > std::numeric_limits<uint32_t>::max()) {
      return absl::OutOfRangeError("Cannot sort a key or value of over 4 GB");
    }
    const size_t size = entry.key.size() + entry.value.size();
    if (memory_.size() > 0 && memory_.memory() + size > memory_limit_) RETURN_IF_ERROR(Spill());
    memory_.Expect(std::min(memory_limit_, kDefaultMemoryLimit));
    memory_.Add(entry);
    return absl::OkStatus();
  }

  absl::StatusOr<const Entry*> Next() {
    if (!std::exchange(reading_, true)) {
      RETURN_IF_ERROR(StartReading());
    } else if (leader_ != nullptr) {
      RETURN_IF_ERROR(AdvanceLeader());
    }
    if (leader_ == nullptr && !heap_.empty()) {
      std::pop_heap(heap_.begin(), heap_.end(), ComesLater);
      leader_ = heap_.back();
      heap_.pop_back();
    }
    if (leader_ != nullptr) return &leader_->entry();
    if (next_in_memory_ == memory_.size()) return nullptr;
    current_ = memory_[next_in_memory_++];
    return &current_;
  }

  void Rewind() {
    reading_ = false;
    leader_ = nullptr;
    heap_.clear();
    next_in_memory_ = 0;
    for (SpilledRun& run : runs_) run.Rewind();
  }

  void Clear() {
    runs_.clear();
    Rewind();
    memory_.Clear();
    file_.reset();
    file_size_ = 0;
  }

 private:
  // Runs lie in the order of their writing, so their addresses keep the merge stable.
  static bool ComesLater(const SpilledRun* a, const SpilledRun* b) {
    const int order = a->entry().key.compare(b->entry().key);
    return order != 0 ? order > 0 : a > b;
  }

  absl::Status Spill() {
    if (!file_) {
      ASSIGN_OR_RETURN(OpenFile file, OpenFile::CreateUnnamed());
      file_.emplace(std::move(file));
    }
    memory_.Sort();
    const uint64_t start = file_size_;
    ByteBuffer buffer;
    for (size_t i = 0; i < memory_.size(); ++i) {
      AppendRecord(memory_[i], buffer);
      if (buffer.size() < kSpillBufferSize && i + 1 < memory_.size()) continue;
      RETURN_IF_ERROR(file_->Append(buffer.view()));
      file_size_ += buffer.size();
      buffer.Clear();
    }
    runs_.emplace_back(start, file_size_);
    memory_.Clear();
    return absl::OkStatus();
  }

  absl::Status StartReading() {
    if (runs_.empty()) {
      memory_.Sort();
      return absl::OkStatus();
    }
    if (memory_.size() > 0) RETURN_IF_ERROR(Spill());
    std::exchange(memory_, {});
    for (SpilledRun& run : runs_) {
      ASSIGN_OR_RETURN(const bool more, run.Advance(*file_));
      if (more) Enqueue(&run);
    }
    return absl::OkStatus();
  }

  // It stays out of the heap while it leads, so input that came in order costs one comparison.
  absl::Status AdvanceLeader() {
    ASSIGN_OR_RETURN(const bool more, leader_->Advance(*file_));
    if (more && (heap_.empty() || !ComesLater(leader_, heap_.front()))) return absl::OkStatus();
    if (more) Enqueue(leader_);
    leader_ = nullptr;
    return absl::OkStatus();
  }

  void Enqueue(SpilledRun* run) {
    heap_.push_back(run);
    std::push_heap(heap_.begin(), heap_.end(), ComesLater);
  }

  size_t memory_limit_;
  MemoryRun memory_;
  std::optional<OpenFile> file_;
  uint64_t file_size_ = 0;
  std::vector<SpilledRun> runs_;

  bool reading_ = false;
  SpilledRun* leader_ = nullptr;  // The run of the entry given last.
  std::vector<SpilledRun*> heap_;
  size_t next_in_memory_ = 0;
  Entry current_;
};

ExternalSorter::ExternalSorter(size_t memory_limit)
    : state_(std::make_unique<State>(memory_limit)) {}
ExternalSorter::ExternalSorter(ExternalSorter&&) noexcept = default;
ExternalSorter& ExternalSorter::operator=(ExternalSorter&&) noexcept = default;
ExternalSorter::~ExternalSorter() = default;

absl::Status ExternalSorter::Add(absl::string_view key, absl::string_view value) {
  return state_->Add({key, value});
}

absl::StatusOr<const ExternalSorter::Entry*> ExternalSorter::Next() { return state_->Next(); }

void ExternalSorter::Rewind() { state_->Rewind(); }
void ExternalSorter::Clear() { state_->Clear(); }

}  // namespace hivebase::engine
