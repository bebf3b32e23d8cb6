#include "settings.h"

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

static int count_of(Strings words, const char *name) {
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
    char *path = must_format("%s/labs/%s/tasks.txt", settings->kit, settings->lab);
    Bytes list = read_bytes(path);
    if (!list.data)
        die("cannot read %s", path);
    Strings lines = split(list.data, "\r\n"), parts;
    for (size_t i = 0; i < lines.count; i++) {
        if (matches(lines.items[i], "^title +(.*)", &parts))
            settings->title = parts.items[1];
        if (!matches(lines.items[i], "^(task|challenge) +(([^. ]+)[^ ]*) +([0-9]+)", &parts))
            continue;
        LabTask task = {parts.items[2], parts.items[3], (int)strtol(parts.items[4], NULL, 10)};
        add_string(&settings->task_files, task.name);
        if (has_string(chosen, task.name)) {
            *APPEND(settings->tasks, settings->task_count) = task;
            settings->points += task.points;
        }
    }
    free(list.data);
    if (settings->points == 0 || settings->task_count != chosen.count)
        die("labs/%s/tasks.txt must give each task its points, as a whole number", settings->lab);
}

Settings read_settings(char **words) {
    Strings given = {0};
    for (; *words; words++)
        add_string(&given, *words);
    Settings settings = {
        .words = given,
        .from = path_of(given, "FROM"),
        .to = path_of(given, "TO"),
        .roster = path_of(given, "ROSTER"),
        .assignment = value_of(given, "ASSIGNMENT"),
        .launcher = value_of(given, "LAUNCHER"),
        .seed = value_of(given, "SEED"),
        .due = read_due(value_of(given, "DUE")),
        .sandbox = read_sandbox(value_of(given, "SANDBOX")),
        .jobs = *value_of(given, "JOBS") ? count_of(given, "JOBS") : processor_count(),
        .seconds = count_of(given, "TASK_SECONDS"),
        .memory_mb = count_of(given, "TASK_MEMORY_MB"),
        .kit = value_of(given, "KIT"),
        .lab = value_of(given, "LAB"),
        .title = "",
    };
    if (!matches(settings.seed, "^[0-9]{1,18}$", NULL))
        die("SEED must be a whole number of at most 18 digits, not '%s'", settings.seed);
    choose_tasks(&settings, split(value_of(given, "TASKS"), " "));
    bool is_alone = settings.task_count == 1 && settings.task_files.count > 1;
    settings.part = is_alone ? must_format(" %s", settings.tasks[0].stem) : "";
    return settings;
}

char *state_path(const Settings *settings, const char *name) {
    return must_format("%s/.state/%s", settings->to, name);
}
