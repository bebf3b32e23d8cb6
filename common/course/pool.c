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
    pid_t process;
} Job;

/* Reads the marks from a result that is up to date. Returns why there is none, or NULL. */
static const char *take_result(const Settings *settings, Student *student) {
    json_t *result = json_load_file(result_path(settings, student->file_name), 0, NULL);
    const char *error = NULL;
    if (*text_field(result, "error"))
        error = printable(text_field(result, "error"));
    else if (!field_is(result, "fingerprint", fingerprint_of(settings, student->file_name)))
        error = "its job ended without a result";
    else
        read_marks(student, json_object_get(result, "verdicts"));
    json_decref(result);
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

static void run_jobs(const Settings *settings, Job *jobs, size_t total) {
    double start = seconds_now();
    for (size_t started = 0, done = 0; done < total;) {
        for (; started < total && started - done < (size_t)settings->jobs; started++)
            jobs[started].process = start_job(settings, jobs[started].student->file_name);
        pid_t ended = wait(NULL);
        if (ended < 0)
            die("cannot wait for a job: %s", strerror(errno));
        for (Job *job = jobs; job < jobs + started; job++) {
            if (job->process != ended)
                continue;
            job->process = 0;
            finish_job(settings, job->student);
            show_progress(settings, job->student, ++done, total, seconds_now() - start);
        }
    }
}

void grade_class(Class *class) {
    Job *jobs = NULL;
    size_t count = 0, absent = 0;
    FOR_EACH_STUDENT (student, class) {
        absent += student->is_absent;
        if (student->is_absent)
            read_marks(student, NULL);
        else if (take_result(class->settings, student))
            APPEND(jobs, count)->student = student;
    }
    printf("%zu students: %zu to grade, %zu unchanged, %zu with nothing handed in.\n", class->count,
           count, class->count - count - absent, absent);
    if (count > 0)
        try_the_tools(class->settings);
    run_jobs(class->settings, jobs, count);
}
