#include "worker/plane/plane_domain.h"

#include <algorithm>
#include <cmath>

#include "core/base/list_bytes.h"
#include "core/geometry/vec.h"
#include "core/world/world_state.h"

namespace tusk::internal {
namespace {

constexpr double kCellPerRadius = 8;
constexpr double kLeastCellPerGrain = 0.25;

Point CellOf(const PlaneQuery& query) {
  return {std::floor(query.request.to.x / query.cell), std::floor(query.request.to.y / query.cell)};
}

}  // namespace

PlaneDomain::Settings::Settings(const Config& config)
    : rules(config),
      options{.steps = config.search.steps == StepStyle::kLattice ? StepKind::kLattice
                                                                  : StepKind::kCorners,
              .lattice_directions = config.search.lattice_directions,
              .heuristic_weight = config.search.heuristic_weight,
              .shortcut_preference = config.cache.preference,
              .vector_sweeps = config.search.vector_sweeps,
              .hierarchy = config.hierarchy.enabled,
              .max_levels = config.hierarchy.max_levels,
              .lockstep = config.service.lockstep},
      refine(config.search.refine),
      cache(config.cache.enabled),
      cell(config.backoff.cell) {}

PlaneDomain::PlaneDomain(World world) : world_(std::move(world)) {}

const WorldState& PlaneDomain::world() const { return WorldState::Of(world_); }

void PlaneDomain::Configure(const Config& config) {
  settings_ = std::make_shared<const Settings>(config);
  planner_.SetMemoryLimit(MemoryLimit(config.hierarchy.memory_mb));
  atlases_.SetMemoryLimit(MemoryLimit(config.hierarchy.memory_mb));
  shortcuts_.SetLimit(static_cast<std::uint64_t>(config.cache.memory_mb) << 20U);
  if (!config.cache.enabled) shortcuts_.Clear();
  const std::lock_guard lock(world_mutex_);
  Publish();
}

void PlaneDomain::Publish() {
  const std::shared_ptr<const Snapshot>& snapshot = WorldState::Of(world_).Publish();
  basis_.Set({snapshot, settings_, kLeastCellPerGrain * snapshot->grain()});
  version_ = snapshot->version();
}

Result<> PlaneDomain::Fill(Query& query, const std::vector<std::string>& profiles) const {
  Basis basis = basis_.Get();
  Result<std::shared_ptr<const Rules>> rules = basis.settings->rules.Find(profiles);
  if (!rules) return rules.error();
  query.snapshot = std::move(basis.snapshot);
  query.rules = *std::move(rules);
  query.options = basis.settings->options;
  query.request.refine = query.request.refine || basis.settings->refine;
  query.shortcuts = basis.settings->cache ? &shortcuts_ : nullptr;
  query.cell = basis.settings->cell > 0
                   ? basis.settings->cell
                   : std::max(kCellPerRadius * RadiusOf(query.request.body), basis.least_cell);
  if (!query.snapshot->has_floors()) return {};
  Result<AtlasRef> floors = atlases_.For(query);
  if (!floors) return floors.error();
  query.floors = *std::move(floors);
  return {};
}

std::unique_ptr<Search> PlaneDomain::Begin(Query query) {
  if (!query.floors.atlas) return planner_.Begin(std::move(query));
  AtlasRef floors = std::move(query.floors);
  return std::make_unique<FloorSearch>(std::move(query), std::move(floors), floor_paths_);
}

Result<PlaneQuery> PlaneDomain::QueryFor(const Body& body, const std::vector<std::string>& profiles,
                                         const Walker& walker) const {
  if (const Result<> good = CheckBody(body); !good) return good.error();
  Query query;
  query.request.body = body;
  query.request.walker = walker;
  if (const Result<> filled = Fill(query, profiles); !filled) return filled.error();
  return query;
}

Result<PlaneQuery> PlaneDomain::Prepare(const PathRequest& request) const {
  if (const Result<> good = CheckRequest(request); !good) return good.error();
  Query query;
  query.request = request;
  std::unique_lock lock(world_mutex_, std::defer_lock);
  if (const auto* obstacle = std::get_if<ToObstacle>(&request.goal)) {
    lock.lock();
    Result<ShapePtr> target = WorldState::Of(world_).Find(obstacle->id);
    if (!target) return Error{"the goal: " + target.error().message};
    query.target = *std::move(target);
  }
  if (const Result<> filled = Fill(query, request.profiles); !filled) return filled.error();
  return query;
}

std::function<std::pair<bool, double>(Budget&)> PlaneDomain::Prewarm(const Query& query,
                                                                     const Box& area) {
  const auto run = [](Prewarming& work, Budget& budget) {
    const bool done = work.Run(budget);
    return std::pair(done, work.progress());
  };
  if (!query.floors.atlas)
    return
        [run, work = planner_.Prewarm(query, area)](Budget& budget) { return run(*work, budget); };
  // Slicing counts as the first half. Then come the tile costs of all that has been sliced.
  struct Shared {
    std::once_flag sliced;
    std::shared_ptr<Prewarming> work;
  };
  return [run, query, area, shared = std::make_shared<Shared>()](Budget& budget) {
    PlannedAtlas& atlas = *query.floors.atlas;
    const auto covered = atlas.Cover(query.snapshot, PlanRegion::Of(area), budget);
    if (!covered || *covered == nullptr)
      return covered ? std::pair(false, 0.0) : std::pair(true, 1.0);
    std::call_once(shared->sliced, [&] {
      internal::Query in_atlas = query;
      in_atlas.snapshot = *covered;
      shared->work = atlas.planner.Prewarm(in_atlas, kEverywhere);
    });
    const auto [done, share] = run(*shared->work, budget);
    return std::pair(done, (1 + share) / 2);
  };
}

std::optional<Hash> PlaneDomain::BackoffKey(const Query& query) {
  const PathRequest& request = query.request;
  if (!std::holds_alternative<ToPoint>(request.goal)) return std::nullopt;
  Hash terms = MixReal(Mix(HashOf(request.body), query.rules->hash()), request.range);
  if (query.floors.atlas) {
    terms = MixReal(Mix(terms, query.floors.atlas->gait().hash()),
                    std::round(request.to_height / request.walker.height));
  }
  return MixPoint(Mix(terms, request.clear_line ? 1 : 0), CellOf(query));
}

std::optional<PlaneProof> PlaneDomain::ProofOf(const Query& query, const Outcome& outcome) {
  const Point corner = CellOf(query) * query.cell;
  return Proof{BackoffProof(query, outcome), {corner, corner + Point{query.cell, query.cell}}};
}

void PlaneDomain::Suspect(const Proof& proof, Query& query) {
  if (IsFinite(proof.as_found().box.min)) query.suspected_proof = proof.as_found();
}

std::optional<PlaneProof> PlaneDomain::Renewed(const Proof& proof) const {
  const std::shared_ptr<const Snapshot> latest = snapshot();
  if (!proof.HoldsIn(*latest)) return std::nullopt;
  Proof renewed = proof;
  renewed.Confirm(*latest);
  return renewed;
}

void PlaneDomain::Note(Memo& memo, const Update& update, const Proof* proof) {
  memo.Note(update, proof != nullptr ? &proof->proof() : nullptr);
}

void PlaneDomain::Forget() {
  planner_.Forget();
  atlases_.Clear();
  shortcuts_.Clear();
  Edit([](World& world) {
    WorldState::Of(world).ForgetHistory();
    return true;
  });
}

void PlaneDomain::AddTo(Metrics& metrics) const {
  const auto add = [&metrics](const GraphCounters& counters) {
    metrics.surveys += counters.tiles;
    metrics.level_surveys += counters.clusters;
    metrics.survey_evictions += counters.evictions;
    metrics.survey_bytes += counters.bytes;
  };
  add(planner_.counters());
  for (const auto& atlas : atlases_.atlases()) add(atlas->planner.counters());
  const AtlasStore::Totals floors = atlases_.totals();
  metrics.voxel_tiles = floors.rasterised;
  const ShortcutCache::Stats shortcuts = shortcuts_.stats();
  metrics.shortcut_hits = shortcuts.hits;
  metrics.shortcut_misses = shortcuts.misses;
  metrics.shortcut_bytes = shortcuts.bytes;
  metrics.world_bytes = snapshot()->bytes() + floors.bytes;
}

}  // namespace tusk::internal
