/* Every task is built first, with none of its code run. Then each is judged in a sandbox of its
 * own, where it can write to nothing that lasts: the verdict comes on the judge's output. */
#include "job.h"
#include "sandbox.h"

#include "judge/judge.h"

#include <errno.h>
#include <glob.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

/* No task needs these, and a forger would. */
static const char ODD_CALLS[] =
    "^_*(f?open(at)?(64)?(_2)?|freopen|creat|opendir|scandir|glob|n?ftw|system|popen|v?fork|clone|"
    "exec[lv]p?e?|posix_spawnp?|syscall|ptrace|socket|kill|dlopen|dlsym|mprotect)$";

char *result_path(const Settings *settings, const char *file_name) {
    return must_format("%s/.state/results/%s.json", settings->to, file_name);
}

static uint64_t hash_file(uint64_t hash, const char *folder, const char *name) {
    char *path = path_in(folder, name);
    Bytes bytes = read_bytes(path);
    hash = hash_bytes(hash, bytes);
    free(bytes.data);
    free(path);
    return hash;
}

char *fingerprint_of(const Settings *settings, const char *file_name) {
    uint64_t hash = hash_file(0, settings->kit, "sum");
    char *limits = must_format("%s %d %d %d", settings->seed, settings->sandbox, settings->seconds,
                               settings->memory_mb);
    hash = hash_bytes(hash, text_bytes(limits));
    free(limits);
    for (size_t i = 0; i < settings->task_count; i++)
        hash = hash_bytes(hash, text_bytes(settings->tasks[i].name));
    char *folder = work_folder(settings, file_name);
    Strings files = list_files(folder);
    for (size_t i = 0; i < files.count; i++)
        hash = hash_file(hash_bytes(hash, text_bytes(files.items[i])), folder, files.items[i]);
    free_strings(files);
    free(folder);
    return must_format("%016" PRIx64, hash);
}

static char *temporary;

static void remove_temporary(void) {
    remove_tree(temporary);
}

