// The groups of fields that replay scripts, saved maps and the viewer share.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/common/frame.h"
#include "tools/common/json_line.h"
#include "tools/common/script_line.h"
#include "tools/common/walker_options.h"
#include "tusk/crowd.h"
#include "tusk/map.h"

namespace tusk::tools {

// Points are in the map's own coordinates. A reader leaves what the line does not give as it is,
// and a writer adds heights and walkers only where the frame has an up axis.

// A point of the plan.
std::optional<Point> ReadPoint(ScriptLine& line, const std::string& key, const Frame& frame);
// Points that may have heights.
std::optional<Point3> ReadPlace(ScriptLine& line, const std::string& key, const Frame& frame);
std::optional<std::vector<Point3>> ReadPlaces(ScriptLine& line, const std::string& key,
                                              const Frame& frame);

// "radius" or "body", and "profiles".
void ReadBody(ScriptLine& line, Body& body, std::vector<std::string>& profiles,
              const Frame& frame = {});
void AddBody(JsonLine& json, const Body& body, const std::vector<std::string>& profiles,
             const Frame& frame = {});

// "height", "step", "slope" and "cell". What the line does not give follows from `usual` if that is
// given, and otherwise stays.
void ReadWalker(ScriptLine& line, const Body& body, Walker& walker,
                const std::optional<WalkerOptions>& usual);
void AddWalker(JsonLine& json, const Walker& walker, const Frame& frame);

// The body, the walker, "range", "margin" and "refine".
void ReadManner(ScriptLine& line, PathRequest& request, const Frame& frame = {},
                const std::optional<WalkerOptions>& usual = {});
void AddManner(JsonLine& json, const PathRequest& request, const Frame& frame = {});

// All of an agent but its heading.
void ReadSpec(ScriptLine& line, AgentSpec& spec, const Frame& frame,
              const std::optional<WalkerOptions>& usual = {});
// "at", the body, the walker, "speed", "margin" and "holds_position".
void AddSpec(JsonLine& json, const AgentSpec& spec, const Frame& frame);

std::vector<float> ReadMultipliers(ScriptLine& line);
// Where y is up, its rows run from the greatest z, as the world's do from the least y.
CostGrid ReadCostGrid(ScriptLine& line, const Frame& frame);
void AddCostGrid(JsonLine& json, CostGrid grid, const Frame& frame);

}  // namespace tusk::tools
