#include "settings.h"

#include "base/files.h"
#include "base/process.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static const char *value_of(Strings words, const char *name) {
    for (size_t i = words.count; i-- > 0;)
        if (starts_with(words.items[i], name) && words.items[i][strlen(name)] == '=')
            return words.items[i] + strlen(name) + 1;
    return "";
}

/* No shell expands the ~ in FROM='~/a folder'. */
static const char *path_of(Strings words, const char *name) {
    const char *path = value_of(words, name);
    return starts_with(path, "~/") && getenv("HOME") ? path_in(getenv("HOME"), path + 2) : path;
}

int count_of(Strings words, const char *name) {
    const char *text = value_of(words, name);
    if (!matches(text, "^[1-9][0-9]{0,6}$", NULL))
        die("%s must be a whole number above 0, not '%s'", name, text);
    return (int)strtol(text, NULL, 10);
}

static int processor_count(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

static SandboxKind read_sandbox(const char *name) {
    if (strcmp(name, "bubblewrap") == 0)
        return SANDBOX_BUBBLEWRAP;
    if (strcmp(name, "off") == 0)
        return SANDBOX_OFF;
    if (strcmp(name, "user") != 0)
        die("SANDBOX must be bubblewrap, user or off, not '%s'", name);
    if (geteuid() != 0)
        die("only root can use SANDBOX=user");
    return SANDBOX_USER;
}

static const char *read_due(const char *text) {
    if (!*text)
        return text;
    struct tm time = {.tm_sec = 59};
    const char *rest = strptime(text, "%Y-%m-%d %H:%M", &time);
    if (!rest || *rest || time.tm_year < 100)
        die("DUE must be written as '2030-03-01 23:59', not '%s'", text);
    char stamp[32];
    strftime(stamp, sizeof stamp, "%Y-%m-%d-%H-%M-%S", &time);
    return must_format("%s", stamp);
}

static void choose_tasks(Settings *settings, Strings chosen) {
    Lab lab = read_lab(settings->lab);
    settings->title = lab.title;
    for (const LabTask *task = lab.tasks; task < lab.tasks + lab.task_count; task++) {
        add_string(&settings->task_files, task->name);
        if (has_string(chosen, task->name)) {
            *APPEND(settings->tasks, settings->task_count) = *task;
            settings->points += task->points;
            settings->has_hidden_cases |=
                exists(must_format("tests/%s/hidden/%s.c", settings->lab, task->stem));
        }
    }
    if (chosen.count == 0 || settings->task_count != chosen.count)
        die("labs/%s/tasks.txt must list the tasks to grade", settings->lab);
    bool is_alone = settings->task_count == 1 && lab.task_count > 1;
    settings->part = is_alone ? must_format(" %s", settings->tasks[0].stem) : "";
    settings->mark_count = settings->task_count;
    bool wants_questions = !is_alone && strcmp(value_of(settings->words, "QUESTIONS"), "no") != 0;
    for (size_t i = 0; i < lab.question_count && wants_questions; i++) {
        *APPEND(settings->tasks, settings->mark_count) = lab.questions[i];
        settings->points += lab.questions[i].points;
    }
}

Settings read_paths(Strings words) {
    return (Settings){
        .words = words,
        .from = path_of(words, "FROM"),
        .to = path_of(words, "TO"),
        .roster = path_of(words, "ROSTER"),
        .groups = path_of(words, "GROUPS"),
        .assignment = value_of(words, "ASSIGNMENT"),
        .policy.cutoff = -1,
    };
}

Policy policy_for(const Settings *settings) {
    return read_policy(path_of(settings->words, "COURSE"));
}

char *subject_of(const Settings *settings) {
    return must_format("%s%s", settings->lab, settings->part);
}

Settings read_settings(Strings words) {
    Settings settings = read_paths(words);
    settings.launcher = value_of(words, "LAUNCHER");
    settings.seed = value_of(words, "SEED");
    settings.due = read_due(value_of(words, "DUE"));
    settings.sandbox = read_sandbox(value_of(words, "SANDBOX"));
    settings.jobs = *value_of(words, "JOBS") ? count_of(words, "JOBS") : processor_count();
    settings.seconds = count_of(words, "TASK_SECONDS");
    settings.memory_mb = count_of(words, "TASK_MEMORY_MB");
    settings.kit = value_of(words, "KIT");
    settings.lab = value_of(words, "LAB");
    if (!matches(settings.seed, "^[0-9]{1,18}$", NULL))
        die("SEED must be a whole number of at most 18 digits, not '%s'", settings.seed);
    choose_tasks(&settings, split(value_of(words, "TASKS"), " "));
    return settings;
}

char *state_path(const Settings *settings, const char *name) {
    return must_format("%s/.state/%s", settings->to, name);
}

char *work_folder(const Settings *settings, const char *file_name) {
    return must_format("%s/files/%s/%s", settings->to, file_name, settings->lab);
}
