// What tests and benchmarks share: the built product, scratch folders and child processes.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/layout.hpp"
#include "base/problem.hpp"
#include "course/course.hpp"
#include "process/process.hpp"

namespace warpbook::testing {

// The tree that was built, and a second one whose only lesson is tests/course_of_faults. Asking for
// either also moves the build cache out of the user's home.
Layout product();
Layout courseOfFaults();

const course::Course& builtInCourse();
std::vector<std::string> builtInLessonIds();  // those that are broken too
const wording::Strings& english();

// "sim" or "gpu". Nothing if there is no GPU, unless WARPBOOK_REQUIRE_GPU=1 makes that an error.
std::optional<report::Device> findDevice(const std::string& name);

class Scratch {
 public:
  enum class Name { Awkward, Plain };

  // An awkward name has spaces and Chinese in it.
  explicit Scratch(Name name = Name::Awkward);
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  [[nodiscard]] const Path& path() const { return path_; }

  // Creates the folders on the way. Text that starts with #! is made executable.
  Path write(const Path& name, const std::string& content) const;

 private:
  Path path_;
};

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

// Runs the program of this tree, with no display unless the environment gives one.
Outcome warpbook(const Layout& layout, const std::vector<std::string>& arguments,
                 process::Environment environment = {});

// Makes the simulator's libraries pass for NVIDIA's, as a card whose profile has these changes.
process::Environment standInGpu(const Scratch& scratch, const std::string& changesAsJson);

// The English for the Problem that this throws; empty if it throws none.
std::string problemOf(const std::function<void()>& action);

double monotonicSeconds();

// Polls for up to 45 s.
bool eventually(const std::function<bool()>& condition);

// The lesson programs that are children of this process.
std::vector<pid_t> lessonProcessesOf(pid_t parent);
bool isAlive(pid_t process);

}  // namespace warpbook::testing
