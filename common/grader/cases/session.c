#include "cases/session.h"

#include "backend.h"
#include "base/files.h"
#include "base/process.h"
#include "cases/confine.h"
#include "cases/trial.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { TICKS_A_SECOND = 10, MAX_PRINTED_BYTES = 32 << 20 };

sigjmp_buf session_escape;
Ending session_ending;

static pid_t task; /* 0 if there is none, or a debugger has it */
static int wire = -1, printed = -1;

/* No limit goes by the clock on the wall, so a busy or suspended machine changes no grade. */
static double cpu_at_start;
static unsigned ticks_asleep, ticks_since_alarm;
static const Ending *excess;

static double seconds_on(clockid_t clock) {
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double cpu_seconds(void) {
    clockid_t clock = 0;
    return seconds_on(CLOCK_THREAD_CPUTIME_ID) +
           (task && clock_getcpuclockid(task, &clock) == 0 ? seconds_on(clock) : 0);
}

void session_restart_limits(void) {
    cpu_at_start = cpu_seconds();
    ticks_asleep = ticks_since_alarm = 0;
    excess = NULL;
}

static void join_debugger(void) {
    struct sockaddr_un name = {.sun_family = AF_UNIX};
    snprintf(name.sun_path + 1, sizeof name.sun_path - 1, "%s", text_field(trial.debug, "address"));
    wire = socket(AF_UNIX, SOCK_STREAM, 0);
    if (connect(wire, (struct sockaddr *)&name, sizeof name) != 0)
        die("cannot reach the debugger: %s", strerror(errno));
}

void session_start(void) {
    if (wire >= 0)
        return;
    if (*text_field(trial.debug, "address")) {
        join_debugger();
        return;
    }
    const char *program = text_field(trial.orders, "program");
    int ends[2], output[2], failure[2], error = 0;
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0 || pipe(output) != 0 ||
        pipe2(failure, O_CLOEXEC) != 0 || (task = fork()) < 0)
        die("cannot start a process: %s", strerror(errno));
    if (task == 0) {
        dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
        dup2(output[1], STDOUT_FILENO);
        dup2(output[1], STDERR_FILENO);
        int report = fcntl(failure[1], F_DUPFD, WIRE + 2);
        dup2(ends[1], WIRE);
        dup3(report, WIRE + 1, O_CLOEXEC);
        closefrom(WIRE + 2);
        sigset_t none;
        sigemptyset(&none);
        sigprocmask(SIG_SETMASK, &none, NULL);
        exec_confined(program, !backend_is_simulator());
        (void)!write(WIRE + 1, &errno, sizeof errno);
        _exit(EXIT_FAILURE);
    }
    close(ends[1]);
    close(output[1]);
    close(failure[1]);
    if (read(failure[0], &error, sizeof error) > 0)
        die("cannot run %s: %s", program, strerror(error));
    close(failure[0]);
    wire = ends[0];
    printed = output[0];
    fcntl(printed, F_SETFL, O_NONBLOCK);
    session_restart_limits();
}

void collect_printed(void) {
    char text[1 << 16];
    ssize_t length = printed < 0 ? -1 : read(printed, text, sizeof text);
    if (length > 0)
        note_printed(text, (size_t)length);
    if (length == 0) {
        close(printed);
        printed = -1;
    }
}

void session_end(void) {
    if (task) {
        kill(task, SIGKILL);
        waitpid(task, NULL, 0);
    }
    collect_printed();
    close(printed);
    close(wire);
    task = 0;
    wire = printed = -1;
}

void abandon_session(Ending ending) {
    session_ending = ending;
    if (excess) { /* its last words only say where it was */
        session_ending = *excess;
        session_ending.trace = ending.trace;
    }
    session_end();
    siglongjmp(session_escape, 1);
}

static bool is_asleep(void) {
    char *status = read_text(must_format("/proc/%d/stat", task), 1024);
    bool sleeps = strrchr(status, ')') && starts_with(strrchr(status, ')'), ") S");
    free(status);
    return sleeps;
}

static void check_limits(bool is_tick) {
    static const Ending RUNNING = {.kind = ENDED_RUNNING}, WAITING = {.kind = ENDED_WAITING},
                        PRINTING = {.kind = ENDED_PRINTING};
    if (!task)
        return;
    if (excess) {
        ticks_since_alarm += is_tick;
        if (ticks_since_alarm > TICKS_A_SECOND ||
            trial.try.printed_bytes > 2 * (size_t)MAX_PRINTED_BYTES ||
            cpu_seconds() - cpu_at_start > CPU_SECONDS + 1)
            abandon_session(*excess);
        return;
    }
    ticks_asleep += is_tick && is_asleep();
    excess = cpu_seconds() - cpu_at_start > CPU_SECONDS        ? &RUNNING
             : ticks_asleep > WAITING_SECONDS * TICKS_A_SECOND ? &WAITING
             : trial.try.printed_bytes > MAX_PRINTED_BYTES     ? &PRINTING
                                                               : NULL;
    if (excess)
        kill(task, SIGALRM);
}

