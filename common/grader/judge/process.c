/* Running other programs: binutils, and the graders, which hold a student's code. */
#include "judge.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* The harness limits each call. This is for code that runs before the harness, or disarms it. */
enum { GRADER_SECONDS = 90, MAX_NOISE_BYTES = 1000 };

static const rlim_t MAX_DATA_BYTES = (rlim_t)4 << 30;

FILE *read_command(char *const *arguments) {
    FILE *output = tmpfile();
    pid_t child = output ? fork() : -1;
    if (child == 0) {
        dup2(fileno(output), STDOUT_FILENO);
        setenv("LC_ALL", "C", 1);
        execvp(arguments[0], arguments);
        _exit(127);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0 || status != 0)
        die("cannot run %s", arguments[0]);
    rewind(output);
    return output;
}

/* Nothing of make's, and nothing that would change the simulator's limits or Criterion's ways. */
static void scrub_environment(void) {
    static const char *const KEPT[] = {"PATH=", "LD_LIBRARY_PATH=", "CUDA_", "NVIDIA_",
                                       "OPENBLAS_"};
    char **kept = environ;
    for (char **entry = environ; *entry; entry++)
        for (size_t i = 0; i < COUNT_OF(KEPT); i++)
            if (strncmp(*entry, KEPT[i], strlen(KEPT[i])) == 0)
                *kept++ = *entry;
    *kept = NULL;
    setenv("OPENBLAS_NUM_THREADS", "1", 1);
}

static _Noreturn void become_grader(char *grader, int orders, const char *noise, bool on_gpu) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    int output = open(noise, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    dup2(orders, STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    closefrom(STDERR_FILENO + 1);
    if (!on_gpu) /* a driver maps far more than it uses */
        setrlimit(RLIMIT_DATA, &(struct rlimit){MAX_DATA_BYTES, MAX_DATA_BYTES});
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){64 << 20, 64 << 20});
    scrub_environment();
    execv(grader, (char *[]){grader, NULL});
    perror(grader);
    _exit(127);
}

static volatile sig_atomic_t stopping_signal;

static void on_stop(int number) {
    stopping_signal = number;
}

/* Waits, then ends whatever the grader left running. Returns false if time ran out. */
static bool wait_for_group(pid_t grader) {
    static const int STOPS[] = {SIGALRM, SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(STOPS); i++)
        sigaction(STOPS[i], &(struct sigaction){.sa_handler = on_stop}, NULL);
    stopping_signal = 0;
    alarm(GRADER_SECONDS);
    siginfo_t ended;
    waitid(P_PID, (id_t)grader, &ended, WEXITED | WNOWAIT);
    alarm(0);
    kill(-grader, SIGKILL);
    waitpid(grader, NULL, 0);
    return stopping_signal == 0;
}

static json_t *read_records(const char *folder) {
    json_t *records = json_array();
    FILE *file = fopen(must_format("%s/%s", folder, RECORDS_FILE), "r");
    while (file &&
           json_array_append_new(records, json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL)) == 0) {
    }
    if (file)
        fclose(file);
    return records;
}

static int remove_entry(const char *path, const struct stat *file, int kind, struct FTW *walk) {
    (void)file, (void)kind, (void)walk;
    return remove(path);
}

json_t *run_grader(const Choices *choices, const TaskEntry *task, const char *back_end,
                   char **noise) {
    Orders orders = {.seed = strtoull(choices->seed, NULL, 10), .folder = "/tmp/grader-XXXXXX"};
    if (access(built_file(task, "ptx"), R_OK) == 0)
        snprintf(orders.unoptimised_ptx, sizeof orders.unoptimised_ptx, "%s.ptx", task->built);
    int ends[2];
    if (!mkdtemp(orders.folder) || pipe(ends) != 0 ||
        write(ends[1], &orders, sizeof orders) != sizeof orders)
        die("cannot prepare a grader in /tmp: %s", strerror(errno));
    close(ends[1]);

    /* Or the grader, as the same user, could reach this process's memory and output in /proc. */
    prctl(PR_SET_DUMPABLE, 0);
    char *noise_path = must_format("%s/noise", orders.folder);
    pid_t grader = fork();
    if (grader < 0)
        die("cannot start a grader: %s", strerror(errno));
    if (grader == 0)
        become_grader(must_format("%s.%s.grader", task->built, back_end), ends[0], noise_path,
                      strcmp(back_end, "gpu") == 0);
    close(ends[0]);
    bool ended = wait_for_group(grader);

    json_t *records = read_records(orders.folder);
    *noise = ended ? read_text(noise_path, MAX_NOISE_BYTES)
                   : must_format("It hangs: it was stopped after %d seconds.\n", GRADER_SECONDS);
    nftw(orders.folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    if (stopping_signal && stopping_signal != SIGALRM)
        die("interrupted");
    return records;
}
