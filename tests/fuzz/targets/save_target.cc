// Saved games, with the header's length and checksum made right so that the body is read.
#include <string>

#include "core/base/hash.h"
#include "core/geometry/vec.h"
#include "tests/fuzz/targets/checks.h"
#include "tests/fuzz/targets/targets.h"
#include "tusk/level.h"

namespace tusk::fuzz {
namespace {

// Takes no task, so the service searches on this thread whatever its config says.
class NoWorkers : public Executor {
 public:
  int concurrency() const override { return 1; }
  void Post(std::function<void()> /*task*/) override {}
};

std::string WithRightChecksum(std::string_view input) {
  constexpr std::size_t kLengthAt = 13;
  constexpr std::size_t kBodyAt = 29;
  std::string bytes(input);
  if (bytes.size() < kBodyAt) return bytes;
  const std::string_view body = input.substr(kBodyAt);
  const internal::Hash checksum = internal::MixText(0, body);
  for (std::size_t i = 0; i < 8; ++i) {
    bytes[kLengthAt + i] = static_cast<char>(std::uint64_t{body.size()} >> (8 * i));
    bytes[kLengthAt + 8 + i] = static_cast<char>(checksum >> (8 * i));
  }
  return bytes;
}

}  // namespace

void SavedGame(std::string_view input) {
  const Result<LoadedGame> game =
      LoadGameWithMeshes(WithRightChecksum(input), std::make_shared<NoWorkers>());
  Expect(game || !game.error().message.empty(), "a refusal has a reason");
  if (!game) return;
  Config config = BriefConfig();
  config.profiles = game->service->config().profiles;
  Expect(static_cast<bool>(game->service->Reconfigure(config)), "a loaded config is a good one");
  for (int tick = 0; tick < 12 && game->crowd; ++tick) {
    game->crowd->Advance(0.1);
    for (const AgentId id : game->crowd->agents()) {
      Expect(internal::IsFinite(game->crowd->StatusOf(id)->at), "an agent is somewhere");
      if (tick % 4 == 3) game->crowd->CrossLink(id);
    }
  }
  const Result<std::string> again = SaveGame(*game->service, game->crowd.get());
  Expect(!again || LoadGameWithMeshes(*again, std::make_shared<NoWorkers>()),
         "what is saved loads");
}

}  // namespace tusk::fuzz
