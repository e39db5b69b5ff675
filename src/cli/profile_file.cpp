#include "cli/profile_file.h"

#include <algorithm>
#include <fstream>
#include <iomanip>
#include <sstream>

#include "base/text.h"
#include "cli/json_text.h"
#include "cli/terminal.h"

namespace webcl::cli {
namespace {

using base::Profile;
using Microseconds = std::chrono::duration<double, std::micro>;
using Milliseconds = std::chrono::duration<double, std::milli>;

const char* nameOf(Profile::Kind kind) {
  constexpr std::array kNames{"script", "call", "wait", "build", "kernel", "transfer"};
  return kNames[static_cast<size_t>(kind)];
}

// In the Trace Event Format.
void writeTrace(std::ostream& file, const Profile::Record& record) {
  file << std::fixed << std::setprecision(3) << R"({"displayTimeUnit":"ms","traceEvents":[)" << '\n'
       << R"({"ph":"M","pid":1,"name":"process_name","args":{"name":"webcl-host"}})";
  for (size_t track = 0; track < record.tracks.size(); ++track) {
    file << ",\n"
         << R"({"ph":"M","pid":1,"tid":)" << track + 1 << R"(,"name":"thread_name","args":{"name":)"
         << jsonString(record.tracks[track]) << "}}";
  }
  for (const Profile::Interval& interval : record.intervals) {
    const Profile::Activity& activity = record.activities[interval.activity];
    file << ",\n"
         << R"({"ph":"X","pid":1,"tid":)" << interval.track + 1 << R"(,"cat":")"
         << nameOf(activity.kind) << R"(","name":)" << jsonString(activity.name) << R"(,"ts":)"
         << Microseconds(interval.start - record.start).count() << R"(,"dur":)"
         << Microseconds(interval.length).count();
    if (interval.bytes > 0) file << R"(,"args":{"bytes":)" << interval.bytes << "}";
    file << "}";
  }
  file << "\n]}\n";
}

std::string largestCosts(std::vector<Profile::Activity> costs, Milliseconds wholeRun) {
  constexpr size_t kListed = 5;
  // The cost of a wait is that of the work that it waits for.
  std::erase_if(costs, [](const auto& cost) { return cost.kind == Profile::Kind::Wait; });
  std::ranges::sort(costs, std::greater(), &Profile::Activity::ownTime);
  costs.resize(std::min(costs.size(), kListed));
  std::ostringstream text;
  text << std::fixed << std::setprecision(1) << "the largest costs in a run of " << wholeRun.count()
       << " ms:";
  for (const Profile::Activity& cost : costs) {
    text << '\n'
         << std::right << std::setw(10) << Milliseconds(cost.ownTime).count() << " ms  "
         << std::left << std::setw(10) << nameOf(cost.kind) << cost.name << ", " << cost.count
         << (cost.count == 1 ? " time" : " times");
    if (cost.bytes > 0) text << ", " << static_cast<double>(cost.bytes) / (1 << 20) << " MiB";
  }
  return text.str();
}

}  // namespace

bool saveProfile(const Profile& profile, const std::string& path) {
  const Profile::Clock::time_point end = Profile::Clock::now();
  const Profile::Record record = profile.record();
  complain(largestCosts(record.activities, end - record.start));
  if (record.intervals.size() == Profile::kMaxIntervals) {
    complain(base::concat("the trace holds only the first ", Profile::kMaxIntervals, " events"));
  }
  std::ofstream file(path);
  writeTrace(file, record);
  file.close();
  if (!file) {
    complain(base::concat("cannot write ", path, ": ", std::generic_category().message(errno)));
  }
  return file.good();
}

}  // namespace webcl::cli
