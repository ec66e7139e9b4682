#include "tools/script/script_player.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>
#include <string>
#include <vector>

#include "tools/scenes/scenes.h"

namespace tusk::tools {
namespace {

// Two rooms, with "door" between 3,5 and 18,5.
class Replay : public testing::Test {
 protected:
  // What the lines print, or the first error.
  std::string Play(std::initializer_list<std::string_view> lines) {
    out_.str("");
    for (const std::string_view line : lines) {
      if (const Result<> played = player_.Play(line); !played) return played.error().message;
    }
    return out_.str();
  }

  // What a request from 3,5 with these further fields prints.
  std::string Ask(const std::string& fields = R"("to":[18,5])") {
    return Play({R"({"op":"request","id":"r","from":[3,5],)" + fields + "}", R"({"op":"wait"})"});
  }

  std::ostringstream out_;
  ScriptPlayer player_{*BuildWorld(scenes::Door().map),
                       Frame(),
                       {.config = {.service = {.threads = false, .lockstep = true}},
                        .overrides = {"service.lockstep=true"}},
                       out_};
};

testing::AssertionResult Has(const std::string& text, std::string_view part) {
  if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "no " << part << " in " << text;
}

TEST_F(Replay, PrintsEachUpdateWithItsIdAsGiven) {
  EXPECT_EQ(Play({"", "# a note", R"({"op":"remove","id":"door"})",
                  R"({"op":"request","id":7,"from":[3,5],"to":[18,5],"agent":1.0,"snap":null})",
                  R"({"op":"state","id":"7"})", R"({"op":"tick","count":2})"}),
            R"({"op":"state","for":"7","state":"queued"})"
            "\n"
            R"({"id":7,"status":"found","length":15,"cost":15,"points":[[3,5],[18,5]],)"
            R"("final":true,"tick":2,"world_version":2})"
            "\n");
  EXPECT_TRUE(Has(Play({R"({"op":"metrics"})"}), R"("found":1,)"));
}

TEST_F(Replay, PricesTheCellsOfACostGrid) {
  EXPECT_TRUE(Has(Play({R"({"op":"remove","id":"door"})",
                        R"({"op":"reload","config":"[profiles.shy]\ncost = { danger = 1 }"})",
                        R"({"op":"cost_grid","id":"g","min":[0,0],"max":[20,10],"width":2,)"
                        R"("height":1,"multipliers":[2,1],"tags":["danger"]})"}),
                  R"("ok":true)"));
  const std::string shy = R"("to":[18,5],"profiles":["shy"])";
  EXPECT_TRUE(Has(Ask(shy), R"("cost":22,)"));
  EXPECT_EQ(Play({R"({"op":"costs","id":"g","x":1,"y":0,"width":1,"multipliers":[3]})"}), "");
  EXPECT_TRUE(Has(Ask(shy), R"("cost":38)"));
  EXPECT_TRUE(Has(Play({R"({"op":"costs","id":"g","x":0,"y":0,"width":1,"multipliers":[-1]})"}),
                  "multiplier"));
  EXPECT_TRUE(Has(Play({R"({"op":"cost_grid","id":"g"})"}), R"("min" is missing)"));
  EXPECT_TRUE(Has(Play({R"({"op":"reload","config":"[cash]"})"}), "'cache'"));
  EXPECT_TRUE(Has(Ask(shy), R"("cost":38)"));
  EXPECT_EQ(Play({R"({"op":"remove","id":"g"})"}), "");
  EXPECT_TRUE(Has(Ask(shy), R"("cost":15,)"));
}

TEST_F(Replay, EditsTheShapesOfTheMapByNumber) {
  const std::vector<MapFeature> shapes = scenes::Door().map.features;
  const auto door = std::ranges::find(shapes, "door", &MapFeature::id) - shapes.begin() + 1;
  EXPECT_EQ(Play({R"({"op":"remove","shape":)" + std::to_string(door) + "}"}), "");
  EXPECT_TRUE(Has(Ask(), "found"));
  EXPECT_TRUE(
      Has(Play({R"({"op":"remove","shape":99})"}), R"("shape" must be a whole number from 1)"));
  EXPECT_TRUE(Has(Play({R"({"op":"remove","shape":1,"id":"door"})"}), "give either"));
  EXPECT_TRUE(Has(Play({R"({"op":"remove"})"}), R"("id" is missing)"));
}

TEST_F(Replay, EditsFeaturesByName) {
  EXPECT_TRUE(Has(Ask(), "unreachable"));
  EXPECT_EQ(Play({R"({"op":"enable","id":"door","enabled":false})"}), "");
  EXPECT_TRUE(Has(Ask(), "found"));
  EXPECT_EQ(Play({R"({"op":"edit","edits":[{"op":"enable","id":"door"},)"
                  R"({"op":"move","id":"door","by":[0,3]}]})"}),
            "");
  EXPECT_TRUE(Has(Ask(), R"("length":15,)"));
  EXPECT_EQ(Play({R"({"op":"add","id":"door","feature":{"type":"Feature","properties":{},)"
                  R"("geometry":{"type":"LineString","coordinates":[[6,0],[6,10]]}}})"}),
            "");
  EXPECT_TRUE(Has(Play({R"({"op":"sweep","from":[3,5],"to":[9,5]})"}), R"("clear":false)"));
  EXPECT_TRUE(Has(Play({R"({"op":"nearest","at":[3,5],"radius":1})"}), R"("point":[3,5])"));
  EXPECT_EQ(Play({R"({"op":"remove","id":"door"})", R"({"op":"remove","id":"door"})"}),
            R"(no feature has the id "door")");
}

TEST_F(Replay, TakesEveryKindOfGoal) {
  EXPECT_TRUE(Has(Ask(R"("to_any":[[18,5],[3,8]])"), R"("goal_index":1)"));
  EXPECT_TRUE(Has(Ask(R"("to_obstacle":"door","range":2,"clear_line":true)"), "found"));
  EXPECT_TRUE(Has(Ask(R"("away_from":[2,5],"range":4,"margin":0.5)"), "found"));
  EXPECT_TRUE(Has(Ask(R"("wander":1,"range":2)"), "found"));
  EXPECT_TRUE(Has(Ask(R"("to_obstacle":"nothing")"), "invalid"));
}

TEST_F(Replay, ABadReloadSaysWhyAndChangesNothing) {
  EXPECT_TRUE(Has(Play({R"({"op":"reload","set":["profiles.key.allow=door"]})"}), R"("ok":true)"));
  EXPECT_TRUE(Has(Play({R"({"op":"reload","set":["backoff.ticks=-1"]})"}), "backoff.ticks must"));
  EXPECT_TRUE(Has(Ask(R"("to":[18,5],"profiles":["key"])"), "found"));
}

TEST_F(Replay, NamesWhatIsWrongWithALine) {
  EXPECT_TRUE(Has(Play({"{"}), "not valid JSON at column 2"));
  EXPECT_TRUE(Has(Play({"[]"}), "expected one JSON object"));
  EXPECT_TRUE(Has(Play({std::string(100000, '[')}), "32 deep"));
  EXPECT_TRUE(Has(Play({R"({"op":"jump"})"}), R"(unknown op "jump")"));
  EXPECT_TRUE(Has(Play({R"({"op":"tick","count":-1})"}), R"("count" must be a whole number)"));
  EXPECT_TRUE(Has(Ask(R"("to":[18])"), R"("to" must be a point)"));
  EXPECT_TRUE(Has(Ask(R"("to":[18,5],"raduis":1)"), R"(unknown field "raduis")"));
  EXPECT_TRUE(Has(Ask(R"("to":[18,5],"away_from":[1,1])"), "give one of"));
  EXPECT_EQ(player_.service().open_requests(), 0);
}

}  // namespace
}  // namespace tusk::tools
