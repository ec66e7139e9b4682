// Pins a packed catalog and routes across it, which every platform must give.
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "core/base/hash.h"
#include "tests/support/driving.h"
#include "tests/support/skies.h"
#include "tusk/star_service.h"

namespace tusk {
namespace {

TEST(GoldenStars, AreThoseOfTheRecordedRoutes) {
  constexpr std::uint32_t kCount = 6000;
  internal::Random random(3);
  // Whole numbers make many distances equal, so that the breaking of ties shows.
  const auto whole = [&] { return static_cast<double>(random.Below(60)); };
  std::vector<Star> stars;
  stars.reserve(kCount);
  while (stars.size() < kCount)
    stars.push_back({"star \xC3\xA9" + std::to_string(stars.size()), {whole(), whole(), whole()}});
  const StarCatalog catalog = oracle::CatalogOf(stars);
  internal::Hash hash = 0;
  for (const std::byte byte : catalog.packed()) hash = internal::Mix(hash, static_cast<int>(byte));

  StarService service(catalog, ConfigWith({"service.threads=false"}, InSteps(300)));
  const auto any = [&] { return StarIndex{static_cast<std::uint32_t>(1 + random.Below(kCount))}; };
  for (int i = 0; i < 60; ++i) {
    const StarRequest request{any(), any(), 2.5 + i % 6, i % 5 == 0};
    for (const StarUpdate& update : UpdatesFor(service, request)) {
      hash = internal::MixReal(hash + static_cast<int>(update.status), update.length);
      for (const StarIndex stop : update.stops) hash = internal::Mix(hash, stop.value);
    }
  }
  EXPECT_EQ(hash, 0x99965e319409d98c) << std::hex << "0x" << hash;
  EXPECT_GT(service.metrics().count(Status::kFound), 0);
  EXPECT_GT(service.metrics().count(Status::kUnreachable), 0);
}

}  // namespace
}  // namespace tusk
