// Lets tasks on an executor call into an object that may be gone by the time they run.
#pragma once

#include <functional>
#include <memory>

#include "tusk/executor.h"

namespace tusk::internal {

class TaskGate {
 public:
  // The executor must outlive the gate.
  TaskGate(Executor& executor, std::function<void()> work);
  TaskGate(const TaskGate&) = delete;
  TaskGate& operator=(const TaskGate&) = delete;
  ~TaskGate() { Close(); }

  // Has `work` called once. Returns false if the executor would not take the task.
  bool Post();
  // Waits for the calls under way. Tasks that start later do nothing.
  void Close();

 private:
  struct Shared;

  Executor& executor_;
  std::shared_ptr<Shared> shared_;
};

}  // namespace tusk::internal
