/* What a lab's tasks.txt says, as common/make/tasks.awk has read it. */
#ifndef BASE_LAB_H
#define BASE_LAB_H

#include "base/text.h"

/* The parts of a task's points, in the order in which tasks.awk prints their shares. */
typedef enum { SHARE_PLAIN, SHARE_AWKWARD, SHARE_CLEAN, SHARE_RULES, SHARE_COUNT } Share;

typedef struct {
    const char *name, *stem; /* tiled.cu, tiled */
    bool is_challenge;
    double points;
    double shares[SHARE_COUNT]; /* in per cent */
    Strings functions;
} LabTask;

typedef struct {
    const char *title;
    int order;
    bool is_elective;
    Strings given;
    LabTask *tasks; /* challenges too, in working order */
    size_t task_count;
} Lab;

/* Reads labs/NAME/tasks.txt, from the workbook's top folder; a fault in it ends the program. */
Lab read_lab(const char *name);

#endif
