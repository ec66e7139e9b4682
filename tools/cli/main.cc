#include "tools/common/command.h"

namespace tusk::tools {

// Each subcommand is defined in the file of its name.
void AddConfigCommand(Command& tusk);
void AddGenerateCommand(Command& tusk);
void AddReplayCommand(Command& tusk);
void AddRoomsCommand(Command& tusk);
void AddRouteCommand(Command& tusk);
void AddViewCommand(Command& tusk);
void AddStarsCommand(Command& tusk);

}  // namespace tusk::tools

int main(int argc, char** argv) {
  tusk::tools::Command tusk("tusk", "Pathfinding for games, with nothing to bake", TUSK_VERSION);
  AddRouteCommand(tusk);
  AddViewCommand(tusk);
  AddReplayCommand(tusk);
  AddConfigCommand(tusk);
  AddGenerateCommand(tusk);
  AddStarsCommand(tusk);
  AddRoomsCommand(tusk);
  return tusk.Run(argc, argv);
}
