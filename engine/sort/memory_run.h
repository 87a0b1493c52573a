#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "absl/numeric/int128.h"
#include "boost/endian/conversion.hpp"
#include "boost/sort/pdqsort/pdqsort.hpp"
#include "engine/sort/sort_record.h"

namespace hivebase::engine {

// The entries that have not been spilled.
class MemoryRun {
 public:
  size_t memory() const { return records_.size() + slots_.size() * sizeof(Slot); }
  size_t size() const { return slots_.size(); }

  // For reading in order: it fetches a later entry from memory meanwhile.
  SortEntry operator[](size_t index) const {
    constexpr size_t kAhead = 8;
    if (index + kAhead < size()) __builtin_prefetch(RecordOf(slots_[index + kAhead]));
    return EntryAt(RecordOf(slots_[index]));
  }

  // A large run takes all that it may need at once, so that it is not copied as it grows.
  void Expect(size_t most_bytes) {
    constexpr size_t kLargeBytes = size_t{1} << 20;
    if (records_.size() > kLargeBytes && records_.capacity() < most_bytes)
      records_.Reserve(most_bytes);
  }

  void Add(const SortEntry& entry) {
    in_order_ = in_order_ && (slots_.empty() ||
                              CompareShort(EntryAt(RecordOf(slots_.back())).key, entry.key) <= 0);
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
    records_.Clear();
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

  const char* RecordOf(const Slot& slot) const { return records_.view().data() + slot.offset; }

  // The first bytes of `rest`, and then its length, or one more than fits if it is longer.
  static uint64_t PieceOf(absl::string_view rest) {
    std::array<unsigned char, kPieceBytes + 1> bytes{};
    std::copy_n(rest.begin(), std::min(rest.size(), kPieceBytes), bytes.begin());
    return boost::endian::load_big_u64(bytes.data()) | std::min(rest.size(), kPieceBytes + 1);
  }

  void SortByPiece(const Stretch& stretch) const {
    for (Slot& slot : stretch.slots) {
      slot.piece = PieceOf(EntryAt(RecordOf(slot)).key.substr(stretch.depth));
    }
    boost::sort::pdqsort_branchless(
        stretch.slots.begin(), stretch.slots.end(), [](const Slot& a, const Slot& b) {
          return absl::MakeUint128(a.piece, a.offset) < absl::MakeUint128(b.piece, b.offset);
        });
  }

  ByteBuffer records_;
  std::vector<Slot> slots_;
  bool in_order_ = true;
};

}  // namespace hivebase::engine
