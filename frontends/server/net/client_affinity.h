#pragma once

#include <sched.h>

namespace hivebase::server {

// Waking an idle core costs more than a get or a put, and a call wakes two. So while a client on
// this machine makes such calls one at a time, this keeps the serving thread on the client's core.
// It is for that thread alone, and does nothing that the system refuses.
class ClientAffinity {
 public:
  // Quick calls in a row that start the following.
  static constexpr int kStreak = 32;
  // Threads that share a connection need a second core, though few of their calls overlap.
  static constexpr int kStreakAfterOverlap = 4096;
  // Asking where the client runs costs a twentieth of a get, and it seldom moves.
  static constexpr int kCallsBetweenLooks = 8;

  explicit ClientAffinity(int socket) : socket_(socket) {}

  // Any call that is not `quick` gets all cores back, as do the threads that it starts.
  void BeginCall(bool quick, bool overlapped = false);
  // Moves the thread, if the client has moved. Any sooner, it would drive the client away again.
  void BeforeWait();

 private:
  static constexpr int kNoCore = -1;

  void Release();

  const int socket_;
  int calls_to_go_ = kStreak;
  int client_core_ = kNoCore;
  int own_core_ = kNoCore;
  cpu_set_t allowed_cores_{};
};

}  // namespace hivebase::server
