// `tusk stars generate`: a spiral galaxy.
#include <memory>
#include <ostream>
#include <string>

#include "core/base/utf8.h"
#include "tools/cli/stars.h"
#include "tools/common/numbers.h"
#include "tools/common/output_file.h"
#include "tools/scenes/galaxy.h"

namespace tusk::tools {
namespace {

void WriteCsv(const scenes::Galaxy& galaxy, std::ostream& out) {
  out << "id,x,y,z\n";
  const auto write_row = [&](const Star& star) {
    const Position& at = star.position;
    out << star.id + "," + Exact(at.x) + "," + Exact(at.y) + "," + Exact(at.z) + "\n";
  };
  scenes::ForEachStar(galaxy, write_row, NoteProgress());
}

}  // namespace

void AddGenerateStarsCommand(Command& stars) {
  struct Arguments {
    scenes::Galaxy galaxy;
    std::string out;
  };
  const auto args = std::make_shared<Arguments>();
  Command generate = stars.Subcommand("generate", "Make a spiral galaxy");
  generate.Required("OUT", &args->out, "The file to write: CSV if it ends in .csv, or else packed");
  generate.Option("--stars N", &args->galaxy.stars, "How many; default 100000");
  generate.Option("--width LY", &args->galaxy.width,
                  "Default: 30000 for 10.8 million, and as dense");
  generate.Option("--seed N", &args->galaxy.seed, "The same seed gives the same galaxy; default 1");
  generate.Example("tusk stars generate galaxy.stars --stars 1000000");
  generate.OnRun([args](const Settings& settings) -> Result<> {
    if (Result<> checked = scenes::Check(args->galaxy); !checked) return checked;
    if (Result<> target = CheckOutput(args->out, {internal::PathFromUtf8(settings.file)}); !target)
      return target;
    if (args->out.ends_with(".csv") || args->out.ends_with(".CSV")) {
      OrFail(WriteOutput(args->out, [&](std::ostream& out) { WriteCsv(args->galaxy, out); }));
      return {};
    }
    return SavePacked(scenes::CatalogOf(args->galaxy, NoteProgress()), args->out);
  });
}

}  // namespace tusk::tools
