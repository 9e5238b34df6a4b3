#include "process/sandbox_entry/system_calls.hpp"

#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <memory>

#include "base/files.hpp"

namespace warpbook::process {
namespace {

// Left out on purpose: calls that connect, that leave the session, that make links or folders,
// that change a file's owner, mode or dates, and that reach into another process.
constexpr const char* kAlwaysAllowed =
    "read write readv writev pread64 pwrite64 preadv pwritev lseek close close_range dup dup2 dup3 "
    "pipe pipe2 poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait "
    "epoll_pwait eventfd eventfd2 timerfd_create timerfd_settime timerfd_gettime "
    "creat stat fstat lstat newfstatat statx statfs fstatfs access faccessat faccessat2 "
    "readlink readlinkat getdents getdents64 getcwd chdir fchdir rename renameat renameat2 unlink "
    "unlinkat ftruncate fsync fdatasync flock fadvise64 umask memfd_create "
    "mmap munmap mremap mprotect madvise msync mincore mlock munlock brk membarrier "
    "get_mempolicy set_mempolicy mbind "
    "fork vfork execve wait4 waitid exit exit_group futex set_robust_list set_tid_address rseq "
    "arch_prctl sched_yield sched_getaffinity sched_getparam sched_getscheduler "
    "sched_get_priority_max sched_get_priority_min getcpu getpriority "
    "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait rt_sigpending "
    "sigaltstack restart_syscall pause alarm setitimer getitimer "
    "nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times "
    "getpid getppid gettid getpgrp getuid geteuid getgid getegid getgroups getresuid getresgid "
    "getrlimit getrusage uname sysinfo getrandom "
    "bind listen getsockname getsockopt setsockopt sendto recvfrom";

constexpr std::uint64_t kNamespaceFlags = CLONE_NEWNS | CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNET;
constexpr std::uint64_t kSocketTypeBits = 0xF;

class Filter {
 public:
  // Any failure leaves a call forbidden, and is remembered.
  void allow(const std::string& call, std::initializer_list<scmp_arg_cmp> conditions = {}) {
    isWhole_ &= seccomp_rule_add_array(rules_.get(), SCMP_ACT_ALLOW,
                                       seccomp_syscall_resolve_name(call.c_str()),
                                       conditions.size(), conditions.begin()) == 0;
  }
  void refuse(const char* call, int error) {
    isWhole_ &= seccomp_rule_add(rules_.get(), SCMP_ACT_ERRNO(error),
                                 seccomp_syscall_resolve_name(call), 0) == 0;
  }
  [[nodiscard]] bool load() const { return isWhole_ && seccomp_load(rules_.get()) == 0; }
  [[nodiscard]] bool write(int to) const {
    return isWhole_ && seccomp_export_bpf(rules_.get(), to) == 0;
  }

 private:
  // With this error, the C library falls back from a new call to an older one.
  std::unique_ptr<void, void (*)(void*)> rules_{seccomp_init(SCMP_ACT_ERRNO(ENOSYS)),
                                                seccomp_release};
  bool isWhole_ = true;
};

scmp_arg_cmp equals(unsigned argument, std::uint64_t value, std::uint64_t bits = UINT32_MAX) {
  return {argument, SCMP_CMP_MASKED_EQ, bits, value};
}

Filter usualFilter() {
  Filter filter;
  for (const std::string& call : split(kAlwaysAllowed, ' ')) {
    filter.allow(call);
  }
  // Before Linux 6.2, Landlock lets a file that may only be read be opened and emptied.
  for (const auto& [call, flags] : {std::pair("open", 1U), std::pair("openat", 2U)}) {
    filter.allow(call, {equals(flags, 0, O_TRUNC)});
    filter.allow(call, {equals(flags, O_WRONLY, O_ACCMODE)});
    filter.allow(call, {equals(flags, O_RDWR, O_ACCMODE)});
  }
  filter.allow("clone", {equals(0, 0, kNamespaceFlags | CLONE_PARENT)});
  filter.allow("prlimit64", {equals(0, 0)});
  filter.allow("sched_setaffinity", {equals(0, 0)});
  for (const int command :
       {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETLK}) {
    filter.allow("fcntl", {equals(1, command)});
  }
  // By the second byte of the request: terminals and pipes, NVIDIA's two devices, and WSL2's.
  for (const unsigned char family : {'T', 'F', '\0', 'G'}) {
    filter.allow("ioctl", {equals(1, family << 8, 0xFF00)});
  }
  for (const int option : {PR_SET_NAME, PR_GET_NAME}) {
    filter.allow("prctl", {equals(0, option)});
  }
  // NVIDIA's driver listens on one. Without `connect` and `accept`, it leads nowhere.
  for (const int type : {SOCK_STREAM, SOCK_SEQPACKET}) {
    filter.allow("socket", {equals(0, AF_UNIX), equals(1, type, kSocketTypeBits)});
  }
  // The driver also looks for a daemon, and takes this answer to mean that there is none.
  filter.refuse("connect", ECONNREFUSED);
  return filter;
}

}  // namespace

bool limitSystemCalls() {
  Filter filter = usualFilter();
  for (const char* call : {"kill", "tgkill"}) {
    filter.allow(call, {equals(0, getpid())});
  }
  return filter.load();
}

bool writeSystemCallFilter(int descriptor) {
  Filter filter = usualFilter();
  filter.allow("kill");
  filter.allow("tgkill");
  return filter.write(descriptor);
}

}  // namespace warpbook::process
