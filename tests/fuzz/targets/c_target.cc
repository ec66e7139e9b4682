// Any sequence of calls on the C API, with wrong sizes, counts, kinds and null pointers. Each array
// is a heap block of just its stated size, so that AddressSanitizer sees any overrun.
#include <array>
#include <cstring>
#include <set>
#include <vector>

#include "tests/fuzz/targets/checks.h"
#include "tests/fuzz/targets/choices.h"
#include "tests/fuzz/targets/targets.h"
#include "tusk/c_api.h"

namespace tusk::fuzz {
namespace {

class CGame {
 public:
  explicit CGame(std::string_view input) : pick_(input), has_floors_(input.starts_with("floors")) {}
  ~CGame() {
    tusk_service_destroy(service_);
    tusk_config_destroy(config_);
    for (tusk_body* body : bodies_) tusk_body_destroy(body);
  }

  void Play() {
    constexpr std::array kCalls = {&CGame::AddBody, &CGame::Add,      &CGame::Edit,
                                   &CGame::Batch,   &CGame::Cells,    &CGame::Request,
                                   &CGame::FindNow, &CGame::Tick,     &CGame::Control,
                                   &CGame::Query,   &CGame::AddAgent, &CGame::HandleAgent};
    Create();
    while (!pick_.done()) (this->*pick_.OneOf(kCalls))();
    for (int ticks = 0; !open_.empty(); ++ticks) {
      Expect(ticks < 100'000, "every request ends");
      Tick();
    }
  }

 private:
  // Passes the error as the last argument, and returns whether the call was accepted.
  template <class... Wanted, class... Given>
  bool Call(tusk_result (*call)(Wanted...), Given... arguments) {
    tusk_error error;
    error.message[0] = 0;
    const tusk_result result = call(arguments..., &error);
    Expect(result == TUSK_OK || result == TUSK_REFUSED, "a call is done or refused");
    Expect((result == TUSK_OK) == (std::strlen(error.message) == 0), "a refusal has a reason");
    return result == TUSK_OK;
  }

  template <class T>
  T* OrNull(T* pointer) {
    return pick_.OneIn(64) ? nullptr : pointer;
  }
  // Now and then of an older or a damaged caller.
  template <class T>
  T Sized() {
    T made{};
    made.size = pick_.OneIn(32) ? pick_.Below(sizeof(T)) : sizeof(T);
    return made;
  }
  std::int32_t Kind(std::size_t kinds) {
    return pick_.OneIn(32) ? pick_.Whole() : static_cast<std::int32_t>(pick_.Below(kinds));
  }
  tusk_point Place() { return {pick_.Coordinate(), pick_.Coordinate()}; }
  // These use up no input in a flat game.
  double Height() {
    if (!has_floors_) return 0;
    return pick_.OneIn(16) ? pick_.Coordinate() : 0.5 * static_cast<double>(pick_.Below(8));
  }
  double Rarely() { return has_floors_ && pick_.OneIn(8) ? Height() : 0; }
  std::vector<tusk_point> Places() {
    std::vector<tusk_point> points(pick_.Below(9));
    for (tusk_point& point : points) point = Place();
    return points;
  }
  std::vector<std::size_t> Counts() {
    std::vector<std::size_t> counts(pick_.Below(3));
    for (std::size_t& count : counts) count = pick_.Whole();
    return counts;
  }
  tusk_names Names() {
    static constexpr std::array<const char*, 6> kNames = {"key", "dry",  "door",
                                                          "mud", "\xFF", nullptr};
    if (!pick_.OneIn(3)) return {};
    return {OrNull(&kNames[pick_.Below(kNames.size())]), 1};
  }
  const tusk_body* AnyBody() { return pick_.OneOf(bodies_); }

  void Create() {
    Expect(Call(tusk_config_create, ToToml(BriefConfig()).c_str(), &config_), "a config is made");
    if (pick_.OneIn(4)) {
      // The sizes are all that tells how many points there are, so they must be true.
      const std::vector<tusk_point> points = Places();
      const std::size_t first = pick_.Below(points.size() + 1);
      const std::vector<std::size_t> sizes = {points.size() - first, first};
      const std::size_t rings = pick_.Below(3);
      const tusk_point* start = OrNull(points.data());
      Call(tusk_service_create_on_floor, start, OrNull(sizes.data()), &rings, 1, config_,
           &service_);
    }
    if (service_ != nullptr) return;
    constexpr std::string_view kMap =
        R"({"bbox":[0,0,60,60],"features":[{"id":"door",)"
        R"("geometry":{"type":"LineString","coordinates":[[30,0],[30,50]]}}]})";
    Expect(Call(tusk_service_load, "map", kMap.data(), kMap.size(), nullptr, config_, &service_),
           "a map is loaded");
  }

  void AddBody() {
    const std::vector<tusk_point> corners = pick_.OneIn(4) ? Places() : std::vector<tusk_point>{};
    auto spec = Sized<tusk_body_spec>();
    spec = {spec.size,      OrNull(corners.data()),
            corners.size(), Names(),
            pick_.Length(), Rarely(),
            Rarely(),       Rarely(),
            Rarely()};
    tusk_body* body = nullptr;
    if (Call(tusk_body_create, OrNull(&spec), &body)) bodies_.push_back(body);
  }

  // `edit` says whether it was accepted.
  template <class Edit>
  void TryEdit(const Edit& edit) {
    std::uint64_t before = 0;
    std::uint64_t after = 0;
    Call(tusk_get_world_version, service_, &before);
    const bool accepted = edit();
    Call(tusk_get_world_version, service_, &after);
    Expect(accepted || after == before, "a refused edit changes nothing");
  }

  void Add() {
    const std::vector<tusk_point> points = Places();
    const std::vector<std::size_t> rings = pick_.OneIn(4) ? Counts() : std::vector<std::size_t>{};
    auto feature = Sized<tusk_feature>();
    feature = {feature.size,
               OrNull(points.data()),
               points.size(),
               OrNull(rings.data()),
               rings.size(),
               Names(),
               Kind(has_floors_ ? 4 : 3),
               Kind(5),
               Kind(2),
               pick_.LengthOrZero(),
               pick_.LengthOrZero(),
               Height() > 1,
               Height(),
               Height(),
               Height(),
               Height(),
               {Rarely(), Rarely()}};
    const tusk_feature* given = OrNull(&feature);
    TryEdit([&] {
      if (pick_.OneIn(4)) return Call(tusk_replace, service_, pick_.IdFrom(features_), given);
      return Call(tusk_add, OrNull(service_), given, &features_.emplace_back());
    });
  }

  bool AddMesh() {
    std::vector<tusk_point3> vertices;
    for (const tusk_point at : Places()) vertices.push_back({at.x, at.y, Height()});
    std::vector<std::uint32_t> indices(3 * pick_.Below(4));
    for (std::uint32_t& index : indices) index = static_cast<std::uint32_t>(pick_.Below(5));
    const tusk_mesh mesh{Sized<tusk_mesh>().size, OrNull(vertices.data()), vertices.size(),
                         OrNull(indices.data()),  indices.size(),          Names()};
    return Call(tusk_add_mesh, service_, &mesh, &features_.emplace_back());
  }

  void Edit() {
    const tusk_obstacle_id id = pick_.IdFrom(features_);
    TryEdit([&] {
      if (has_floors_ && pick_.OneIn(2))
        return pick_.OneIn(2) ? AddMesh() : Call(tusk_raise, service_, id, Height());
      switch (pick_.Below(4)) {
        case 0:
          return Call(tusk_remove, service_, id);
        case 1:
          return Call(tusk_move, service_, id, Place());
        case 2:
          return Call(tusk_set_enabled, service_, id, Kind(2));
        default:
          return Call(tusk_set_tags, service_, id, Names());
      }
    });
  }

  void Batch() {
    const auto edits = +[](tusk_service* /*service*/, void* context) {
      CGame& game = *static_cast<CGame*>(context);
      game.Add();
      game.Edit();
      if (game.pick_.OneIn(4)) game.Cells();
      if (game.pick_.OneIn(4)) game.Request();
      if (game.pick_.OneIn(4)) game.Control();
    };
    Call(tusk_edit, service_, OrNull(edits), this);
  }

  void Cells() {
    const char* name = OrNull(pick_.OneIn(2) ? "walls" : "floor");
    const std::array<int, 2> at = {pick_.Whole(), pick_.Whole()};
    if (pick_.OneIn(2)) {
      return TryEdit(
          [&] { return Call(tusk_set_cell, service_, name, at[0], at[1], pick_.Below(2)); });
    }
    const std::int64_t cells = std::int64_t{at[0]} * at[1];
    std::vector<std::uint32_t> values(cells > 0 && cells < 64 ? cells : 0);
    for (std::uint32_t& value : values) value = pick_.Below(2);
    const tusk_box area{Place(), Place()};
    TryEdit([&] { return Call(tusk_add_grid, service_, name, area, at[0], at[1], values.data()); });
  }

  // Good until the next one is made.
  const tusk_request* AnyRequest() {
    goals_ = pick_.OneIn(4) ? Places() : std::vector<tusk_point>{};
    request_ = {Sized<tusk_request>().size,
                AnyBody(),
                OrNull(goals_.data()),
                goals_.size(),
                Kind(5),
                Kind(2),
                pick_.Whole(),
                Place(),
                Place(),
                pick_.LengthOrZero(),
                pick_.LengthOrZero(),
                pick_.LengthOrZero(),
                pick_.IdFrom(features_),
                pick_.Byte(),
                pick_.Below(3),
                Kind(2),
                nullptr,
                Height(),
                Height()};
    return OrNull(&request_);
  }

  void Request() {
    tusk_ticket ticket = 0;
    if (!Call(tusk_request_path, service_, AnyRequest(), &ticket)) return;
    Expect(open_.insert(ticket).second, "a ticket is new");
    tickets_.push_back(ticket);
  }

  void FindNow() {
    const tusk_request* request = AnyRequest();
    auto update = Sized<tusk_update>();
    tusk_path* path = nullptr;
    if (Call(tusk_find_now, service_, request, &path, OrNull(&update)) && update.point_count > 0) {
      std::int32_t clear = 0;
      const bool asked = Call(tusk_is_clear, service_, request_.body, &update, &clear);
      Expect(!asked || clear == 1, "a path is clear");
    }
    tusk_path_destroy(path);
  }

  void Tick() {
    std::size_t updates = 0;
    std::size_t events = 0;
    if (!Call(tusk_tick, service_, pick_.Length(), &updates, &events)) return;
    for (std::size_t i = 0; i <= updates; ++i) {
      tusk_update update{};
      update.size = sizeof update;
      Expect(Call(tusk_get_update, service_, i, &update) == (i < updates), "updates are counted");
      if (i == updates) break;
      Expect(open_.contains(update.ticket), "nothing follows a final update");
      Expect(update.status != TUSK_INVALID || std::strlen(update.reason) > 0,
             "invalid has a reason");
      if (update.status != TUSK_PARTIAL) open_.erase(update.ticket);
    }
    auto event = Sized<tusk_event>();
    const std::size_t index = pick_.Below(3);
    Expect(!Call(tusk_get_event, service_, index, &event) || index < events, "events are counted");
  }

  bool Configure() {
    const char* profile = OrNull("dry");
    const char* tag = OrNull(pick_.OneIn(2) ? "mud" : "door");
    const std::int32_t rule = Kind(4);
    return Call(tusk_config_add_rule, config_, profile, tag, rule, pick_.Length()) &&
           Call(tusk_reconfigure, service_, config_);
  }

  void Control() {
    const tusk_crowd_options options{Sized<tusk_crowd_options>().size, Kind(2), pick_.Whole(),
                                     Kind(2)};
    const tusk_body* body = AnyBody();
    switch (pick_.Below(7)) {
      case 0:
        Call(tusk_cancel, service_, pick_.IdFrom(tickets_));
        break;
      case 1:
        Call(tusk_forget_agent, service_, pick_.Below(3));
        break;
      case 2:
        Call(tusk_reset, OrNull(service_));
        break;
      case 3:
        Call(tusk_wait, OrNull(service_));
        break;
      case 4:
        Call(tusk_prewarm, service_, body, tusk_box{Place(), Place()});
        break;
      case 5:
        Call(tusk_set_crowd_options, service_, OrNull(&options));
        break;
      default:
        Configure();
    }
  }

  void Query() {
    const tusk_body* body = AnyBody();
    tusk_point at = Place();
    const tusk_point to = Place();
    const double reach = pick_.Length();
    std::int32_t flag = 0;
    double share = 0;
    Call(tusk_fits, service_, body, at, OrNull(&flag));
    Call(tusk_sweep, service_, body, at, to, OrNull(&share));
    Expect(share >= 0 && share <= 1, "a sweep gives a share");
    auto hit = Sized<tusk_hit>();
    Call(tusk_cast, service_, body, at, to, &hit);
    Expect(hit.share >= 0 && hit.share <= 1, "a cast gives a share");
    tusk_point end{};
    Call(tusk_slide, service_, body, at, to, &end);
    tusk_point3 above{at.x, at.y, Height()};
    Call(tusk_slide_3d, service_, body, above, to, &above);
    Call(tusk_floor_at, service_, body, &above, &flag);
    Call(tusk_nearest_floor, service_, body, &above, reach, &flag);
    tusk_region* region = nullptr;
    std::size_t rings = 0;
    Call(tusk_region_within, service_, body, at, reach, 0.0, &region, &rings);
    tusk_region_destroy(region);
    Call(tusk_nearest_fit, service_, body, OrNull(&at), reach, &flag);
    Call(tusk_to_degrees, service_, OrNull(&at));

    const std::vector<tusk_point> points = Places();
    const std::vector<std::size_t> links = Counts();
    auto path = Sized<tusk_update>();
    path.points = OrNull(points.data());
    path.point_count = points.size();
    path.links = OrNull(links.data());
    path.link_count = links.size();
    Call(tusk_is_clear, service_, body, &path, &flag);

    std::size_t count = 0;
    std::vector<tusk_obstacle_id> ids(pick_.Below(3));
    Call(tusk_find_features, service_, OrNull("door"), ids.data(), ids.size(), &count);
    features_.insert(features_.end(), ids.begin(), ids.end());
    std::vector<char> text(pick_.Byte());
    Call(tusk_get_metrics, service_, OrNull(text.data()), text.size(), &count);
  }

  void AddAgent() {
    const tusk_agent_spec spec{Sized<tusk_agent_spec>().size,
                               AnyBody(),
                               pick_.Whole(),
                               Kind(2),
                               Kind(2),
                               Place(),
                               pick_.Coordinate(),
                               pick_.LengthOrZero(),
                               pick_.LengthOrZero(),
                               pick_.LengthOrZero(),
                               Place(),
                               pick_.LengthOrZero(),
                               Kind(2),
                               Kind(2),
                               Height()};
    if (pick_.OneIn(4)) Call(tusk_agent_set_spec, service_, pick_.IdFrom(agents_), &spec);
    tusk_agent_id id = 0;
    if (!Call(tusk_agent_add, service_, OrNull(&spec), &id)) return;
    agents_.push_back(id);
    const tusk_point to = Place();
    Call(tusk_agent_move_to, service_, id, to, pick_.LengthOrZero());
  }

  void Give(tusk_agent_id id) {
    const std::vector<tusk_point> goals = Places();
    const tusk_order order{
        Sized<tusk_order>().size, OrNull(goals.data()),    goals.size(), Kind(5), Kind(2), Place(),
        pick_.LengthOrZero(),     pick_.IdFrom(features_), pick_.Byte(), nullptr, Height()};
    if (pick_.OneIn(3)) Call(tusk_give_group, service_, agents_.data(), agents_.size(), &order);
    Call(tusk_agent_give, service_, id, OrNull(&order));
  }

  void HandleAgent() {
    const tusk_agent_id id = pick_.IdFrom(agents_);
    const tusk_point at = Place();
    switch (pick_.Below(8)) {
      case 0:
        Call(tusk_agent_remove, service_, id);
        break;
      case 1:
        Give(id);
        break;
      case 2:
        Call(tusk_move_group, service_, OrNull(agents_.data()), agents_.size(), at);
        break;
      case 3:
        Call(tusk_agent_stop, service_, id);
        break;
      case 4:
        Call(tusk_agent_set_speed, service_, id, at.x);
        break;
      case 5:
        Call(tusk_agent_set_position_3d, service_, id, tusk_point3{at.x, at.y, Height()});
        break;
      case 6:
        Call(tusk_agent_report_position, service_, id, at);
        break;
      default:
        Call(tusk_agent_cross_link, service_, id);
    }
    auto status = Sized<tusk_agent_status>();
    Call(tusk_agent_get_status, service_, id, OrNull(&status));
    std::vector<tusk_point> points(pick_.Below(3));
    std::size_t count = 0;
    Call(tusk_agent_get_path, service_, id, points.data(), points.size(), OrNull(&count));
    auto spec = Sized<tusk_agent_spec>();
    Call(tusk_agent_get_spec, service_, id, OrNull(&spec));
    auto order = Sized<tusk_order>();
    std::int32_t has_order = 0;
    Call(tusk_agent_get_order, service_, id, &has_order, OrNull(&order));
    std::vector<tusk_agent_id> near(pick_.Below(3));
    Call(tusk_agents_near, service_, at, pick_.Length(), near.data(), near.size(), &count);
  }

  Choices pick_;
  bool has_floors_;
  tusk_config* config_ = nullptr;
  tusk_service* service_ = nullptr;
  std::vector<tusk_body*> bodies_ = {nullptr};
  std::vector<tusk_obstacle_id> features_;
  std::vector<tusk_ticket> tickets_;
  std::vector<tusk_agent_id> agents_;
  std::set<tusk_ticket> open_;
  std::vector<tusk_point> goals_;
  tusk_request request_{};
};

}  // namespace

void CCalls(std::string_view input) { CGame(input).Play(); }

}  // namespace tusk::fuzz
