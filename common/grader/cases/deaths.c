/* How a task ends when it does not return. The handlers here run in a process that is about to die,
 * and if they fail, the supervisor still has its wait status. */
#include "cases/trial.h"

#include "base/alloc.h"
#include "base/trace.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

static void note_place(Trace trace) {
    /* Naming the line allocates, and the task may have been stopped inside malloc. */
    signal(SIGALRM, SIG_DFL);
    alarm(5);
    PlaceId id = trace_place(&trace);
    Place place = place_of(id);
    if (id != NOWHERE && strncmp(place.file, "tests/", 6) != 0)
        snprintf(trial.progress->death, sizeof trial.progress->death, " at %s:%d", place.file,
                 place.line);
}

// NOLINTBEGIN(bugprone-signal-handler)
static void on_fatal_signal(int number, siginfo_t *info, void *context) {
    (void)info;
    trial.progress->is_hopeless |= number == SIGPROF || number == SIGALRM || number == SIGXFSZ;
    note_place(trace_interrupted(context));
    raise(number); /* SA_RESETHAND has put the default action back */
}
// NOLINTEND(bugprone-signal-handler)

static void on_early_exit(int status, void *context) {
    (void)context;
    fflush(NULL);
    if (status == 0) { /* after a failed check, the message names the line */
        enum { OWN_FRAMES = 2 };
        Trace trace = trace_here();
        trace.depth -= OWN_FRAMES;
        memmove(trace.returns, trace.returns + OWN_FRAMES, (size_t)trace.depth * sizeof(void *));
        note_place(trace);
    }
    _exit(status);
}

void watch_for_death(void) {
    static char stack[1 << 18]; /* the task's own may have overflowed */
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    static const int FATAL[] = {SIGSEGV, SIGBUS,  SIGFPE,  SIGILL,
                                SIGABRT, SIGPROF, SIGALRM, SIGXFSZ};
    struct sigaction action = {.sa_sigaction = on_fatal_signal,
                               .sa_flags =
                                   (int)(SA_SIGINFO | SA_ONSTACK | SA_RESETHAND | SA_NODEFER)};
    for (size_t i = 0; i < COUNT_OF(FATAL); i++)
        sigaction(FATAL[i], &action, NULL);
    on_exit(on_early_exit, NULL);
    trace_here(); /* the first trace loads the unwinder, which a handler must not do */
}

/* Processor time, so that a busy machine changes no score. The alarm is for a task that sleeps. */
void set_time_limit(bool running) {
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = running ? CPU_SECONDS : 0}, NULL);
    alarm(running ? WALL_SECONDS : 0);
}

char *describe_death(int wait_status) {
    const char *place = trial.progress->death;
    if (WIFEXITED(wait_status) && WEXITSTATUS(wait_status) == 0)
        return must_format("it ended the program with exit(0)%s instead of returning", place);
    if (WIFEXITED(wait_status))
        return must_format("it ended the program with status %d instead of returning",
                           WEXITSTATUS(wait_status));
    switch (WTERMSIG(wait_status)) {
    case SIGPROF:
        return must_format("it hangs: it was still running%s after %d seconds of processor time",
                           place, CPU_SECONDS);
    case SIGALRM:
        return must_format("it hangs: it was still waiting%s after %d seconds", place,
                           WALL_SECONDS);
    case SIGXFSZ: return must_format("it prints without end%s", place);
    default:
        return must_format("it crashed%s: %s (SIG%s)", place, strsignal(WTERMSIG(wait_status)),
                           sigabbrev_np(WTERMSIG(wait_status)));
    }
}
