// Where a service's searches run. Services can share an executor, and a game can supply its own.
#pragma once

#include <functional>
#include <memory>

namespace tusk {

// Every call may come from any thread, a task's own included.
class Executor {
 public:
  virtual ~Executor() = default;

  // How many tasks can run at once. It may change; with 0, a service searches inside Tick.
  virtual int concurrency() const = 0;
  // Arranges for `task` to run, in any order, but not inside this call. A task lasts about one
  // time box and never throws. Once its service is gone, it may be run or dropped.
  virtual void Post(std::function<void()> task) = 0;
  // How many of the workers that were asked for could not be started.
  virtual int workers_not_started() const { return 0; }
};

// For both, 0 workers means the cores, less one for the game. If the system will not give that
// many threads, they go on with fewer. Neither can be used in the child of a fork.

// A oneTBB arena: what a service makes for itself when it is given no executor. Where tusk is
// built without oneTBB, this gives plain threads.
std::shared_ptr<Executor> MakeTbbExecutor(int workers = 0);
// Plain std::threads, which ThreadSanitizer understands.
std::shared_ptr<Executor> MakeThreadExecutor(int workers = 0);

}  // namespace tusk
