// The groups of fields that replay scripts, saved maps and the viewer share.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/common/json_line.h"
#include "tools/common/script_line.h"
#include "tusk/crowd.h"
#include "tusk/map.h"

namespace tusk::tools {

// Points are in the map's own coordinates: with a projection, in degrees. A reader leaves what the
// line does not give as it is.

std::optional<Point> ReadPoint(ScriptLine& line, const std::string& key,
                               const std::optional<Projection>& projection);

// "radius" or "body", and "profiles".
void ReadBody(ScriptLine& line, Body& body, std::vector<std::string>& profiles);
void AddBody(JsonLine& json, const Body& body, const std::vector<std::string>& profiles);

// Those, "range", "margin" and "refine".
void ReadManner(ScriptLine& line, PathRequest& request);
void AddManner(JsonLine& json, const PathRequest& request);

// All of an agent but its heading.
void ReadSpec(ScriptLine& line, AgentSpec& spec, const std::optional<Projection>& projection);
// "at", the body, "speed", "margin" and "holds_position".
void AddSpec(JsonLine& json, const AgentSpec& spec, const std::optional<Projection>& projection);

std::vector<float> ReadMultipliers(ScriptLine& line);
CostGrid ReadCostGrid(ScriptLine& line, const std::optional<Projection>& projection);
void AddCostGrid(JsonLine& json, const CostGrid& grid, const std::optional<Projection>& projection);

}  // namespace tusk::tools
