#include "engine/sort/external_sorter.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/numeric/int128.h"
#include "boost/endian/conversion.hpp"
#include "boost/sort/pdqsort/pdqsort.hpp"
#include "engine/base/status_macros.h"
#include "engine/files/open_file.h"

namespace hivebase::engine {
// Named, because State has external linkage and holds these types.
inline namespace sorter_parts {

using SortEntry = ExternalSorter::Entry;

// A record, in memory and in a spill, is this header, the key and the value.
struct RecordHeader {
  static RecordHeader At(const char* record) {
    RecordHeader header{};
    std::memcpy(&header, record, sizeof header);
    return header;
  }

  size_t record_size() const { return sizeof(RecordHeader) + key_size + value_size; }

  uint32_t key_size;
  uint32_t value_size;
};

constexpr size_t kSpillBufferSize = size_t{64} << 10;

SortEntry EntryAt(const char* record) {
  const RecordHeader header = RecordHeader::At(record);
  const char* key = record + sizeof header;
  return {{key, header.key_size}, {key + header.key_size, header.value_size}};
}

void AppendRecord(const SortEntry& entry, std::string& out) {
  const RecordHeader header{static_cast<uint32_t>(entry.key.size()),
                            static_cast<uint32_t>(entry.value.size())};
  out.append(reinterpret_cast<const char*>(&header), sizeof header)
      .append(entry.key.data(), entry.key.size())
      .append(entry.value.data(), entry.value.size());
}

// The entries that have not been spilled.
class MemoryRun {
 public:
  size_t memory() const { return records_.size() + slots_.size() * sizeof(Slot); }
  size_t size() const { return slots_.size(); }

  // For reading in order: it fetches a later entry from memory meanwhile.
  SortEntry operator[](size_t index) const {
    constexpr size_t kAhead = 8;
    if (index + kAhead < size()) __builtin_prefetch(&records_[slots_[index + kAhead].offset]);
    return EntryAt(&records_[slots_[index].offset]);
  }

  // A large run takes all that it may need at once, so that it is not copied as it grows.
  void Expect(size_t most_bytes) {
    constexpr size_t kLargeBytes = size_t{1} << 20;
    if (records_.size() > kLargeBytes && records_.capacity() < most_bytes)
      records_.reserve(most_bytes);
  }

  void Add(const SortEntry& entry) {
    in_order_ = in_order_ && (slots_.empty() || (*this)[size() - 1].key <= entry.key);
    slots_.emplace_back().offset = records_.size();
    AppendRecord(entry, records_);
  }

  // Sorts by the keys' first pieces, then each stretch that ties by the next pieces, and so on. So
  // no comparison looks outside the slots, however long the keys' common prefix is.
  void Sort() {
    if (std::exchange(in_order_, true)) return;
    std::vector<Stretch> unsorted{{slots_, 0}};
    while (!unsorted.empty()) {
      const Stretch stretch = unsorted.back();
      unsorted.pop_back();
      SortByPiece(stretch);
      for (auto tie = stretch.slots.begin(); tie != stretch.slots.end();) {
        const uint64_t piece = tie->piece;
        const auto end = std::find_if(tie, stretch.slots.end(),
                                      [piece](const Slot& slot) { return slot.piece != piece; });
        const bool keys_go_on = (piece & 0xFF) > kPieceBytes;
        if (keys_go_on && end - tie > 1)
          unsorted.push_back({{tie, end}, stretch.depth + kPieceBytes});
        tie = end;
      }
    }
  }

  void Clear() {
    records_.clear();
    slots_.clear();
    in_order_ = true;
  }

 private:
  static constexpr size_t kPieceBytes = 7;

  struct Slot {
    uint64_t piece;
    size_t offset;
  };
  // Slots whose keys agree in their first `depth` bytes, in the order they were added.
  struct Stretch {
    std::span<Slot> slots;
    size_t depth;
  };

  // The first bytes of `rest`, and then its length, or one more than fits if it is longer.
  static uint64_t PieceOf(absl::string_view rest) {
    std::array<unsigned char, kPieceBytes + 1> bytes{};
    std::copy_n(rest.begin(), std::min(rest.size(), kPieceBytes), bytes.begin());
    return boost::endian::load_big_u64(bytes.data()) | std::min(rest.size(), kPieceBytes + 1);
  }

  void SortByPiece(const Stretch& stretch) const {
    for (Slot& slot : stretch.slots) {
      slot.piece = PieceOf(EntryAt(&records_[slot.offset]).key.substr(stretch.depth));
    }
    boost::sort::pdqsort_branchless(
        stretch.slots.begin(), stretch.slots.end(), [](const Slot& a, const Slot& b) {
          return absl::MakeUint128(a.piece, a.offset) < absl::MakeUint128(b.piece, b.offset);
        });
  }

  std::string records_;
  std::vector<Slot> slots_;
  bool in_order_ = true;
};

// Reads one sorted stretch of the spill file.
class SpilledRun {
 public:
  SpilledRun(uint64_t start, uint64_t end) : start_(start), offset_(start), end_(end) {}

  void Rewind() { *this = {start_, end_}; }

  const SortEntry& entry() const { return entry_; }

  // Returns false at the end.
  absl::StatusOr<bool> Advance(const OpenFile& file) {
    if (position_ == buffer_.size() && offset_ == end_) return false;
    RETURN_IF_ERROR(Fill(file, sizeof(RecordHeader)));
    const size_t size = RecordHeader::At(&buffer_[position_]).record_size();
    RETURN_IF_ERROR(Fill(file, size));
    entry_ = EntryAt(&buffer_[position_]);
    position_ += size;
    return true;
  }

 private:
  absl::Status Fill(const OpenFile& file, size_t needed) {
    if (buffer_.size() - position_ >= needed) return absl::OkStatus();
    buffer_.erase(0, std::exchange(position_, 0));
    const size_t length = std::min<uint64_t>(std::max(needed, kSpillBufferSize), end_ - offset_);
    RETURN_IF_ERROR(file.ReadAt(offset_, length, buffer_));
    offset_ += length;
    return buffer_.size() >= needed ? absl::OkStatus()
                                    : absl::DataLossError("A sort's temporary file was cut short");
  }

  uint64_t start_;
  uint64_t offset_;
  uint64_t end_;
  std::string buffer_;
  size_t position_ = 0;
  SortEntry entry_;
};

}  // namespace sorter_parts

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
    } else if (!heap_.empty()) {
      std::pop_heap(heap_.begin(), heap_.end(), ComesLater);
      SpilledRun* run = heap_.back();
      heap_.pop_back();
      RETURN_IF_ERROR(Enqueue(*run));
    }
    if (!heap_.empty()) return &heap_.front()->entry();
    if (next_in_memory_ == memory_.size()) return nullptr;
    current_ = memory_[next_in_memory_++];
    return &current_;
  }

  void Rewind() {
    reading_ = false;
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
    std::string buffer;
    for (size_t i = 0; i < memory_.size(); ++i) {
      AppendRecord(memory_[i], buffer);
      if (buffer.size() < kSpillBufferSize && i + 1 < memory_.size()) continue;
      RETURN_IF_ERROR(file_->Append(buffer));
      file_size_ += buffer.size();
      buffer.clear();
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
    for (SpilledRun& run : runs_) RETURN_IF_ERROR(Enqueue(run));
    return absl::OkStatus();
  }

  absl::Status Enqueue(SpilledRun& run) {
    ASSIGN_OR_RETURN(const bool more, run.Advance(*file_));
    if (more) {
      heap_.push_back(&run);
      std::push_heap(heap_.begin(), heap_.end(), ComesLater);
    }
    return absl::OkStatus();
  }

  size_t memory_limit_;
  MemoryRun memory_;
  std::optional<OpenFile> file_;
  uint64_t file_size_ = 0;
  std::vector<SpilledRun> runs_;

  bool reading_ = false;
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
