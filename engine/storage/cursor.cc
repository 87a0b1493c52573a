#include "engine/storage/cursor.h"

#include <bit>
#include <cstdint>
#include <utility>

#include "engine/base/row_keys.h"
#include "engine/storage/keys.h"
#include "engine/storage/read_failures.h"
#include "engine/storage/rocksdb_types.h"
#include "engine/storage/store.h"
#include "engine/storage/store_options.h"
#include "rocksdb/db.h"

namespace hivebase::engine {

namespace {

constexpr size_t kLongWalkBytes = size_t{256} << 10;

}  // namespace

// RocksDB keeps pointers to the bounds, so they must not move.
struct Cursor::State {
  void Open(bool fill_cache) {
    rocksdb::ReadOptions options;
    options.snapshot = snapshot == nullptr ? nullptr : snapshot->handle();
    options.iterate_lower_bound = &begin_slice;
    options.iterate_upper_bound = &end_slice;
    options.fill_cache = fill_cache;
    iterator.reset(store.db().NewIterator(options, store.ColumnFamilyOf(begin)));
  }

  rocksdb::Iterator& Moving() const {
    read_failed = false;
    return *iterator;
  }

  Store& store;
  const Snapshot* snapshot;
  std::string begin;
  std::string end;
  rocksdb::Slice begin_slice = begin;
  rocksdb::Slice end_slice = end;
  std::unique_ptr<rocksdb::Iterator> iterator;
  absl::Status failure;
};

Cursor::Cursor(Store& store, const Snapshot* snapshot, std::string begin, std::string end)
    : state_(new State{store, snapshot, std::move(begin), std::move(end)}) {
  state_->Open(/*fill_cache=*/true);
}

Cursor::Cursor(Store& store, const Snapshot* snapshot, const std::string& prefix)
    : Cursor(store, snapshot, prefix, PrefixEnd(prefix)) {}

Cursor::Cursor(Cursor&&) noexcept = default;
Cursor& Cursor::operator=(Cursor&&) noexcept = default;
Cursor::~Cursor() = default;

void Cursor::SeekToFirst() {
  state_->Moving().SeekToFirst();
  Load();
}

void Cursor::SeekToLast() {
  state_->Moving().SeekToLast();
  Load();
}

void Cursor::SeekAtOrAfter(absl::string_view key) {
  state_->Moving().Seek(ToSlice(key));
  Load();
}

void Cursor::SeekAtOrBefore(absl::string_view key) {
  state_->Moving().SeekForPrev(ToSlice(key));
  Load();
}

void Cursor::Next() {
  const size_t before = std::exchange(bytes_walked_, bytes_walked_ + key_.size() + value_.size());
  state_->Moving().Next();
  Load();
  if (before < kLongWalkBytes && bytes_walked_ >= kLongWalkBytes && valid_) [[unlikely]]
    SpareTheCache();
}

// A walk through more than the cache holds would evict everything, and gain nothing by it.
void Cursor::SpareTheCache() {
  const std::string space(key_.substr(0, kSpacePrefixBytes));
  if (state_->store.ApproximateBytes(space, PrefixEnd(space)) < kBlockCacheBytes / 8 * 7) return;
  const std::string here(key_);
  state_->Open(/*fill_cache=*/false);
  SeekAtOrAfter(here);
}

void Cursor::Previous() {
  state_->Moving().Prev();
  Load();
}

absl::Status Cursor::status() const {
  return state_->failure.ok() ? FromRocksDb(state_->iterator->status()) : state_->failure;
}

void Cursor::Load() {
  const rocksdb::Iterator& iterator = *state_->iterator;
  if (read_failed) [[unlikely]]
    state_->failure = FromRocksDb(LastReadFailure());
  valid_ = state_->failure.ok() && iterator.Valid();
  if (!valid_) return;
  key_ = ToView(iterator.key());
  value_ = ToView(iterator.value());
  // A walk mostly goes on in the same block, which is rarely in the processor's cache.
  constexpr uintptr_t kBytesAhead = 768;
  const uintptr_t ahead = reinterpret_cast<uintptr_t>(value_.data()) + kBytesAhead;
  __builtin_prefetch(std::bit_cast<const void*>(ahead));
  __builtin_prefetch(std::bit_cast<const void*>(ahead + 64));
}

}  // namespace hivebase::engine
