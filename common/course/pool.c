/* Running the jobs, several at a time, here or through a launcher such as srun. A job needs only
 * the workbook's folder and TO, and leaves its result there. */
#include "class.h"
#include "job.h"
#include "sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* The result if it is up to date, or else NULL. */
static json_t *current_result(const Settings *settings, const char *file_name) {
    json_t *result = json_load_file(result_path(settings, file_name), 0, NULL);
    if (strcmp(text_field(result, "fingerprint"), fingerprint_of(settings, file_name)) == 0)
        return result;
    json_decref(result);
    return NULL;
}

static bool is_graded(const Settings *settings, const char *file_name) {
    json_t *result = current_result(settings, file_name);
    bool is_current = result != NULL;
    json_decref(result);
    return is_current;
}

static char *error_of(const Settings *settings, const char *file_name) {
    json_t *result = json_load_file(result_path(settings, file_name), 0, NULL);
    const char *error = text_field(result, "error");
    char *line = printable(*error ? error : "its job ended without a result");
    json_decref(result);
    return line;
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
    if (!is_graded(settings, TRIAL_NAME))
        waitpid(start_job(settings, TRIAL_NAME), NULL, 0);
    json_t *result = current_result(settings, TRIAL_NAME);
    const json_t *verdict = json_array_get(json_object_get(result, "verdicts"), 0);
    if (has_state(verdict, STATE_NOT_STARTED) || has_state(verdict, STATE_NEEDS_GPU))
        return;
    char *error = error_of(settings, TRIAL_NAME);
    unlink(result_path(settings, TRIAL_NAME));
    if (!result && (strstr(error, "bwrap") || strstr(error, "cannot become")))
        die("the sandbox cannot start, so nothing was graded: %s\n"
            "It needs bubblewrap 0.8 or later, and the right to make namespaces; see "
            "handouts/guide/sandbox.md.\nSANDBOX=off grades without it, and lets students' code do "
            "all that you can.",
            error);
    die("the lab's own skeleton cannot be graded%s, so nothing else was: %s",
        *settings->launcher ? " through LAUNCHER" : "",
        result ? text_field(verdict, "feedback") : error);
}

static char *duration(double seconds) {
    return seconds < 90 ? must_format("%.0f s", seconds) : must_format("%.0f min", seconds / 60);
}

static void show_progress(const Class *class, const Student *student, size_t done, size_t total,
                          double elapsed) {
    const Settings *settings = class->settings;
    json_t *result = current_result(settings, student->file_name);
    char *score =
        result ? must_format("%3d / %d", sum_of(json_object_get(result, "verdicts"), "score"),
                             settings->points)
               : "error";
    json_decref(result);
    /* Those that are running are on average half done. */
    size_t running =
        total - done < (size_t)settings->jobs ? total - done : (size_t)settings->jobs - 1;
    double progress = (double)done + (double)running / 2;
    printf("[%*zu/%zu] %-32s %-9s  %s\n", snprintf(NULL, 0, "%zu", total), done, total,
           student->name, score,
           done < total ? must_format("about %s left",
                                      duration(elapsed / progress * ((double)total - progress)))
                        : must_format("done in %s", duration(elapsed)));
}

static void run_jobs(const Class *class, const size_t *waiting, size_t total) {
    const Settings *settings = class->settings;
    pid_t *jobs = must_calloc(total, sizeof *jobs);
    double start = seconds_now();
    for (size_t started = 0, done = 0; done < total;) {
        for (; started < total && started - done < (size_t)settings->jobs; started++)
            jobs[started] = start_job(settings, class->students[waiting[started]].file_name);
        pid_t ended = wait(NULL);
        if (ended < 0)
            die("cannot wait for a job: %s", strerror(errno));
        for (size_t i = 0; i < started; i++) {
            if (jobs[i] != ended)
                continue;
            jobs[i] = 0;
            show_progress(class, &class->students[waiting[i]], ++done, total,
                          seconds_now() - start);
        }
    }
    free(jobs);
}

void grade_class(Class *class) {
    const Settings *settings = class->settings;
    size_t *waiting = must_calloc(class->count, sizeof *waiting);
    size_t count = 0, absent = 0;
    for (size_t i = 0; i < class->count; i++) {
        if (class->students[i].is_absent)
            absent++;
        else if (!is_graded(settings, class->students[i].file_name))
            waiting[count++] = i;
    }
    printf("%zu students: %zu to grade, %zu unchanged, %zu with nothing handed in.\n", class->count,
           count, class->count - count - absent, absent);
    if (count > 0) {
        try_the_tools(settings);
        run_jobs(class, waiting, count);
    }
    for (size_t i = 0; i < count; i++) {
        Student *student = &class->students[waiting[i]];
        student->has_failed = !is_graded(settings, student->file_name);
        if (student->has_failed)
            add_string(&student->concerns, must_format("not graded; the next run tries again: %s",
                                                       error_of(settings, student->file_name)));
    }
    free(waiting);
}
