#include "tools/cli/named_trips.h"

#include <cmath>
#include <iostream>

#include "tools/common/numbers.h"
#include "tools/common/query_file.h"
#include "tools/common/summary.h"

namespace tusk::tools {

void TripArguments::AddTo(Command& command, const std::string& place) {
  command.Option("--from ID", &from, "The start: " + place);
  command.Option("--to ID", &to, "The goal");
  command.Option("--queries FILE", &queries, "Lines of `from to`, answered in JSON");
  command.Option("--json", &json, "Print a JSON line");
}

Result<std::vector<NamedTrip>> TripArguments::Read() const {
  if (queries ? from || to : !from || !to)
    return Error{"give either --from and --to, or --queries"};
  if (!queries) return std::vector<NamedTrip>{{*from, *to}};
  const Result<std::vector<QueryLine>> lines =
      ReadQueryFile(*queries, {"from", "to"}, QueryKind::kNames);
  if (!lines) return lines.error();
  std::vector<NamedTrip> trips;
  for (const QueryLine& line : *lines) trips.push_back({line.names[0], line.names[1]});
  return trips;
}

void PrintJson(JsonLine& line, double micros) {
  std::cout << line.Add("micros", std::round(micros * 10) / 10).str() << '\n';
}

std::string TripSummary(const Update& update, std::size_t stops, const std::string& step) {
  std::string summary = std::string(ToString(update.status)) + ": ";
  if (!update.reason.empty()) summary += update.reason + "; ";
  if (update.status == Status::kUnreachable && stops <= 1) return summary + "there is no way";
  if (update.status == Status::kUnreachable) summary += "the way to the closest place has ";
  summary += "length " + Rounded(update.length, DecimalsFor(update.length));
  if (update.cost != update.length) {
    summary += ", cost " + Rounded(update.cost, DecimalsFor(update.cost));
  }
  const std::size_t steps = stops > 0 ? stops - 1 : 0;
  return summary + ", " + std::to_string(steps) + " " + step + (steps == 1 ? "" : "s");
}

}  // namespace tusk::tools