/* Named after the job, so that what a killed one left is cleared by the next. */
static void make_temporary(const Settings *settings, const char *file_name) {
    char *results = realpath(state_path(settings, ""), NULL);
    uint64_t job = hash_bytes(0, text_bytes(path_in(results ? results : "", file_name)));
    free(results);
    char *stem =
        must_format("%s/course-%016" PRIx64, getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp", job);
    glob_t earlier = {0};
    glob(must_format("%s-??????", stem), 0, NULL, &earlier);
    struct stat status;
    for (size_t i = 0; i < earlier.gl_pathc; i++)
        if (lstat(earlier.gl_pathv[i], &status) == 0 && status.st_uid == geteuid())
            remove_tree(earlier.gl_pathv[i]);
    globfree(&earlier);
    temporary = must_format("%s-XXXXXX", stem);
    if (!mkdtemp(temporary))
        die("cannot make %s: %s", temporary, strerror(errno));
    atexit(remove_temporary);
    if (settings->sandbox == SANDBOX_USER)
        chmod(temporary, 0711);
}

/* The work lies in labs/, so that the feedback names the files as the student knows them. */
static char *make_copy(const Settings *settings, const char *file_name) {
    make_temporary(settings, file_name);
    char *copy = path_in(temporary, "graded");
    mode_t mask = umask(022);
    char *from = strcmp(file_name, TRIAL_NAME) == 0
                     ? must_format("%s/tests/%s/skeleton", settings->kit, settings->lab)
                     : work_folder(settings, file_name);
    Strings files = list_files(from);
    for (size_t i = 0; i < files.count; i++)
        write_bytes(must_format("%s/labs/%s/%s", copy, settings->lab, files.items[i]),
                    read_unicode(path_in(from, files.items[i])));
    write_bytes(path_in(copy, "work/source"), text_bytes("labs"));
    write_bytes(path_in(copy, "work/gpu"), text_bytes(""));
    write_bytes(path_in(copy, "work/nvcc-flags"), text_bytes(""));
    umask(mask);
    /* The judge reads the seed from a pipe, which is empty by the time the student's code runs. */
    if (symlink("/proc/self/fd/0", path_in(copy, "work/seed")) != 0 ||
        !run_program((char *[]){"cp", "-RP", "--preserve=timestamps", "--",
                                path_in(settings->kit, "."), copy, NULL}) ||
        !run_program((char *[]){"chmod", "-R", "u+w,go=u-w", copy, NULL}))
        die("cannot copy the kit to %s", copy);
    return copy;
}

static json_t *unjudged(const Settings *settings, const LabTask *task, const char *state,
                        const char *headline) {
    char *file = must_format("labs/%s/%s", settings->lab, task->name);
    return json_pack("{s:s, s:s, s:s, s:s, s:o, s:i, s:s, s:o}", "lab", settings->lab, "task",
                     task->name, "file", file, "state", state, "points", json_points(task->points),
                     "score", 0, "headline", headline, "feedback",
                     json_sprintf("%s: %s\n", file, headline));
}

static json_t *stopped(const Settings *settings, const LabTask *task, const char *reason) {
    json_t *verdict = unjudged(settings, task, STATE_STOPPED, reason);
    json_object_set_new(verdict, "flag", json_string(reason));
    return verdict;
}

static void flag_odd_calls(json_t *verdict, const char *symbols) {
    Strings names = split(symbols, " \n"), odd = {0};
    for (size_t i = 0; i < names.count; i++)
        if (matches(names.items[i], ODD_CALLS, NULL))
            add_string(&odd, names.items[i]);
    if (odd.count > 0 && !*text_field(verdict, "flag"))
        json_object_set_new(verdict, "flag",
                            json_sprintf("it calls %s, which no task needs", join(odd, ", ")));
}

/* The command that repeats a failure names the seed. Without it, the student's default serves. */
static void hide_seed(json_t *verdict, const char *seed) {
    char *word = must_format(" SEED=%s", seed);
    char *feedback = must_format("%s", text_field(verdict, "feedback"));
    for (char *at = feedback; (at = strstr(at, word));)
        memmove(at, at + strlen(word), strlen(at + strlen(word)) + 1);
    json_object_set_new(verdict, "feedback", json_string(feedback));
    free(feedback);
}

/* A task cannot end its judge, so if that fails the machine is at fault, and `*error` says how. */
static json_t *judge(const Sandbox *sandbox, const LabTask *task, const Ending *build,
                     const char **error) {
    const Settings *settings = sandbox->settings;
    if (!build->output)
        return unjudged(settings, task, STATE_NOT_STARTED, "the file is missing");
    if (build->excess)
        return stopped(settings, task, must_format("while it was compiled, %s", build->excess));
    char *command[] = {
        "build/objects/grade", "judge", "work", "build/objects", (char *)settings->lab,
        (char *)task->name,    NULL};
    Ending ending = run_step(
        sandbox, (Step){command, settings->seed, .seconds = settings->seconds - build->seconds});
    json_t *verdict = ending.succeeded ? json_loads(ending.output, 0, NULL) : NULL;
    if (ending.excess)
        return stopped(settings, task, ending.excess);
    if (!verdict) {
        *error = must_format("the grader was ended before its verdict. %s", ending.errors);
        return NULL;
    }
    hide_seed(verdict, settings->seed);
    flag_odd_calls(verdict, build->output);
    return verdict;
}

/* A build that fails is the machine's fault: a student's errors only leave a log. */
static const char *build_tasks(const Sandbox *sandbox, Ending *builds, size_t count) {
    const Settings *settings = sandbox->settings;
    for (size_t i = 0; i < count && !is_interrupted(); i++) {
        char *name = (char *)settings->tasks[i].name;
        if (!exists(must_format("%s/labs/%s/%s", sandbox->folder, settings->lab, name)))
            continue;
        char *command[] = {"sh", "common/course/job/build.sh", (char *)settings->lab, name, NULL};
        builds[i] = run_step(sandbox, (Step){command, "", true, settings->seconds});
        if (!builds[i].succeeded && !builds[i].excess)
            return builds[i].errors;
    }
    struct statvfs disk;
    if (statvfs(sandbox->folder, &disk) == 0 && disk.f_bavail * disk.f_frsize < 32 << 20)
        return must_format("the disk that holds %s is full", temporary);
    return NULL;
}

void grade_one(const Settings *settings, const char *file_name) {
    begin_watching();
    char *fingerprint = fingerprint_of(settings, file_name);
    Sandbox sandbox = new_sandbox(settings, make_copy(settings, file_name));
    size_t count = strcmp(file_name, TRIAL_NAME) == 0 ? 1 : settings->task_count;
    Ending *builds = must_calloc(count, sizeof *builds);
    const char *error = build_tasks(&sandbox, builds, count);
    json_t *verdicts = json_array();
    for (size_t i = 0; i < count && !error && !is_interrupted(); i++)
        json_array_append_new(verdicts, judge(&sandbox, &settings->tasks[i], &builds[i], &error));
    free(builds);
    if (is_interrupted())
        exit(EXIT_FAILURE);
    json_t *result =
        error ? json_pack("{s:o}", "error", json_text(error))
              : json_pack("{s:s, s:O}", "fingerprint", fingerprint, "verdicts", verdicts);
    write_bytes(result_path(settings, file_name), text_bytes(json_dumps(result, JSON_INDENT(1))));
}
