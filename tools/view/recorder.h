// Writes down what is done to a service, as a script for `tusk replay`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "tools/common/json_line.h"
#include "tools/view/frames.h"
#include "tusk/config.h"
#include "tusk/path.h"

namespace tusk::tools::view {

// The start of a script's line.
JsonLine Op(std::string_view name);

class Recorder {
 public:
  static constexpr int kTicksASecond = 60;

  explicit Recorder(const Frame& map) : frames_(map) {}

  void Write(const JsonLine& line);
  void Configure(const Config& config);
  // The script waits for the answer.
  void Request(const PathRequest& request);
  // One tick of a crowd.
  void Advance() { ++ticks_; }

  // `map` is the MAP argument that the script is to be played on.
  std::string Script(const std::string& map, bool has_agents);
  const Frames& frames() const { return frames_; }
  bool is_full() const { return lines_.size() >= kMaxBytes; }

 private:
  static constexpr std::size_t kMaxBytes = std::size_t{64} << 20U;

  void WriteTicks();

  Frames frames_;
  std::string lines_;
  std::string toml_;        // The config last written.
  std::int64_t ticks_ = 0;  // Since the last line.
  std::int64_t requests_ = 0;
};

}  // namespace tusk::tools::view
