// The process that owns NVRTC. It takes a kernel file and its headers as text on the channel, and
// answers with code, again and again. It can read no file but the toolkit's headers.
//   warpbook_compiler HEADERS LIBRARY
//   warpbook_compiler HEADERS           only says how it would be confined
#include <nvrtc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <cstdio>

#include "base/files.hpp"
#include "base/loader.hpp"
#include "process/confinement.hpp"
#include "process/descriptor.hpp"
#include "toolchain/compiler_messages.hpp"

#define NVRTC(function) warpbook::loader::find<decltype(function)>(#function)

namespace warpbook::toolchain {
namespace {

// A few lines of macros can expand without end.
constexpr rlim_t kMostMemory = rlim_t{2} << 30;

std::vector<const char*> pointersTo(const std::vector<std::string>& strings) {
  std::vector<const char*> pointers;
  pointers.reserve(strings.size());
  for (const std::string& text : strings) {
    pointers.push_back(text.c_str());
  }
  return pointers;
}

template <class GetSize, class Get>
std::string bytesOf(nvrtcProgram program, GetSize getSize, Get get) {
  std::size_t size = 0;
  if (getSize(program, &size) != NVRTC_SUCCESS || size == 0) return "";
  std::string bytes(size, '\0');
  return get(program, bytes.data()) == NVRTC_SUCCESS ? bytes : "";
}

std::string upToNull(const std::string& text) { return text.substr(0, text.find('\0')); }

CompilerAnswer compile(const CompilerQuestion& question) {
  std::vector<const char*> names;
  std::vector<const char*> texts;
  for (const CompilerFile& file : question.files) {
    names.push_back(file.name.c_str());
    texts.push_back(file.text.c_str());
  }
  nvrtcProgram program = nullptr;
  NVRTC(nvrtcCreateProgram)(&program, texts.at(0), names.at(0), static_cast<int>(names.size()) - 1,
                            texts.data() + 1, names.data() + 1);
  for (const std::string& instance : question.instances) {
    NVRTC(nvrtcAddNameExpression)(program, instance.c_str());
  }
  const std::vector<std::string>& options = question.options;
  const nvrtcResult status = NVRTC(nvrtcCompileProgram)(program, static_cast<int>(options.size()),
                                                        pointersTo(options).data());
  CompilerAnswer answer;
  answer.log = upToNull(bytesOf(program, NVRTC(nvrtcGetProgramLogSize), NVRTC(nvrtcGetProgramLog)));
  if (status == NVRTC_SUCCESS) {
    answer.ptx = upToNull(bytesOf(program, NVRTC(nvrtcGetPTXSize), NVRTC(nvrtcGetPTX)));
    answer.cubin = bytesOf(program, NVRTC(nvrtcGetCUBINSize), NVRTC(nvrtcGetCUBIN));
  } else if (status != NVRTC_ERROR_COMPILATION) {
    answer.failure = NVRTC(nvrtcGetErrorString)(status);
  }
  NVRTC(nvrtcDestroyProgram)(&program);
  return answer;
}

// Where ptxas has both figures and an error to report, NVRTC's log keeps only the figures.
CompilerAnswer compileAndExplain(CompilerQuestion question) {
  CompilerAnswer answer = compile(question);
  if (!answer.ptx.empty() || !answer.failure.empty() ||
      answer.log.find("ptxas info") == std::string::npos)
    return answer;
  std::erase(question.options, kAskForFigures);
  return compile(question);
}

// For a process whose root the headers' folder has become. Others know them by their real paths.
CompilerAnswer compileInside(const std::string& headers, CompilerQuestion question) {
  const std::string includeOption = "-I" + headers;
  for (std::string& option : question.options) {
    option = replaced(option, includeOption, "-I/");
  }
  CompilerAnswer answer = compileAndExplain(std::move(question));
  std::string ptx;
  for (std::string line : split(answer.ptx, '\n')) {
    const std::vector<std::string> pieces = split(line, '"');
    if (line.starts_with("\t.file") && pieces.size() > 1 && access(pieces[1].c_str(), F_OK) == 0)
      line.insert(pieces[0].size() + 1, headers);
    ptx += line + "\n";
  }
  answer.ptx = ptx;
  return answer;
}

// NVRTC would look for its second library only when it compiles. Returns why not, or nothing.
std::string loadNvrtc(const char* library) {
  if (std::string failure = loader::load(library); !failure.empty()) return failure;
  int major = 0;
  int minor = 0;
  NVRTC(nvrtcVersion)(&major, &minor);
  const std::string version = std::to_string(major) + "." + std::to_string(minor);
  return loader::load(("libnvrtc-builtins.so." + version).c_str());
}

// The runner asks again only once it has been answered.
std::optional<CompilerQuestion> receive() {
  std::string bytes;
  std::array<char, 1 << 16> buffer{};
  while (true) {
    const ssize_t count =
        TEMP_FAILURE_RETRY(read(process::kChannelDescriptor, buffer.data(), buffer.size()));
    if (count <= 0) return std::nullopt;
    bytes.append(buffer.data(), count);
    if (const auto message = wholeMessageIn(bytes)) return fromCbor<CompilerQuestion>(*message);
  }
}

void send(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count =
        TEMP_FAILURE_RETRY(write(process::kChannelDescriptor, bytes.data(), bytes.size()));
    if (count <= 0) return;
    bytes.remove_prefix(count);
  }
}

}  // namespace
}  // namespace warpbook::toolchain

int main(int count, char** arguments) {
  using namespace warpbook;
  using process::Confinement;
  if (count == 2) {
    const process::Confinement means = process::confineTo(arguments[1]);
    std::fputs(means == process::Confinement::Landlock ? "Landlock" : "chroot", stdout);
    return means == process::Confinement::None ? 1 : 0;
  }
  if (count != 3) {
    std::fputs("This is a part of Warpbook, which starts it when it is needed.\n", stderr);
    return 2;
  }
  const rlimit memory{toolchain::kMostMemory, toolchain::kMostMemory};
  setrlimit(RLIMIT_DATA, &memory);
  toolchain::CompilerAnswer refusal;
  refusal.failure = toolchain::loadNvrtc(arguments[2]);
  const bool isInside = process::confineTo(arguments[1]) == process::Confinement::Chroot;
  const auto answerTo = [&](const toolchain::CompilerQuestion& question) {
    if (!refusal.failure.empty()) return refusal;
    return isInside ? toolchain::compileInside(arguments[1], question)
                    : toolchain::compileAndExplain(question);
  };
  while (const auto question = toolchain::receive()) {
    toolchain::send(toolchain::withSize(toCbor(answerTo(*question))));
  }
  return 0;
}
