/* The limits are set before the program starts, since a student's code can run ahead of any of
 * ours. For the simulator the program is linked statically, and so need not even open a file. A
 * kernel that lacks one of these means goes without it; see handouts/guide/sandbox.md. */
#include "cases/confine.h"

#include "base/alloc.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <signal.h>
#include <stdint.h>
#include <sys/prctl.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#ifdef __aarch64__
#define ARCHITECTURE AUDIT_ARCH_AARCH64
#else
#define ARCHITECTURE AUDIT_ARCH_X86_64
#endif

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define UNLESS(value, skipped) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, 0, skipped)
#define ALLOW BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)
#define REFUSE BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS)
#define ALWAYS(name) UNLESS(SYS_##name, 1), ALLOW

/* Only a call of execve that bears `key` goes through, so ours does and no later one. */
static void filter_system_calls(uint32_t key) {
    // clang-format off
    struct sock_filter rules[] = {
        LOAD(arch), BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, ARCHITECTURE, 1, 0), REFUSE, LOAD(nr),
        ALWAYS(sendto), ALWAYS(recvfrom), ALWAYS(read), ALWAYS(write), ALWAYS(writev),
        ALWAYS(brk), ALWAYS(mmap), ALWAYS(munmap), ALWAYS(mremap), ALWAYS(mprotect), ALWAYS(madvise),
        ALWAYS(rt_sigaction), ALWAYS(rt_sigprocmask), ALWAYS(rt_sigreturn), ALWAYS(sigaltstack),
        ALWAYS(futex), ALWAYS(set_tid_address), ALWAYS(set_robust_list), ALWAYS(rseq),
        ALWAYS(sched_yield), ALWAYS(sched_getaffinity), ALWAYS(getpid), ALWAYS(gettid),
        ALWAYS(clock_gettime), ALWAYS(gettimeofday), ALWAYS(clock_nanosleep), ALWAYS(nanosleep),
        ALWAYS(getrandom), ALWAYS(uname), ALWAYS(restart_syscall), ALWAYS(exit), ALWAYS(exit_group),
#ifdef SYS_arch_prctl
        ALWAYS(arch_prctl),
#endif
        UNLESS(SYS_execve, 4), LOAD(args[5]), UNLESS(key, 1), ALLOW, REFUSE,
        /* Threads, and no processes. */
        UNLESS(SYS_clone, 4), LOAD(args[0]), BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, CLONE_THREAD, 0, 1),
        ALLOW, REFUSE,
        /* abort(), and no other signal to anybody. */
        UNLESS(SYS_tgkill, 5), LOAD(args[0]), UNLESS((uint32_t)getpid(), 3),
        LOAD(args[2]), UNLESS(SIGABRT, 1), ALLOW, REFUSE,
    };
    // clang-format on
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){COUNT_OF(rules), rules});
}

/* A driver makes calls of every kind, but changes no file outside these two folders. */
static void forbid_changes_to_files(void) {
    static const char *const WRITABLE[] = {"/dev", "/proc"};
    const uint64_t changes = LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_REMOVE_FILE |
                             LANDLOCK_ACCESS_FS_REMOVE_DIR | LANDLOCK_ACCESS_FS_MAKE_REG |
                             LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_MAKE_SYM;
    long rules = syscall(SYS_landlock_create_ruleset, &changes, sizeof changes, 0);
    for (size_t i = 0; rules >= 0 && i < COUNT_OF(WRITABLE); i++)
        syscall(
            SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH,
            &(struct landlock_path_beneath_attr){changes, open(WRITABLE[i], O_PATH | O_CLOEXEC)},
            0);
    syscall(SYS_landlock_restrict_self, rules, 0);
}

void exec_confined(const char *program, bool needs_driver) {
    const rlim_t most_data = (rlim_t)4 << 30;
    uint32_t key = 0;
    if (getrandom(&key, sizeof key, 0) != sizeof key || prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0)
        return;
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (needs_driver) {
        syscall(SYS_capset, &(struct __user_cap_header_struct){_LINUX_CAPABILITY_VERSION_3, 0},
                (struct __user_cap_data_struct[2]){{0}});
        forbid_changes_to_files();
    } else {
        setrlimit(RLIMIT_DATA, &(struct rlimit){most_data, most_data});
        filter_system_calls(key);
    }
    syscall(SYS_execve, program, (const char *[]){program, NULL},
            needs_driver ? environ : (char *[]){NULL}, 0, 0, (unsigned long)key);
}
