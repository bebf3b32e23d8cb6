#include "run.h"

#include "records.h"
#include "remote/wire.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_NOISE_BYTES = 2000 };

/* Nothing of make's, and nothing that would change the simulator's limits or Criterion's ways. */
static void scrub_environment(void) {
    char **kept = environ;
    for (char **entry = environ; *entry; entry++)
        if (matches(*entry, "^(PATH=|LD_LIBRARY_PATH=|SIM_DEBUGGER=|CUDA_|NVIDIA_)", NULL))
            *kept++ = *entry;
    *kept = NULL;
    setenv("OPENBLAS_NUM_THREADS", "1", 1);
    setenv("CRITERION_JOBS", "1", 1); /* a later test is skipped when an earlier one is hopeless */
}

static int file_in_memory(void) {
    int file = memfd_create("suite", MFD_CLOEXEC);
    if (file < 0 || fcntl(file, F_SETFL, O_APPEND) != 0)
        die("cannot make a file in memory: %s", strerror(errno));
    return file;
}

static int write_orders(const TaskEntry *task, const char *back_end, bool is_quiet, json_t *debug) {
    char *ptx = built_file(task, "unoptimised", "ptx");
    json_t *orders = json_pack("{s:s, s:s, s:s, s:b, s:O*}", "seed", task->choices.seed, "program",
                               built_file(task, back_end, "task"), "unoptimised",
                               exists(ptx) ? ptx : "", "quiet", is_quiet, "debug", debug);
    int file = file_in_memory();
    if (json_dumpfd(orders, file, JSON_COMPACT) != 0 || write(file, "\n", 1) != 1)
        die("cannot write the grader's orders: %s", strerror(errno));
    return file;
}

static pid_t start_suite(const TaskEntry *task, const char *back_end, char **options, int output,
                         int errors) {
    Strings command = {0};
    add_string(&command, graders_file(task, back_end, "suite"));
    do
        add_string(&command, *options);
    while (*options++);
    pid_t suite = fork();
    if (suite < 0)
        die("cannot start a grader: %s", strerror(errno));
    if (suite > 0)
        return suite;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    dup2(output, STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
    closefrom(STDERR_FILENO + 1);
    scrub_environment();
    execv(command.items[0], command.items);
    die("cannot run %s: %s", command.items[0], strerror(errno));
}

/* Every test that began has ended, and each was cut short, if at all, by an assertion of its own.
 */
static bool is_complete(const json_t *records) {
    int tests = 0, unended = 0, unclosed = 0;
    const json_t *last = NULL;
    for (size_t i = 0; i < json_array_size(records); last = json_array_get(records, i++)) {
        const json_t *record = json_array_get(records, i);
        tests += field_is(record, "event", "began");
        unended += field_is(record, "event", "began") - field_is(record, "event", "ended");
        unclosed += field_is(record, "event", "opened") - field_is(record, "event", "closed");
        if (!field_is(record, "event", "ended"))
            continue;
        if (unclosed > 0 ? !field_is(last, "event", "assertion")
                         : json_is_true(json_object_get(record, "failed")) &&
                               field_is(last, "event", "began"))
            return false;
        unclosed = 0;
    }
    return tests > 0 && unended == 0 && field_is(last, "event", "finished");
}

json_t *run_suite(const TaskEntry *task, const char *back_end) {
    int output = write_orders(task, back_end, true, NULL), errors = file_in_memory(), status = -1;
    waitpid(start_suite(task, back_end, (char *[]){NULL}, output, errors), &status, 0);
    json_t *records = read_records(output);
    if (!WIFEXITED(status) || WEXITSTATUS(status) > 1 || !is_complete(records))
        die("%s was not graded, since its grader did not finish; the next run tries again.\n%s"
            "If it happens again, this shows where: make cases LAB=%s TASK=%s",
            task->path, read_text(must_format("/proc/self/fd/%d", errors), MAX_NOISE_BYTES),
            task->lab_name, task->listed.stem);
    return records;
}

/* A list or a report is no record, and is passed on. */
bool show_suite(const TaskEntry *task, const char *back_end, char **options) {
    int output = write_orders(task, back_end, false, NULL), status = -1;
    waitpid(start_suite(task, back_end, options, output, STDERR_FILENO), &status, 0);
    Strings lines = split(read_bytes(must_format("/proc/self/fd/%d", output)).data, "\n");
    for (size_t i = 1; i < lines.count; i++)
        if (!json_object_get(json_loads(lines.items[i], 0, NULL), "event"))
            puts(lines.items[i]);
    return status == 0;
}

void trace_with_suite(const TaskEntry *task, json_t *debug) {
    json_t *variables = json_object();
    for (char **entry = environ; *entry; entry++) {
        Strings parts;
        if (matches(*entry, "^(SIM_TRACE[A-Z_]*)=(.*)", &parts))
            json_object_set_new(variables, parts.items[1], json_text(parts.items[2]));
    }
    json_object_set_new(debug, "trace", variables);
    char *options[] = {"--filter", must_format("*/%s", text_field(debug, "test")), NULL};
    waitpid(
        start_suite(task, "sim", options, write_orders(task, "sim", true, debug), STDERR_FILENO),
        NULL, 0);
}

/* Criterion hands its tests no open files, so they reach this process by a socket's name. */
void debug_with_suite(const TaskEntry *task, const char *back_end, json_t *debug, char **program) {
    struct sockaddr_un name = {.sun_family = AF_UNIX};
    snprintf(name.sun_path + 1, sizeof name.sun_path - 1, "cuda-workbook-debug-%d", getpid());
    json_object_set_new(debug, "address", json_string(name.sun_path + 1));
    int listener = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (bind(listener, (struct sockaddr *)&name, sizeof name) != 0 || listen(listener, 1) != 0)
        die("cannot listen for the grader: %s", strerror(errno));
    char *options[] = {"--filter", must_format("*/%s", text_field(debug, "test")), NULL};
    start_suite(task, back_end, options, write_orders(task, back_end, true, debug), STDERR_FILENO);
    setsockopt(listener, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){.tv_sec = 30},
               sizeof(struct timeval));
    int wire = accept(listener, NULL, NULL);
    setsockopt(wire, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){0}, sizeof(struct timeval));
    if (wire >= 0 && dup2(wire, WIRE) == WIRE)
        execv(program[0], program);
    die("cannot start %s with its grader: %s", program[0], strerror(errno));
}
