// The frame of the `tusk` command. It keeps the option parser, which is slow to compile, to one
// file.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "tools/common/numbers.h"
#include "tusk/config.h"
#include "tusk/result.h"

namespace CLI {
class App;
}

namespace tusk::tools {

// What every subcommand is given: the result of --config and --set, and where it came from.
struct Settings {
  Config config{};
  std::string file{};                    // Empty if there was no --config.
  std::vector<std::string> overrides{};  // Each "section.key=value".
  std::optional<Config> stored{};        // What a saved game or map holds. `file` replaces it.
};

// Reads the file, or else takes what was stored, then applies the overrides.
Result<Config> ReadConfig(const Settings& settings);

// Prints a line for people on standard error.
void Note(const std::string& message);

// The program, or one of its subcommands.
class Command {
 public:
  // Where a value goes. A bool is a flag, and a vector an option that may be repeated. What is not
  // given is left as it is.
  using Target = std::variant<bool*, int*, std::uint64_t*, double*, std::optional<double>*,
                              std::optional<Coordinates>*, std::string*,
                              std::optional<std::string>*, std::vector<std::string>*>;
  // An error is bad input: it is printed, and the program exits with 2.
  using Action = std::function<Result<>(const Settings&)>;

  Command(const std::string& name, const std::string& about, const std::string& version);

  Command Subcommand(const std::string& name, const std::string& about);

  // `spec` is as in a usage line: "--radius R", "--json", or "MAP" for a positional argument.
  void Option(const std::string& spec, Target target, const std::string& help);
  void Required(const std::string& spec, Target target, const std::string& help);
  // Text for the end of --help.
  void Example(const std::string& text);

  // Call it last. It adds --config and --set. Targets must live as long as `action`, so keep them
  // in a shared_ptr that it captures.
  void OnRun(Action action);

  // Returns the exit code: 0 if the action ran, 2 for bad input, and 1 for any other failure.
  int Run(int argc, char** argv);

 private:
  struct Program;

  Command(std::shared_ptr<Program> program, CLI::App* app);

  std::shared_ptr<Program> program_;
  CLI::App* app_;
};

}  // namespace tusk::tools
