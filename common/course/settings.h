/* What the instructor asked for, and the lab that it is about. */
#ifndef COURSE_SETTINGS_H
#define COURSE_SETTINGS_H

#include "base/lab.h"

typedef enum {
    SANDBOX_BUBBLEWRAP,
    SANDBOX_USER, /* only a separate user, for a container that is itself the sandbox */
    SANDBOX_OFF,
} SandboxKind;

typedef struct {
    Strings words; /* as they were given */
    const char *from, *to, *roster, *assignment, *launcher, *seed;
    const char *due; /* as Blackboard writes a time, or "" */
    SandboxKind sandbox;
    int jobs, seconds, memory_mb;

    const char *kit, *lab, *title;
    LabTask *tasks; /* those to grade */
    size_t task_count;
    const char *part; /* " tiled" if one task is graded alone, or else "" */
    double points;
    Strings task_files; /* of all the lab's tasks and challenges */
} Settings;

/* From words of the form NAME=value; of two with one name, the later counts. */
Settings read_settings(Strings words);

/* A path in TO/.state, where a run keeps what the next one needs. */
char *state_path(const Settings *settings, const char *name);

/* Where a student's files lie as they are graded. */
char *work_folder(const Settings *settings, const char *file_name);

#endif