static void wait_for(short events) {
    struct pollfd files[] = {{wire, events, 0}, {printed, POLLIN, 0}};
    int ready = poll(files, COUNT_OF(files), 1000 / TICKS_A_SECOND);
    if (files[1].revents)
        collect_printed();
    check_limits(ready == 0);
}

/* The task has closed its socket with no last words. It cannot send itself any of the signals by
 * which a user or a machine ends a process. */
static _Noreturn void find_out_end(void) {
    if (!task)
        _exit(EXIT_SUCCESS);
    close(wire);
    wire = -1;
    int status = 0;
    while (waitpid(task, &status, WNOHANG) == 0) {
        collect_printed();
        usleep(1000);
        check_limits(true);
    }
    task = 0;
    int number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (number == SIGKILL || number == SIGTERM || number == SIGINT || number == SIGHUP)
        die("the task's process was ended from outside (%s); is the machine short of memory?",
            strsignal(number));
    abandon_session(number ? (Ending){ENDED_BY_SIGNAL, .number = number}
                           : (Ending){ENDED_BY_EXIT, .number = WEXITSTATUS(status)});
}

/* If the task has gone, the next message tells how. */
static void send_bytes(const void *bytes, size_t count) {
    for (size_t done = 0; done < count;) {
        ssize_t sent =
            send(wire, (const char *)bytes + done, count - done, MSG_NOSIGNAL | MSG_DONTWAIT);
        if (sent < 0 && errno != EAGAIN && errno != EINTR)
            return;
        if (sent < 0)
            wait_for(POLLOUT);
        done += sent > 0 ? (size_t)sent : 0;
    }
}

void send_message(Message message, const void *bytes) {
    send_bytes(&message, sizeof message);
    if (bytes)
        send_bytes(bytes, message.size);
}

void receive_bytes(void *bytes, size_t count) {
    for (size_t done = 0; done < count;) {
        wait_for(POLLIN);
        ssize_t received = recv(wire, (char *)bytes + done, count - done, MSG_DONTWAIT);
        if (received == 0 || (received < 0 && errno != EAGAIN && errno != EINTR))
            find_out_end();
        done += received > 0 ? (size_t)received : 0;
    }
}

void receive_message(Message *message) {
    receive_bytes(message, sizeof *message);
    message->name[sizeof message->name - 1] = '\0';
    if ((unsigned)message->trace.depth > TRACE_DEPTH)
        abandon_session((Ending){.kind = ENDED_BABBLING});
    if (message->kind == MESSAGE_EXIT || message->kind == MESSAGE_CRASH || excess)
        abandon_session((Ending){message->kind == MESSAGE_EXIT ? ENDED_BY_EXIT : ENDED_BY_SIGNAL,
                                 message->number, message->address, message->trace});
    if (message->kind != MESSAGE_CALL && message->kind != MESSAGE_RETURN)
        abandon_session((Ending){.kind = ENDED_BABBLING});
}

char *describe_ending(const Ending *ending) {
    int number = ending->number;
    if (ending->kind == ENDED_BY_EXIT && number != 0) /* a failed check has named its own line */
        return must_format("it ended the program with status %d instead of returning", number);
    Place line = place_of(trace_place(&ending->trace));
    const char *place = line.line > 0 && !starts_with(line.file, "tests/")
                            ? must_format(" at %s:%d", line.file, line.line)
                            : "";
    switch (ending->kind) {
    case ENDED_BY_EXIT:
        return must_format("it ended the program with exit(0)%s instead of returning", place);
    case ENDED_RUNNING:
        return must_format("it hangs: it was still running%s after %d seconds of processor time",
                           place, CPU_SECONDS);
    case ENDED_WAITING:
        return must_format("it hangs: it was still waiting%s after %d seconds", place,
                           WAITING_SECONDS);
    case ENDED_PRINTING: return must_format("it prints without end%s", place);
    case ENDED_BY_SIGNAL:
        return must_format("it crashed%s: %s (SIG%s)", place, strsignal(number),
                           sigabbrev_np(number) ? sigabbrev_np(number) : "?");
    default: return must_format("it wrote to the grader's socket, or over the runtime's memory");
    }
}
