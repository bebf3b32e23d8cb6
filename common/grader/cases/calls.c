#include "cases/calls.h"

#include "backend.h"
#include "base/process.h"
#include "cases/trial.h"
#include "not_started.h"
#include "sim.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

/* Addresses that neither process, nor a driver, nor the simulator has a use for. */
#define WINDOW_START ((uintptr_t)0x1B0000000000)
#define WINDOW_END ((uintptr_t)0x1C0000000000)

enum { PAGE = 65536, MAX_LOANS = 16 };

FailedCall failed_call;

static uintptr_t next_address = WINDOW_START;
static uint64_t failing_number;
static bool is_running;
static const Message *volatile being_served;

static char *at_address(uintptr_t address) {
    return (char *)address; // NOLINT(performance-no-int-to-ptr)
}

static size_t ask_for_memory(MessageKind kind, void *to, const void *address, size_t bytes) {
    Message answer;
    send_message((Message){kind, .address = (void *)address, .size = bytes}, NULL);
    receive_message(&answer);
    if (answer.kind != MESSAGE_RETURN || answer.size > bytes ||
        (kind == MESSAGE_READ && answer.size < bytes))
        abandon_session((Ending){.kind = ENDED_BABBLING});
    receive_bytes(to, answer.size);
    return answer.size;
}

void task_read(void *to, const void *address, size_t bytes) {
    ask_for_memory(MESSAGE_READ, to, address, bytes);
}

static size_t task_peek(void *to, const void *address, size_t most) {
    return ask_for_memory(MESSAGE_PEEK, to, address, most);
}

void task_write(void *address, const void *from, size_t bytes) {
    send_message((Message){MESSAGE_WRITE, .address = address, .size = bytes}, from);
}

/* A copy of many short rows would cost a message for each. So while a call of the runtime moves
 * forward in small steps, it works on a copy of the memory ahead. */
static struct {
    uintptr_t start, last_used;
    size_t bytes, changed_from, changed_to;
    uint8_t copy[1 << 15];
} ahead;

static void return_ahead(void) {
    size_t from = ahead.changed_from, to = ahead.changed_to;
    ahead.bytes = ahead.changed_from = ahead.changed_to = 0;
    if (to > from)
        task_write(at_address(ahead.start + from), ahead.copy + from, to - from);
}

/* NULL if these bytes are better moved directly. */
static uint8_t *find_ahead(const void *address, size_t bytes) {
    enum { SMALL_STEP = 512 };
    uintptr_t at = (uintptr_t)address, step = at - ahead.last_used;
    ahead.last_used = at;
    if (step > SMALL_STEP || at - ahead.start > ahead.bytes ||
        bytes > ahead.bytes - (at - ahead.start)) {
        return_ahead();
        ahead.start = at;
        if (step <= SMALL_STEP && bytes <= SMALL_STEP)
            ahead.bytes = task_peek(ahead.copy, address, sizeof ahead.copy);
    }
    return bytes <= ahead.bytes ? ahead.copy + (at - ahead.start) : NULL;
}

static void read_for_runtime(void *to, const void *address, size_t bytes) {
    const uint8_t *copy = being_served ? find_ahead(address, bytes) : NULL;
    if (copy)
        memcpy(to, copy, bytes);
    else
        task_read(to, address, bytes);
}

static void write_for_runtime(void *address, const void *from, size_t bytes) {
    uint8_t *copy = being_served ? find_ahead(address, bytes) : NULL;
    if (!copy) {
        task_write(address, from, bytes);
        return;
    }
    memcpy(copy, from, bytes);
    size_t offset = (size_t)(copy - ahead.copy);
    ahead.changed_from = ahead.changed_to ? ahead.changed_from : offset;
    ahead.changed_to = offset + bytes > ahead.changed_to ? offset + bytes : ahead.changed_to;
}

static void task_forbid(void *address, size_t bytes) {
    send_message((Message){MESSAGE_FORBID, .address = address, .size = bytes}, NULL);
}

static void task_guard(void *pages, size_t bytes, bool allows_reads) {
    return_ahead();
    send_message((Message){MESSAGE_GUARD, allows_reads, pages, .size = bytes}, NULL);
}

static void *map_in_both(size_t bytes) {
    bytes = round_up(bytes + 1, PAGE);
    char *start = at_address(next_address);
    next_address += bytes + PAGE;
    if (next_address > WINDOW_END)
        abandon_session((Ending){.kind = ENDED_RUNNING});
    if (mmap(start, bytes, PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED, -1, 0) == MAP_FAILED)
        die("cannot map memory for the task: %s", strerror(errno));
    send_message((Message){MESSAGE_MAP, .address = start, .size = bytes}, NULL);
    return start;
}

static struct {
    char *start;
    size_t bytes;
} * host_arrays;
static size_t host_array_count;

void *host_memory(size_t bytes) {
    size_t usable = round_up(bytes + 1, PAGE);
    char *start = map_in_both(bytes);
    *APPEND(host_arrays, host_array_count) = (__typeof__(*host_arrays)){start, usable};
    return start + usable - bytes;
}

void release_host_memory(void) {
    for (; host_array_count > 0; host_array_count--) {
        munmap(host_arrays[host_array_count - 1].start, host_arrays[host_array_count - 1].bytes);
        task_forbid(host_arrays[host_array_count - 1].start,
                    host_arrays[host_array_count - 1].bytes);
    }
}

