/* All of a task's process but the student's object and the stubs: it does as the grader asks, and
 * says where it ends. Nothing here is trusted, and nothing here knows more than the task does. */
#include "remote/wire.h"

#include "host/guards.h"
#include "not_started.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { SMALLEST_PAGE = 4096 };

static _Thread_local bool is_calling;

/* With no grader, there is nobody to tell. */
static void transfer(bool sends, void *bytes, size_t count) {
    for (size_t done = 0; done < count;) {
        char *rest = (char *)bytes + done;
        ssize_t moved = sends ? send(WIRE, rest, count - done, MSG_NOSIGNAL)
                              : recv(WIRE, rest, count - done, 0);
        if (moved == 0 || (moved < 0 && errno != EINTR))
            _exit(moved == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
        done += moved > 0 ? (size_t)moved : 0;
    }
}

static void tell(Message message) {
    transfer(true, &message, sizeof message);
}

/* The kernel reads the signal set before it looks at the other arguments. */
static bool is_readable(const char *address) {
    const char *aligned = address - (uintptr_t)address % sizeof(uint64_t);
    return aligned && syscall(SYS_rt_sigprocmask, -1, aligned, NULL, sizeof(uint64_t)) != 0 &&
           errno != EFAULT;
}

/* A read of a bad address crashes here, as it would in NVIDIA's runtime. */
static void send_memory(const Message *request) {
    char *start = request->address;
    size_t size = 0;
    while (size < request->size && (request->kind == MESSAGE_READ || is_readable(start + size))) {
        (void)*(volatile char *)(start + size);
        size += SMALLEST_PAGE - (uintptr_t)(start + size) % SMALLEST_PAGE;
    }
    size = size < request->size ? size : request->size;
    tell((Message){MESSAGE_RETURN, .size = size});
    transfer(true, start, size);
}

static void receive_memory(const Message *request) {
    static char piece[1 << 16];
    for (size_t done = 0; done < request->size; done += sizeof piece) {
        size_t length = request->size - done < sizeof piece ? request->size - done : sizeof piece;
        transfer(false, piece, length);
        memcpy((char *)request->address + done, piece, length);
    }
}

static void map(const Message *request, int protection) {
    (void)!mmap(request->address, request->size, protection,
                MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED, -1, 0);
}

static void serve_call(const Message *call) {
    Message answer = {.kind = MESSAGE_RETURN};
    find_served(call->name)->serve(call->values, answer.values);
    guards_lower();
    fflush(stdout);
    MarkerPlace marker = not_started_take();
    snprintf(answer.name, sizeof answer.name, "%s", marker.file ? marker.file : "");
    answer.number = marker.line;
    tell(answer);
}

static void serve_until_return(Message *message) {
    for (;;) {
        transfer(false, message, sizeof *message);
        switch (message->kind) {
        case MESSAGE_CALL: serve_call(message); break;
        case MESSAGE_READ:
        case MESSAGE_PEEK: send_memory(message); break;
        case MESSAGE_WRITE: receive_memory(message); break;
        case MESSAGE_MAP: map(message, PROT_READ | PROT_WRITE); break;
        case MESSAGE_FORBID: map(message, PROT_NONE); break;
        case MESSAGE_GUARD: guard_raise(message->address, message->size, message->number); break;
        case MESSAGE_TRAP: raise(SIGTRAP); break;
        default: return;
        }
    }
}

void call_remote(const char *name, const void *arguments, size_t argument_bytes, void *result,
                 size_t result_bytes) {
    static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
    Message message = {MESSAGE_CALL, .trace = trace_here()};
    snprintf(message.name, sizeof message.name, "%s", name);
    memcpy(message.values, arguments, argument_bytes);
    fflush(stdout); /* so that it comes before what a kernel prints */
    pthread_mutex_lock(&turn);
    is_calling = true;
    guards_lower();
    tell(message);
    serve_until_return(&message);
    is_calling = false;
    pthread_mutex_unlock(&turn);
    memcpy(result, message.values, result_bytes);
}

// NOLINTBEGIN(bugprone-signal-handler)
static void on_fatal_signal(int number, siginfo_t *info, void *context) {
    enum { MOST_STEPS = 512 }; /* each takes two calls over the wire */
    if (number == SIGSEGV && !is_calling && guards_take_fault(info, context, MOST_STEPS))
        return;
    tell((Message){MESSAGE_CRASH, number, info->si_addr, .trace = trace_interrupted(context)});
    _exit(EXIT_FAILURE);
}
// NOLINTEND(bugprone-signal-handler)

static void on_early_exit(int status, void *context) {
    (void)context;
    fflush(NULL);
    tell((Message){MESSAGE_EXIT, status, .trace = trace_here()});
    _exit(status);
}

/* Before the student's own constructors. The grader sends SIGALRM to ask where a task hangs. */
__attribute__((constructor(101))) static void watch_for_death(void) {
    static char stack[1 << 18]; /* the task's own may have overflowed */
    static const int FATAL[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGALRM};
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    struct sigaction action = {.sa_sigaction = on_fatal_signal,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK};
    for (size_t i = 0; i < sizeof FATAL / sizeof *FATAL; i++)
        sigaction(FATAL[i], &action, NULL);
    on_exit(on_early_exit, NULL);
    setvbuf(stdout, NULL, _IOLBF, 0);
    trace_here(); /* the first trace sets the unwinder up, which a handler must not do */
}

int main(void) {
    Message message = {.kind = MESSAGE_RETURN};
    tell(message);
    serve_until_return(&message);
    _exit(EXIT_SUCCESS);
}
