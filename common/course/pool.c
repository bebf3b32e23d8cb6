/* Running the jobs, several at a time, here or through a launcher such as srun. A job needs only
 * the workbook's folder and TO, and leaves its result there. */
#include "class.h"
#include "job.h"
#include "table.h"
#include "watch.h"

#include "base/files.h"
#include "base/process.h"
#include "judge/judge.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    Student *student;
    const char *fingerprint;
    pid_t process;
} Job;

/* Reads the marks from a result that is up to date. Returns why there is none, or NULL. */
static const char *take_result(const Settings *settings, Student *student) {
    char *path = result_path(settings, student->file_name);
    char *fingerprint = fingerprint_of(settings, student->file_name);
    json_t *result = json_load_file(path, 0, NULL);
    const char *error = NULL;
    if (*text_field(result, "error"))
        error = printable(text_field(result, "error"));
    else if (!field_is(result, "fingerprint", fingerprint))
        error = "its job ended without a result";
    else
        read_marks(settings, student, json_object_get(result, "verdicts"));
    json_decref(result);
    free(fingerprint);
    free(path);
    return error;
}

static pid_t start_job(const Settings *settings, const char *file_name) {
    unlink(result_path(settings, file_name));
    fflush(NULL);
    pid_t job = fork();
    if (job < 0)
        die("cannot start a job: %s", strerror(errno));
    if (job > 0)
        return job;
    /* Apart from this process, so that it can clear up however this one is ended. */
    setsid();
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    execlp("sh", "sh", "-c", must_format("exec %s \"$@\"", settings->launcher), "sh",
           realpath(path_in(settings->kit, "build/objects/course"), NULL), "job",
           state_path(settings, "settings"), file_name, (char *)NULL);
    _exit(127);
}

/* Without this, a broken tool would fail the whole class for not compiling. */
static void try_the_tools(const Settings *settings) {
    Student *trial = add_student(&(Class){.settings = settings}, PLAIN, TRIAL_NAME, TRIAL_NAME);
    if (take_result(settings, trial))
        waitpid(start_job(settings, TRIAL_NAME), NULL, 0);
    const char *error = take_result(settings, trial), *state = trial->marks[0].state;
    if (state && (strcmp(state, STATE_NOT_STARTED) == 0 || strcmp(state, STATE_NEEDS_GPU) == 0))
        return;
    unlink(result_path(settings, TRIAL_NAME));
    if (error && (strstr(error, "bwrap") || strstr(error, "cannot become")))
        die("the sandbox cannot start, so nothing was graded: %s\n"
            "It needs bubblewrap 0.8 or later, and the right to make namespaces; see "
            "handouts/guide/sandbox.md.\nSANDBOX=off grades without it, and lets students' code do "
            "all that you can.",
            error);
    die("the lab's own skeleton cannot be graded%s, so nothing else was: %s",
        *settings->launcher ? " through LAUNCHER" : "", error ? error : trial->marks[0].feedback);
}

static char *duration(double seconds) {
    return seconds < 90 ? must_format("%.0f s", seconds) : must_format("%.0f min", seconds / 60);
}

static void show_progress(const Settings *settings, const Student *student, size_t done,
                          size_t total, double elapsed) {
    char *score =
        must_format("%3s / %s", score_text(total_of(student)), score_text(settings->points));
    /* Those that are running are on average half done. */
    size_t running =
        total - done < (size_t)settings->jobs ? total - done : (size_t)settings->jobs - 1;
    double progress = (double)done + (double)running / 2;
    printf("[%*zu/%zu] %-32s %-9s  %s\n", snprintf(NULL, 0, "%zu", total), done, total,
           student->name, student->has_failed ? "error" : score,
           done < total ? must_format("about %s left",
                                      duration(elapsed / progress * ((double)total - progress)))
                        : must_format("done in %s", duration(elapsed)));
}

static void finish_job(const Settings *settings, Student *student) {
    const char *error = take_result(settings, student);
    student->has_failed = error != NULL;
    if (error)
        ADD_NOTE(&student->concerns, "not graded; the next run tries again: %s", error);
}

static bool are_twins(const Job *a, const Job *b) {
    return strcmp(a->fingerprint, b->fingerprint) == 0;
}

static bool has_earlier_twin(const Job *jobs, const Job *job) {
    while (!are_twins(jobs, job))
        jobs++;
    return jobs != job;
}

static void copy_result(const Settings *settings, const Student *from, const Student *to) {
    char *source = result_path(settings, from->file_name);
    char *path = result_path(settings, to->file_name);
    Bytes result = read_bytes(source);
    if (result.data)
        write_bytes(path, result);
    free(result.data);
    free(source);
    free(path);
}

/* The same files, as a group's members have, are graded once. */
static void run_jobs(const Settings *settings, Job *jobs, size_t total) {
    double start = seconds_now();
    Job *next = jobs, *end = jobs + total;
    for (size_t running = 0, done = 0; done < total;) {
        for (; next < end && running < (size_t)settings->jobs; next++) {
            if (has_earlier_twin(jobs, next))
                continue;
            next->process = start_job(settings, next->student->file_name);
            running++;
        }
        pid_t ended = wait(NULL);
        if (ended < 0)
            die("cannot wait for a job: %s", strerror(errno));
        Job *job = jobs;
        while (job < end && job->process != ended)
            job++;
        if (job == end)
            continue;
        job->process = 0;
        running--;
        for (Job *twin = job; twin < end; twin++) {
            if (!are_twins(twin, job))
                continue;
            if (twin != job)
                copy_result(settings, job->student, twin->student);
            finish_job(settings, twin->student);
            show_progress(settings, twin->student, ++done, total, seconds_now() - start);
        }
    }
}

void grade_class(Class *class) {
    Job *jobs = NULL;
    size_t count = 0, absent = 0;
    FOR_EACH_STUDENT (student, class) {
        absent += student->is_absent;
        if (student->is_absent)
            read_marks(class->settings, student, NULL);
        else if (take_result(class->settings, student))
            *APPEND(jobs, count) =
                (Job){student, fingerprint_of(class->settings, student->file_name), 0};
    }
    printf("%zu students: %zu to grade, %zu unchanged, %zu with nothing handed in.\n", class->count,
           count, class->count - count - absent, absent);
    if (count > 0)
        try_the_tools(class->settings);
    run_jobs(class->settings, jobs, count);
}