void fail_call(unsigned number) {
    failed_call = (FailedCall){0};
    failing_number = number ? sim_fallible_calls() + number : 0;
    sim_fail_call(failing_number, NULL);
}

static void note_failed_call(const Message *call) {
    failing_number = 0;
    collect_printed();
    failed_call = (FailedCall){.trace = call->trace, .printed_before = trial.try.printed_bytes};
    snprintf(failed_call.function, sizeof failed_call.function, "%.63s", call->name);
    trial.try.last_finding[0] = '\0';
    if (trial.debug) {
        Place place = place_of(trace_place(&call->trace));
        fprintf(stderr, "%s:%d: this %s is made to fail\n", place.file, place.line, call->name);
    }
}

static void serve(const Message *call) {
    static SimHost host = {NULL,        read_for_runtime, write_for_runtime, task_peek,
                           map_in_both, task_forbid,      task_guard};
    host.program = text_field(trial.orders, "program");
    const Served *served = find_served(call->name);
    if (!served)
        abandon_session((Ending){.kind = ENDED_BABBLING});
    Message answer = {.kind = MESSAGE_RETURN};
    being_served = call;
    ahead.last_used = ahead.bytes = ahead.changed_to = 0;
    sim_call_begins(&host, &call->trace);
    served->serve(call->values, answer.values);
    sim_call_ends();
    return_ahead();
    being_served = NULL;
    if (failing_number && sim_fallible_calls() >= failing_number)
        note_failed_call(call);
    send_message(answer, NULL);
}

/* A runtime follows the pointers that it is given, and then the crash is its caller's. */
static void on_bad_access(int number, siginfo_t *info, void *context) {
    (void)context;
    if (being_served)
        abandon_session((Ending){ENDED_BY_SIGNAL, number, info->si_addr, being_served->trace});
    signal(number, SIG_DFL);
}

static void serve_until_return(Message *message) {
    for (receive_message(message); message->kind == MESSAGE_CALL; receive_message(message))
        serve(message);
    collect_printed();
}

void start_task(const char *unoptimised_ptx) {
    static const Trace NO_TRACE;
    static Message ready;
    if (is_running)
        return;
    struct sigaction action = {.sa_sigaction = on_bad_access, .sa_flags = SA_SIGINFO};
    sigaction(SIGSEGV, &action, NULL);
    sigaction(SIGFPE, &action, NULL);
    trace_stand_in(text_field(trial.orders, "program"), &NO_TRACE);
    sim_restart();
    sim_use_unoptimised(unoptimised_ptx);
    session_start();
    is_running = true;
    serve_until_return(&ready);
}

void stop_task(void) {
    being_served = NULL;
    is_running = false;
    session_end();
}

void meet_marker(const char *file, int line) {
    char *report = must_format("%s:%d: %s\n", file, line, NOT_STARTED_MESSAGE);
    record("marker", json_pack("{s:o, s:i, s:o}", "file", json_text(file), "line", line, "report",
                               json_text(report)));
    trial.is_hopeless = true;
    abandon_session((Ending){.kind = ENDED_BY_GRADER});
}

/* Objects of the grader's own that the next call points to. */
static struct {
    void *object, *copy;
    size_t bytes;
} loans[MAX_LOANS];
static size_t loan_count;

static bool is_own_memory(const void *address) {
    enum { STACK_BYTES = 8 << 20 };
    uintptr_t above_this_frame = (uintptr_t)address - (uintptr_t)__builtin_frame_address(0);
    return address && ((uintptr_t)address < (uintptr_t)sbrk(0) || above_this_frame < STACK_BYTES);
}

/* Where nothing says how long a const array is, this much of it is lent. */
enum { CONST_LOAN_BYTES = 1024 };

void *lend_to_task(const void *object, size_t bytes, bool is_const) {
    size_t known = scratch_bytes_from(object);
    if ((!known && !is_own_memory(object)) || loan_count == MAX_LOANS)
        return (void *)object;
    bytes = known ? known : is_const && bytes < CONST_LOAN_BYTES ? CONST_LOAN_BYTES : bytes;
    void *copy = host_memory(round_up(bytes, sizeof(double)));
    task_write(copy, object, bytes);
    if (!is_const)
        loans[loan_count++] = (__typeof__(*loans)){(void *)object, copy, bytes};
    return copy;
}

void call_remote(const char *name, const void *arguments, size_t argument_bytes, void *result,
                 size_t result_bytes) {
    static Message message;
    size_t count = loan_count;
    loan_count = 0;
    message = (Message){.kind = MESSAGE_CALL};
    if (argument_bytes > sizeof message.values || result_bytes > sizeof message.values)
        die("the arguments of %s take more than %zu bytes", name, sizeof message.values);
    snprintf(message.name, sizeof message.name, "%s", name);
    memcpy(message.values, arguments, argument_bytes);
    send_message(message, NULL);
    serve_until_return(&message);
    if (message.name[0])
        meet_marker(message.name, message.number);
    memcpy(result, message.values, result_bytes);
    for (size_t i = 0; i < count; i++)
        task_read(loans[i].object, loans[i].copy, loans[i].bytes);
}
