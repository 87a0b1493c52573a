// The only place where a query starts threads.

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <utility>

#include "engine/base/status_macros.h"
#include "mapping/context/statement_context.h"
#include "mapping/execution/batches.h"
#include "mapping/execution/stream.h"

namespace hivebase::hive {
namespace {

// A query that is over in this many steps would not repay a thread.
constexpr size_t kStepsBeforeThreads = 6;
// How far the reader of one split may run ahead of the consumer.
constexpr size_t kReadAheadBytes = size_t{8} << 20;
// It then rests until this much is left, so that it is not woken for every batch.
constexpr size_t kResumeBytes = kReadAheadBytes / 2;

class FailedStream : public Stream {
 public:
  explicit FailedStream(absl::Status error) : error_(std::move(error)) {}

  absl::StatusOr<std::optional<Batch>> Next() override { return error_; }

 private:
  absl::Status error_;
};

// Reads splits on worker threads, a few ahead of the one that is being consumed.
class ParallelStream : public GatheredStream {
 public:
  ParallelStream(std::span<StreamPtr> splits, size_t threads, const StatementContext& context)
      : context_(context), lanes_(splits.size()), window_(threads + 1) {
    for (size_t i = 0; i < splits.size(); ++i) lanes_[i].stream = std::move(splits[i]);
    for (size_t i = 0; i < threads; ++i) workers_.emplace_back([this] { Work(); });
  }

  ~ParallelStream() override { StopWorkers(); }

  absl::StatusOr<std::optional<Batch>> Next() override {
    std::unique_lock lock(mutex_);
    while (current_ < lanes_.size()) {
      Lane& lane = lanes_[current_];
      ready_.wait(lock, [&] { return lane.finished || !lane.batches.empty(); });
      if (!lane.batches.empty()) return Pop(lane);
      RETURN_IF_ERROR(lane.status);
      ++current_;
      room_.notify_all();
    }
    return std::nullopt;
  }

  Splits TakeRest() override {
    StopWorkers();
    Splits rest;
    for (; current_ < lanes_.size(); ++current_) {
      Lane& lane = lanes_[current_];
      std::vector<Batch> read;
      for (auto& [batch, bytes] : lane.batches) read.push_back(std::move(batch));
      if (!lane.status.ok()) lane.stream = std::make_unique<FailedStream>(lane.status);
      rest.push_back(StreamOf(std::move(read)));
      if (lane.stream) rest.back() = Concatenate(std::move(rest.back()), std::move(lane.stream));
    }
    return rest;
  }

 private:
  struct Lane {
    StreamPtr stream;  // Belongs to the worker that claimed the lane. Null once it has ended.
    std::deque<std::pair<Batch, size_t>> batches;
    size_t bytes = 0;
    bool finished = false;
    absl::Status status;
  };

  void StopWorkers() {
    {
      const std::lock_guard lock(mutex_);
      stopping_ = true;
    }
    room_.notify_all();
    for (std::thread& worker : std::exchange(workers_, {})) worker.join();
  }

  Batch Pop(Lane& lane) {
    auto [batch, bytes] = std::move(lane.batches.front());
    lane.batches.pop_front();
    lane.bytes -= bytes;
    if (lane.bytes <= kResumeBytes && lane.bytes + bytes > kResumeBytes) room_.notify_all();
    return std::move(batch);
  }

  void Work() {
    std::unique_lock lock(mutex_);
    while (true) {
      room_.wait(lock, [&] { return stopping_ || claimed_ < current_ + window_; });
      if (stopping_ || claimed_ == lanes_.size()) return;
      Lane& lane = lanes_[claimed_++];
      lock.unlock();
      absl::Status status = Fill(lane);
      lock.lock();
      lane.status = std::move(status);
      lane.finished = true;
      ready_.notify_one();
    }
  }

  absl::Status Fill(Lane& lane) {
    while (!stopping_) {
      RETURN_IF_ERROR(context_.CheckCancelled());
      ASSIGN_OR_RETURN(std::optional<Batch> batch, lane.stream->Next());
      if (!batch) {
        lane.stream.reset();
        break;
      }
      if (batch->rows == 0) continue;
      const size_t bytes = MemoryBytes(*batch);
      std::unique_lock lock(mutex_);
      lane.batches.emplace_back(*std::move(batch), bytes);
      lane.bytes += bytes;
      ready_.notify_one();
      if (lane.bytes < kReadAheadBytes) continue;
      room_.wait(lock, [&] { return stopping_ || lane.bytes <= kResumeBytes; });
    }
    return absl::OkStatus();
  }

  const StatementContext& context_;
  std::mutex mutex_;
  std::condition_variable ready_;
  std::condition_variable room_;
  std::vector<Lane> lanes_;
  const size_t window_;
  size_t current_ = 0;
  size_t claimed_ = 0;
  std::atomic<bool> stopping_ = false;
  std::vector<std::thread> workers_;
};

// Reads on the caller's thread at first.
class AdaptiveStream : public GatheredStream {
 public:
  AdaptiveStream(Splits splits, const StatementContext& context)
      : splits_(std::move(splits)), context_(context) {}

  absl::StatusOr<std::optional<Batch>> Next() override {
    if (++steps_ == kStepsBeforeThreads) StartThreads();
    if (parallel_ != nullptr) return parallel_->Next();
    while (current_ < splits_.size()) {
      ASSIGN_OR_RETURN(std::optional<Batch> batch, splits_[current_]->Next());
      if (batch) return batch;
      splits_[current_++].reset();
    }
    return std::nullopt;
  }

  Splits TakeRest() override {
    if (parallel_ != nullptr) return parallel_->TakeRest();
    splits_.erase(splits_.begin(), splits_.begin() + std::exchange(current_, 0));
    return std::exchange(splits_, {});
  }

 private:
  void StartThreads() {
    const std::span<StreamPtr> rest = std::span(splits_).subspan(current_);
    const size_t threads = context_.settings.threads();
    if (threads == 1) return;
    parallel_ = std::make_unique<ParallelStream>(rest, std::min(threads, rest.size()), context_);
  }

  Splits splits_;
  const StatementContext& context_;
  size_t current_ = 0;
  size_t steps_ = 0;
  std::unique_ptr<ParallelStream> parallel_;
};

}  // namespace

std::unique_ptr<GatheredStream> ReadAhead(Splits splits, const StatementContext& context) {
  return std::make_unique<AdaptiveStream>(std::move(splits), context);
}

StreamPtr Gather(Splits splits, const StatementContext& context) {
  if (splits.size() == 1) return std::move(splits[0]);
  return ReadAhead(std::move(splits), context);
}

}  // namespace hivebase::hive
