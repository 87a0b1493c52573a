#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <map>
#include <mutex>
#include <thread>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace hivebase::engine {

class Store;

// A scan steps over every copy of a head that RocksDB still has, and RocksDB compacts only to make
// room. So in a family that is much overwritten, this has it merge the heads in its files as they
// come, and all of them once writes pause. Thread-safe.
class Settler {
 public:
  // Writers gather this much before they tell of it.
  static constexpr uint64_t kLeastBytes = uint64_t{2} << 20;

  explicit Settler(Store& store) : store_(store) {}
  Settler(const Settler&) = delete;
  Settler& operator=(const Settler&) = delete;
  // Cancels all background work of the store, which must be closing.
  ~Settler();

  void NoteSuperseded(uint64_t id, uint64_t head_bytes);
  // Tells that a long write, which has yet to be committed, goes on.
  void NoteStep() { ++steps_; }

 private:
  using BytesById = std::map<uint64_t, uint64_t>;
  using Merge = absl::Status (Store::*)(absl::string_view begin, absl::string_view end);

  uint64_t WriteProgress() const;
  void Work();
  // Takes the families that it merges out of `superseded`.
  void MergeWhereDue(BytesById& superseded, Merge merge, std::unique_lock<std::mutex>& lock);

  Store& store_;
  std::atomic<uint64_t> steps_ = 0;
  std::mutex mutex_;
  std::condition_variable wake_;
  BytesById superseded_bytes_;
  BytesById bytes_since_hint_;
  bool has_news_ = false;
  bool stopping_ = false;
  std::thread worker_;  // Started at the first need.
};

}  // namespace hivebase::engine
