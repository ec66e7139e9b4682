// What every service offers, whatever it routes over.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>

#include "tusk/config.h"
#include "tusk/metrics.h"
#include "tusk/result.h"
#include "tusk/update.h"

namespace tusk {

namespace internal {
class DispatcherBase;
}

enum class RequestState : std::uint8_t {
  kClosed,     // Its final update has been handed out, or there never was such a ticket.
  kQueued,     // Not started.
  kSearching,  // In its first time box.
  kRefining,   // Its first time box has ended, and the search goes on.
  kFinished,   // The next Tick hands out its final update.
};

// These calls, const or not, belong to one thread at a time. Destroying a service drops its open
// requests, and waits for one time box at most.
class BasicService {
 public:
  // The request ends as kCancelled at the next Tick. False if it was closed already.
  bool Cancel(Ticket ticket);
  RequestState StateOf(Ticket ticket) const;
  // How many requests are still owed their final update.
  std::size_t open_requests() const;
  // How many times Tick has been called.
  std::uint64_t ticks() const;

  // Blocks until the workers have done all that they may before the next Tick. For tools, tests
  // and loading screens.
  void Wait();

  // Cancels the agent's requests and lifts its throttle. One that just stops asking is forgotten
  // soon anyway.
  void ForgetAgent(std::uint64_t agent);
  // Cancels every open request and drops all that was learned. In lockstep, the service then
  // answers as a new one with the same world would: call it where a game is saved or joined.
  void Reset();

  // New requests follow the new settings. If they are refused, the old ones stay in force.
  Result<> Reconfigure(const Config& config);
  Result<> Reload(const std::filesystem::path& config_file);
  // Valid until the settings next change.
  const Config& config() const;

  Metrics metrics() const;

 protected:
  explicit BasicService(std::unique_ptr<internal::DispatcherBase> dispatcher);
  BasicService(BasicService&&) noexcept;
  BasicService& operator=(BasicService&&) noexcept;
  ~BasicService();

  internal::DispatcherBase& dispatcher() const { return *dispatcher_; }

 private:
  std::unique_ptr<internal::DispatcherBase> dispatcher_;
};

}  // namespace tusk
