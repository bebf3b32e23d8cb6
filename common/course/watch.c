#include "watch.h"

#include "base/files.h"
#include "base/process.h"

#include <dirent.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MAX_PROCESSES = 64 };

/* Seconds between two looks. A longer gap is a suspension, which is not the student's time. */
static const double SHORTEST_PAUSE = 0.25, LONGEST_PAUSE = 0.9, LONGEST_GAP = 1;

typedef struct {
    pid_t id, parent;
    long resident_pages;
} Process;

typedef struct {
    Process *items;
    size_t count;
} Processes;

static bool interrupted;
static sigset_t signals;

void begin_watching(void) {
    static const int NUMBERS[] = {SIGCHLD, SIGINT, SIGTERM, SIGHUP};
    sigemptyset(&signals);
    for (size_t i = 0; i < COUNT_OF(NUMBERS); i++)
        sigaddset(&signals, NUMBERS[i]);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

bool is_interrupted(void) {
    return interrupted;
}

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static bool read_process(const char *id, Process *process) {
    enum { PARENT_FIELD = 4, RESIDENT_FIELD = 24 };
    char *path = must_format("/proc/%s/stat", id), *text = read_text(path, 1024);
    const char *at = strrchr(text, ')');
    *process = (Process){.id = (pid_t)strtol(id, NULL, 10)};
    for (int field = 3; at && field <= RESIDENT_FIELD && (at = strchr(at + 1, ' ')); field++) {
        if (field == PARENT_FIELD)
            process->parent = (pid_t)strtol(at, NULL, 10);
        if (field == RESIDENT_FIELD)
            process->resident_pages = strtol(at, NULL, 10);
    }
    bool is_whole = at != NULL;
    free(text);
    free(path);
    return is_whole;
}

static Processes descendants(void) {
    Processes all = {0};
    DIR *proc = opendir("/proc");
    if (!proc)
        die("cannot read /proc");
    Process process;
    for (struct dirent *entry = NULL; (entry = readdir(proc));)
        if (entry->d_name[0] >= '1' && entry->d_name[0] <= '9' &&
            read_process(entry->d_name, &process))
            *APPEND(all.items, all.count) = process;
    closedir(proc);

    /* Moves this process's children to the front, then theirs, and so on. */
    size_t found = 0;
    for (size_t searched = 0; searched <= found; searched++) {
        pid_t parent = searched ? all.items[searched - 1].id : getpid();
        for (size_t i = found; i < all.count; i++) {
            if (all.items[i].parent != parent)
                continue;
            process = all.items[i];
            all.items[i] = all.items[found];
            all.items[found++] = process;
        }
    }
    all.count = found;
    return all;
}

static const char *excess_now(int memory_mb) {
    Processes processes = descendants();
    long pages = 0;
    for (size_t i = 0; i < processes.count; i++)
        pages += processes.items[i].resident_pages;
    free(processes.items);
    if (processes.count > MAX_PROCESSES)
        return must_format("it started more than %d processes", MAX_PROCESSES);
    if (pages * sysconf(_SC_PAGESIZE) >> 20 > memory_mb)
        return must_format("it used more than %d MB of memory", memory_mb);
    return NULL;
}

/* Orphans become this process's children, so there are none left once it has no child. */
static void end_descendants(void) {
    for (pid_t ended = 0; (ended = waitpid(-1, NULL, WNOHANG)) >= 0;) {
        if (ended > 0)
            continue;
        Processes processes = descendants();
        for (size_t i = 0; i < processes.count; i++)
            kill(processes.items[i].id, SIGKILL);
        free(processes.items);
        usleep(1000);
    }
}

Ending watch(pid_t child, double seconds, int memory_mb) {
    Ending ending = {0};
    double last_look = seconds_now(), pause = SHORTEST_PAUSE;
    int status = -1;
    while (!interrupted && !ending.excess && waitpid(child, &status, WNOHANG) == 0) {
        int number = sigtimedwait(&signals, NULL, &(struct timespec){0, (long)(pause * 1e9)});
        interrupted = number > 0 && number != SIGCHLD;
        double now = seconds_now();
        ending.seconds += fmin(now - last_look, LONGEST_GAP);
        last_look = now;
        clock_t before = clock();
        ending.excess = ending.seconds > seconds ? "it ran out of time" : excess_now(memory_mb);
        /* Where there are thousands of processes, looking costs more, and is done less often. */
        double cost = (double)(clock() - before) / CLOCKS_PER_SEC;
        pause = fmin(fmax(SHORTEST_PAUSE, 50 * cost), LONGEST_PAUSE);
    }
    end_descendants();
    ending.succeeded = status == 0;
    return ending;
}
