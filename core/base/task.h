// Coroutines that let a search of several stages pause anywhere and still read top to bottom.
#pragma once

#include <coroutine>
#include <exception>
#include <utility>

#include "core/base/budget.h"

namespace tusk::internal {

// A stage that starts when it is awaited. Destroying it destroys the stages that it awaits.
template <class T>
class [[nodiscard]] Task {
 public:
  // NOLINTBEGIN(readability-identifier-naming,readability-convert-member-functions-to-static)
  struct promise_type {
    struct ResumeCaller : std::suspend_always {
      std::coroutine_handle<> await_suspend(std::coroutine_handle<promise_type> self) noexcept {
        const promise_type& promise = self.promise();
        return promise.paused_once ? promise.caller : std::noop_coroutine();
      }
    };

    Task get_return_object() { return Task(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() noexcept { return {}; }
    ResumeCaller final_suspend() noexcept { return {}; }
    void return_value(T result) { value = std::move(result); }
    void unhandled_exception() { failure = std::current_exception(); }

    std::coroutine_handle<> caller;
    bool paused_once = false;
    T value{};
    std::exception_ptr failure;
  };

  // Runs the stage as a plain call, so the stack cannot grow with the number of stages awaited.
  bool await_ready() {
    handle_.resume();
    return handle_.done();
  }
  void await_suspend(std::coroutine_handle<> caller) {
    handle_.promise().caller = caller;
    handle_.promise().paused_once = true;
  }
  T await_resume() {
    if (handle_.promise().failure) std::rethrow_exception(handle_.promise().failure);
    return std::move(handle_.promise().value);
  }
  // NOLINTEND(readability-identifier-naming,readability-convert-member-functions-to-static)

  Task() = default;
  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  Task& operator=(Task&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Task() {
    if (handle_) handle_.destroy();
  }

 private:
  friend class Pacer;
  using Handle = std::coroutine_handle<promise_type>;

  explicit Task(Handle handle) : handle_(handle) {}

  Handle handle_;
};

// Runs a task one time box at a time. Its stages spend `budget()`, and `co_await Pause()` when
// that has run out.
class Pacer {
 public:
  struct Pausing : std::suspend_always {
    Pacer* pacer;
    // NOLINTNEXTLINE(readability-identifier-naming)
    void await_suspend(std::coroutine_handle<> stage) const { pacer->paused_ = stage; }
  };

  // Returns true once the task has ended; `await_resume()` then gives its result, or throws.
  template <class T>
  bool Run(Task<T>& task, Budget& budget) {
    budget_ = &budget;
    const std::coroutine_handle<> stage = paused_ ? std::exchange(paused_, {}) : task.handle_;
    stage.resume();
    return task.handle_.done();
  }

  // Before running another task.
  void Reset() { paused_ = {}; }

  Budget& budget() const { return *budget_; }
  Pausing Pause() { return {{}, this}; }

 private:
  Budget* budget_ = nullptr;
  std::coroutine_handle<> paused_;
};

}  // namespace tusk::internal
