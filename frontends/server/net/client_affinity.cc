#include "frontends/server/net/client_affinity.h"

#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdint>

namespace hivebase::server {
namespace {

// The first version of sched_attr in sched_setattr(2), which glibc declares only from 2.41 on.
struct SchedulingAttributes {
  uint32_t size;
  uint32_t policy;
  uint64_t flags;
  int32_t nice;
  uint32_t priority;
  uint64_t runtime_nanos;
  uint64_t deadline_nanos;
  uint64_t period_nanos;
};

// From Linux 6.12 on, a waking thread with a shorter slice goes ahead of the running one. It gets
// no more of the core for that. Zero is the default slice.
void SetTimeSlice(std::chrono::nanoseconds slice) {
  SchedulingAttributes attributes{};
  if (syscall(SYS_sched_getattr, 0, &attributes, sizeof(attributes), 0) != 0) return;
  if (attributes.policy != SCHED_OTHER) return;
  attributes.runtime_nanos = slice.count();
  syscall(SYS_sched_setattr, 0, &attributes, 0);
}

}  // namespace

void ClientAffinity::BeginCall(bool quick, bool overlapped) {
  if (overlapped) calls_to_go_ = kStreakAfterOverlap;
  if (overlapped || !quick) return Release();
  if (--calls_to_go_ > 0) return;
  calls_to_go_ = kCallsBetweenLooks;
  // On loopback, a packet is received on the core that sends it.
  socklen_t size = sizeof(client_core_);
  getsockopt(socket_, SOL_SOCKET, SO_INCOMING_CPU, &client_core_, &size);
}

void ClientAffinity::BeforeWait() {
  if (client_core_ == own_core_ || client_core_ == kNoCore) return;
  const bool starting = own_core_ == kNoCore;
  if (starting && sched_getaffinity(0, sizeof(allowed_cores_), &allowed_cores_) != 0)
    return Release();
  if (!CPU_ISSET(client_core_, &allowed_cores_)) return Release();
  if (starting) SetTimeSlice(std::chrono::microseconds(500));
  own_core_ = client_core_;
  cpu_set_t core{};
  CPU_SET(own_core_, &core);
  sched_setaffinity(0, sizeof(core), &core);
}

void ClientAffinity::Release() {
  calls_to_go_ = std::max(calls_to_go_, kStreak);
  client_core_ = kNoCore;
  if (own_core_ == kNoCore) return;
  own_core_ = kNoCore;
  sched_setaffinity(0, sizeof(allowed_cores_), &allowed_cores_);
  SetTimeSlice({});
}

}  // namespace hivebase::server
