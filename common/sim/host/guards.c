#include "host/guards.h"

#include "host/hooks.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

typedef struct {
    char *start, *end;
} Guard;

enum { MAX_GUARDS = 128 };

static Guard guards[MAX_GUARDS];
static atomic_size_t guard_count, lowerings, steps;
static _Thread_local bool is_stepping;

/* A debugger would stop at each fault, and take each step for its own. */
static bool is_being_debugged(void) {
    static enum { UNKNOWN, NO, YES } answer;
    FILE *status = answer == UNKNOWN ? fopen("/proc/self/status", "r") : NULL;
    answer = answer == UNKNOWN ? NO : answer;
    for (char line[256]; status && fgets(line, sizeof line, status);)
        if (strstr(line, "TracerPid:") == line && !strstr(line, "\t0\n"))
            answer = YES;
    if (status)
        fclose(status);
    return answer == YES;
}

void guard_raise(void *pages, size_t bytes, bool allows_reads) {
    if (guard_count == MAX_GUARDS || is_being_debugged())
        return;
    guards[guard_count] = (Guard){pages, (char *)pages + bytes};
    guard_count++;
    mprotect(pages, bytes, allows_reads ? PROT_READ : PROT_NONE);
}

static void open_pages(const char *start, const char *end) {
    start -= (uintptr_t)start % (uintptr_t)getpagesize();
    mprotect((void *)start, (size_t)(end - start), PROT_READ | PROT_WRITE);
}

void guards_lower(void) {
    for (; guard_count > 0; guard_count--) {
        open_pages(guards[guard_count - 1].start, guards[guard_count - 1].end);
        lowerings++;
    }
}

static bool is_guarded(const char *address, size_t bytes) {
    for (size_t i = 0, count = guard_count; i < count; i++)
        if (address < guards[i].end && guards[i].start < address + bytes)
            return true;
    return false;
}

/* The program does not know that it is calling anything, so its errno must stay. */
static void ask(const void *address, size_t bytes, HostAccess access, const Trace *trace) {
    int error = errno;
    __cudaHostAccess(address, bytes, (int)access, trace);
    errno = error;
}

#ifdef __x86_64__
enum { TRAP_FLAG = 0x100, WRITE_FAULT = 2 };

static void on_step(int number, siginfo_t *info, void *context) {
    (void)info;
    if (!is_stepping) {
        signal(number, SIG_DFL);
        raise(number);
        return;
    }
    is_stepping = false;
    ((ucontext_t *)context)->uc_mcontext.gregs[REG_EFL] &= ~TRAP_FLAG;
    ask(NULL, 0, HOST_READS, &(Trace){0}); /* any call raises the guards again */
}

/* Has the guard put back after this one instruction. */
static void step(ucontext_t *context) {
    struct sigaction action = {.sa_sigaction = on_step, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigaction(SIGTRAP, &action, NULL);
    context->uc_mcontext.gregs[REG_EFL] |= TRAP_FLAG;
    is_stepping = true;
}

static HostAccess faulting_access(const ucontext_t *context) {
    extern char etext; /* the libraries' code, such as memcpy, lies above the program's own */
    const greg_t *registers = context->uc_mcontext.gregs;
    return registers[REG_ERR] & WRITE_FAULT                    ? HOST_WRITES
           : (uintptr_t)registers[REG_RIP] < (uintptr_t)&etext ? HOST_READS
                                                               : HOST_MOVES;
}
#else
/* Here a page stays open until the next call, and a write passes for a read. */
static void step(ucontext_t *context) {
    (void)context;
}

static HostAccess faulting_access(const ucontext_t *context) {
    (void)context;
    return HOST_MOVES;
}
#endif

bool guards_take_fault(const siginfo_t *info, void *context, size_t most_steps) {
    /* Another thread may have lowered the guard already, so only a second try can tell. */
    static _Thread_local size_t lowerings_at_last_try;
    const char *address = info->si_addr;
    if (info->si_code != SEGV_ACCERR ||
        (!is_guarded(address, 1) && lowerings == lowerings_at_last_try))
        return false;
    bool may_step = steps++ < most_steps;
    HostAccess access = faulting_access(context);
    Trace trace = trace_interrupted(context);
    ask(address, 1, access, &trace);
    if (!may_step && access == HOST_READS) /* what follows on this page will go unseen */
        ask(address, 1, HOST_MOVES, &trace);
    lowerings_at_last_try = lowerings;
    if (!is_guarded(address, 1))
        return true;
    /* Asking has shut every page again, and an instruction in mid-step needs more than one. */
    for (size_t i = 0, count = is_stepping || !may_step ? guard_count : 0; i < count; i++)
        open_pages(guards[i].start, guards[i].end);
    open_pages(address, address + 1);
    if (may_step)
        step(context);
    return true;
}

void guards_announce(const void *address, size_t bytes, HostAccess access) {
    if (!is_guarded(address, bytes))
        return;
    Trace trace = trace_here();
    ask(address, bytes, access, &trace);
    if (is_guarded(address, bytes))
        open_pages(address, (const char *)address + bytes);
}
