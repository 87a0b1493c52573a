#include "engine/storage/settler.h"

#include <chrono>
#include <string>
#include <utility>

#include "engine/base/row_keys.h"
#include "engine/storage/keys.h"
#include "engine/storage/store.h"
#include "rocksdb/convenience.h"
#include "rocksdb/db.h"

namespace hivebase::engine {

Settler::~Settler() {
  if (!worker_.joinable()) return;
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_one();
  // Its compaction may be queued behind one of RocksDB's own, so both kinds must end.
  rocksdb::CancelAllBackgroundWork(&store_.db());
  store_.db().DisableManualCompaction();
  worker_.join();
}

void Settler::NoteSuperseded(uint64_t id, uint64_t head_bytes) {
  const std::lock_guard lock(mutex_);
  superseded_bytes_[id] += head_bytes;
  bytes_since_hint_[id] += head_bytes;
  has_news_ = true;
  if (!worker_.joinable()) worker_ = std::thread([this] { Work(); });
  wake_.notify_one();
}

uint64_t Settler::WriteProgress() const { return store_.LastWriteOrder() + steps_; }

void Settler::Work() {
  constexpr std::chrono::milliseconds kPause{200};
  std::unique_lock lock(mutex_);
  while (!stopping_) {
    wake_.wait(lock, [this] { return stopping_ || has_news_; });
    const uint64_t progress = WriteProgress();
    if (wake_.wait_for(lock, kPause, [this] { return stopping_; })) return;
    if (WriteProgress() != progress) {
      MergeWhereDue(bytes_since_hint_, &Store::SuggestCompaction, lock);
      continue;
    }
    has_news_ = false;
    bytes_since_hint_.clear();
    MergeWhereDue(superseded_bytes_, &Store::Compact, lock);
  }
}

void Settler::MergeWhereDue(BytesById& superseded, Merge merge,
                            std::unique_lock<std::mutex>& lock) {
  for (const auto& [id, bytes] : std::exchange(superseded, {})) {
    lock.unlock();
    const std::string begin = SpacePrefix(id, Space::kHeads);
    const std::string end = PrefixEnd(begin);
    // This bounds what is rewritten for each byte that a user writes.
    const bool due = 4 * bytes >= store_.ApproximateBytes(begin, end);
    if (due) (store_.*merge)(begin, end).IgnoreError();  // It changes no result.
    lock.lock();
    if (!due) superseded[id] += bytes;
  }
}

}  // namespace hivebase::engine
