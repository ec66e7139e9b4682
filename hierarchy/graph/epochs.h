// Epoch-based reclamation: frees what has been unlinked once no reader can still hold it.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <vector>

namespace tusk::internal {

// Not synchronised.
template <class T>
class Epochs {
 public:
  using Id = std::uint64_t;

  Id Enter() {
    ++epochs_.back().readers;
    return first_ + epochs_.size() - 1;
  }
  void Leave(Id epoch) {
    --epochs_[epoch - first_].readers;
    Collect();
  }
  // Readers that enter from now on must not be able to find it.
  void Retire(std::unique_ptr<T> item) { epochs_.back().retired.push_back(std::move(item)); }
  void Collect() {
    if (!epochs_.back().retired.empty()) epochs_.emplace_back();
    for (; epochs_.size() > 1 && epochs_.front().readers == 0; ++first_) epochs_.pop_front();
  }

 private:
  struct Epoch {
    std::size_t readers = 0;
    std::vector<std::unique_ptr<T>> retired;
  };

  std::deque<Epoch> epochs_{1};
  Id first_ = 0;
};

}  // namespace tusk::internal
