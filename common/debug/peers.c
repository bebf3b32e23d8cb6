#include "peers.h"

#include "base/files.h"
#include "base/process.h"
#include "debug/addresses.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

Channel gdb = {STDIN_FILENO, STDOUT_FILENO, .acknowledges = true};
Channel gdbserver = {.acknowledges = true};
pid_t program;

static int listener = -1, simulator = -1;
static int remarks = -1; /* gdbserver's, which matter only if it fails */
static const char *functions_path;
static char stop[MESSAGE_BYTES];
static bool has_stop;

static void listen_for_simulators(void) {
    struct sockaddr_un name = {.sun_family = AF_UNIX};
    snprintf(name.sun_path + 1, sizeof name.sun_path - 1, "cuda-workbook-kernels-%d", getpid());
    listener = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
    if (bind(listener, (struct sockaddr *)&name, sizeof name) != 0 || listen(listener, 1) != 0)
        die("cannot listen for the simulator: %s", strerror(errno));
    setenv(DEBUGGER_VARIABLE, name.sun_path + 1, 1);
}

void start_peers(char **command, const char *functions) {
    functions_path = functions;
    listen_for_simulators();
    int ends[2];
    remarks = memfd_create("gdbserver", MFD_CLOEXEC);
    if (remarks < 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        die("cannot start gdbserver: %s", strerror(errno));
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, remarks, STDERR_FILENO);
    int error = posix_spawnp(&(pid_t){0}, command[0], &actions, NULL, command, environ);
    if (error)
        die("cannot run %s: %s", command[0], strerror(error));
    close(ends[1]);
    gdbserver.input = gdbserver.output = ends[0];
    signal(SIGPIPE, SIG_IGN);
}

Packet receive_from_gdbserver(void) {
    enum { MOST_REMARKS = 4000 };
    Packet packet = receive_packet(&gdbserver);
    if (!packet.text)
        die("gdbserver has ended.\n%s",
            read_text(must_format("/proc/self/fd/%d", remarks), MOST_REMARKS));
    return packet;
}

Packet ask_gdbserver(const char *request) {
    send_text(&gdbserver, "%s", request);
    return receive_from_gdbserver();
}

static void drop_simulator(void) {
    if (simulator >= 0)
        close(simulator);
    simulator = -1;
    has_stop = false;
}

void forget_program(void) {
    drop_simulator();
    program = 0;
}

static void interrupt_program(void) {
    if (program > 0)
        kill(program, SIGINT);
}

/* NULL if it was a stop. */
static const char *receive_from_simulator(void) {
    static char message[MESSAGE_BYTES];
    ssize_t size = simulator < 0 ? 0 : recv(simulator, message, sizeof message - 1, 0);
    message[size > 0 ? size : 0] = '\0';
    if (size <= 0)
        drop_simulator();
    if (message[0] != STOP_MARK)
        return message;
    memcpy(stop, message + 1, (size_t)size);
    has_stop = true;
    interrupt_program();
    return NULL;
}

const char *ask_simulator(const char *format, ...) {
    static char request[MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(request, sizeof request - 1, format, arguments);
    va_end(arguments);
    if (simulator >= 0)
        send(simulator, request, strlen(request), MSG_NOSIGNAL);
    const char *answer = NULL;
    while (!answer)
        answer = receive_from_simulator();
    return answer;
}

/* Anybody on the machine can see the socket's name. */
static void accept_simulator(const char *greeting) {
    int caller = accept4(listener, NULL, NULL, SOCK_CLOEXEC);
    struct ucred who = {0};
    if (getsockopt(caller, SOL_SOCKET, SO_PEERCRED, &who, &(socklen_t){sizeof who}) != 0 ||
        who.uid != getuid()) {
        close(caller);
        return;
    }
    drop_simulator();
    simulator = caller;
    send(simulator, functions_path, strlen(functions_path), MSG_NOSIGNAL);
    ask_simulator("%s", greeting);
}

Packet await_stop(const char *greeting) {
    for (bool has_news = has_buffered(&gdbserver); !has_news;) {
        struct pollfd files[] = {{gdb.input, POLLIN, 0},
                                 {gdbserver.input, POLLIN, 0},
                                 {simulator, POLLIN, 0},
                                 {listener, POLLIN, 0}};
        poll(files, COUNT_OF(files), has_buffered(&gdb) ? 0 : -1);
        if (has_buffered(&gdb) || (files[0].revents && has_arrived(&gdb))) {
            if (!receive_packet(&gdb).text)
                exit(EXIT_SUCCESS);
            interrupt_program();
        }
        if (files[2].revents)
            receive_from_simulator();
        if (files[3].revents)
            accept_simulator(greeting);
        has_news = files[1].revents && has_arrived(&gdbserver);
    }
    return receive_from_gdbserver();
}

const char *take_simulators_stop(void) {
    bool had_stop = has_stop;
    has_stop = false;
    return had_stop ? stop : NULL;
}
