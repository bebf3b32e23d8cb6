#include "debug/link.h"

#include "base/alloc.h"
#include "debug/addresses.h"

#include <sched.h>
#include <semaphore.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

enum { SERVER_STACK_BYTES = 1 << 20 };

static int debugger = -1;
static Server *serve;
static Table facts;
static sem_t resumed;
static atomic_bool is_paused;

static bool receive(char *message) {
    ssize_t length = recv(debugger, message, MESSAGE_BYTES - 1, 0);
    message[length > 0 ? length : 0] = '\0';
    return length > 0;
}

static void tell(const char *message) {
    send(debugger, message, strlen(message) + 1, MSG_NOSIGNAL);
}

static bool serve_one(void) {
    static char request[MESSAGE_BYTES], reply[MESSAGE_BYTES];
    if (!receive(request))
        return false;
    reply[0] = '\0';
    serve(request, reply);
    tell(reply);
    return true;
}

static int serve_all(void *unused) {
    (void)unused;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    while (serve_one())
        continue;
    kill(getppid(), SIGKILL); /* or it might wait for gdb for ever */
    return 0;
}

static void read_facts(void) {
    static char path[MESSAGE_BYTES];
    FILE *file = receive(path) ? fopen(path, "r") : NULL;
    for (CodeFact entry; file && fread(&entry, sizeof entry, 1, file) == 1;)
        table_put(&facts, entry.key, entry.value);
    if (file)
        fclose(file);
}

void link_open(Server *server) {
    if (!getenv(DEBUGGER_VARIABLE))
        return;
    struct sockaddr_un name = {.sun_family = AF_UNIX};
    snprintf(name.sun_path + 1, sizeof name.sun_path - 1, "%s", getenv(DEBUGGER_VARIABLE));
    unsetenv(DEBUGGER_VARIABLE);
    debugger = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
    serve = server;
    sem_init(&resumed, 0, 0);
    if (connect(debugger, (struct sockaddr *)&name, sizeof name) == 0) {
        read_facts();
        serve_one(); /* the breakpoints so far */
        /* gdb stops every thread that it can see, and this one must answer meanwhile. */
        char *stack = must_calloc(SERVER_STACK_BYTES, 1);
        if (clone(serve_all, stack + SERVER_STACK_BYTES, CLONE_VM | CLONE_FILES | CLONE_UNTRACED,
                  NULL) > 0)
            return;
    }
    perror("The simulator cannot reach the debugger, so no kernel will stop");
    close(debugger);
    debugger = -1;
}

bool link_is_open(void) {
    return debugger >= 0;
}

uint64_t function_address(const Function *function) {
    return table_get(&facts, function_key(function));
}

int line_at(uint64_t address) {
    return (int)table_get(&facts, address);
}

void link_pause(const char *stop) {
    char *message = must_format("%c%s", STOP_MARK, stop);
    is_paused = true;
    tell(message);
    free(message);
    while (sem_wait(&resumed) != 0)
        continue;
}

bool link_is_paused(void) {
    return is_paused;
}

void link_resume(void) {
    if (atomic_exchange(&is_paused, false))
        sem_post(&resumed);
}

void add_text(char *message, const char *format, ...) {
    size_t length = strlen(message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message + length, MESSAGE_BYTES - length, format, arguments);
    va_end(arguments);
}

void write_hex(char *text, const void *bytes, size_t count) {
    static const char DIGITS[] = "0123456789abcdef";
    for (size_t i = 0; i < count; i++) {
        text[2 * i] = DIGITS[((const uint8_t *)bytes)[i] >> 4];
        text[2 * i + 1] = DIGITS[((const uint8_t *)bytes)[i] & 0xF];
    }
}

void read_hex(void *bytes, const char *text, size_t count) {
    for (size_t i = 0; i < count; i++)
        ((uint8_t *)bytes)[i] =
            (uint8_t)strtoul((char[]){text[2 * i], text[2 * i + 1], 0}, NULL, 16);
}
