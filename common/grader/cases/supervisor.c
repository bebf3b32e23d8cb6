/* Runs a pass in child processes, and finds out how each one ended. */
#include "cases/trial.h"

#include "base/alloc.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_PRINTED_BYTES = 32 << 20, MAX_DEATHS = 6, MAX_FAILING_CALLS = 64 };

static char *path_in_folder(const char *name) {
    return must_format("%s/%s", trial.orders.folder, name);
}

static void isolate_child(void) {
    char *path = printed_path();
    int printed = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND, 0600);
    free(path);
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(printed, STDOUT_FILENO);
    dup2(printed, STDERR_FILENO);
    closefrom(STDERR_FILENO + 1);
    setvbuf(stdout, NULL, _IOLBF, 0);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){MAX_PRINTED_BYTES, MAX_PRINTED_BYTES});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

/* Tries the pass's cases from `first` up to `end`, and returns the child's wait status. */
static int run_child(size_t first, size_t end) {
    Progress *progress = trial.progress;
    progress->case_index = first;
    progress->reached_end = progress->case_failed = progress->returned_after_failure = false;
    progress->death[0] = progress->failed_call[0] = progress->last_finding[0] = '\0';
    fflush(NULL);
    pid_t child = fork();
    cr_assert(child >= 0, "cannot start a process");
    if (child == 0) {
        isolate_child();
        watch_for_death();
        prepare_process();
        for (size_t index = first; index < end; index++)
            if (pass_includes(trial.pass, &TASK.cases[index]))
                try_case(index);
        progress->reached_end = true;
        _exit(EXIT_SUCCESS);
    }
    int status = 0;
    cr_assert(waitpid(child, &status, 0) == child);
    return status;
}

/* One process tries all the cases, so that state which a task wrongly keeps will show. When it
 * dies, another goes on from the next case. */
static void run_cases(void) {
    Progress *progress = trial.progress;
    size_t next = 0;
    for (int deaths = 0; deaths < MAX_DEATHS && !progress->is_hopeless; deaths++) {
        int status = run_child(next, TASK.case_count);
        if (progress->reached_end)
            return;
        char *death = describe_death(status);
        if (trial.pass <= PASS_AWKWARD)
            record_failure(part_of_results(), death, NULL);
        free(death);
        next = progress->case_index + 1;
    }
}

static bool printed_after_failure(void) {
    char *path = printed_path();
    struct stat file;
    bool grew = stat(path, &file) == 0 && file.st_size > trial.progress->printed_before_failure;
    free(path);
    return grew;
}

/* What is wrong with the way the task took a failed call, or NULL. */
static char *fault_in_handling(int status) {
    const Progress *progress = trial.progress;
    if (progress->returned_after_failure)
        return must_format("the function went on and returned as if nothing had happened");
    if (progress->last_finding[0])
        return must_format("the function went on: %s", progress->last_finding);
    if (WIFSIGNALED(status) ? WTERMSIG(status) != SIGABRT : WEXITSTATUS(status) == 0)
        return describe_death(status);
    return printed_after_failure() ? NULL : must_format("the program ended without a message");
}

static void fail_each_call(size_t index) {
    for (trial.failing_call = 1; trial.failing_call <= MAX_FAILING_CALLS; trial.failing_call++) {
        int status = run_child(index, index + 1);
        char *fault = trial.progress->failed_call[0] ? fault_in_handling(status) : NULL;
        if (fault) {
            char *details = must_format("It was made to fail, and %s.\nA failed allocation or copy "
                                        "must end the program with a message and a non-zero "
                                        "status: wrap the call in CUDA_CHECK.\n",
                                        fault);
            record_failure(PART_CLEAN, trial.progress->failed_call, details);
            free(details);
        }
        if (fault || !trial.progress->failed_call[0]) {
            free(fault);
            return;
        }
    }
}

static bool has_work(void) {
    if (trial.pass == PASS_UNOPTIMISED)
        return trial.orders.unoptimised_ptx[0] != '\0';
    return trial.pass != PASS_ERRORS || TASK.takes_host_pointers;
}

static unsigned count_lines(const char *text, size_t length) {
    unsigned lines = 0;
    for (size_t i = 0; i < length; i++)
        lines += text[i] == '\n';
    return lines;
}

unsigned run_pass(void) {
    char *hopeless = path_in_folder("hopeless");
    if (access(hopeless, F_OK) == 0)
        cr_skip_test("an earlier pass could not go on");
    Progress *progress = trial.progress =
        mmap(NULL, sizeof *progress, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    cr_assert(progress != MAP_FAILED);

    if (has_work() && trial.pass != PASS_ERRORS)
        run_cases();
    for (size_t i = 0; has_work() && trial.pass == PASS_ERRORS && i < TASK.case_count; i++)
        if (pass_includes(PASS_ERRORS, &TASK.cases[i]))
            fail_each_call(i);

    trial.failing_call = 0;
    unsigned faults = count_lines(progress->records, progress->record_length);
    if (progress->is_hopeless && trial.pass <= PASS_AWKWARD)
        close(creat(hopeless, 0600));
    else
        record("finished", json_object());
    char *path = path_in_folder(RECORDS_FILE);
    FILE *file = fopen(path, "a");
    cr_assert(file, "cannot write %s", path);
    fwrite(progress->records, 1, progress->record_length, file);
    cr_assert(fclose(file) == 0, "cannot write %s", path);
    free(path);
    free(hopeless);
    return faults;
}
