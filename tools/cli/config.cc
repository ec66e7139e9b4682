// `tusk config`: prints the settings in force.
#include "tusk/config.h"

#include <iostream>

#include "tools/common/command.h"

namespace tusk::tools {

void AddConfigCommand(Command& tusk) {
  Command config = tusk.Subcommand("config", "Print every setting, with its meaning and default");
  config.Example("tusk config --set service.workers=2 > tusk.toml");
  config.OnRun([](const Settings& settings) {
    std::cout << ToToml(settings.config);
    return Result<>();
  });
}

}  // namespace tusk::tools
