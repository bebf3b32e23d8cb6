/* What the instructor asked for, and the lab that it is about. */
#ifndef COURSE_SETTINGS_H
#define COURSE_SETTINGS_H

#include "policy.h"

#include "base/lab.h"

typedef enum {
    SANDBOX_BUBBLEWRAP,
    SANDBOX_USER, /* only a separate user, for a container that is itself the sandbox */
    SANDBOX_OFF,
} SandboxKind;

typedef struct {
    Strings words; /* as they were given */
    const char *from, *to, *roster, *groups, *assignment, *launcher, *seed;
    const char *due; /* as Blackboard writes a time, or "" */
    Policy policy;
    SandboxKind sandbox;
    int jobs, seconds, memory_mb;

    const char *kit, *lab, *title;
    LabTask *tasks;                /* those to grade, then the questions that are set */
    size_t task_count, mark_count; /* without the questions, and with them */
    const char *part;              /* " tiled" if one task is graded alone, or else "" */
    double points;
    bool has_hidden_cases;
    Strings task_files; /* of all the lab's tasks and challenges */
} Settings;

/* From words of the form NAME=value; of two with one name, the later counts. */
Settings read_settings(Strings words);

/* The whole number above 0 that such words give the name. */
int count_of(Strings words, const char *name);

/* Only the paths and ASSIGNMENT, for a command that grades nothing. */
Settings read_paths(Strings words);

/* The policy that COURSE names. */
Policy policy_for(const Settings *settings);

/* What a TO folder holds the grades of: "lab02-matmul", or "lab02-matmul tiled". */
char *subject_of(const Settings *settings);

/* A path in TO/.state, where a run keeps what the next one needs. */
char *state_path(const Settings *settings, const char *name);

/* Where a student's files lie as they are graded. */
char *work_folder(const Settings *settings, const char *file_name);

#endif
