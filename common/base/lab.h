/* What a lab's tasks.txt says, as common/make/tasks.awk has read it. */
#ifndef BASE_LAB_H
#define BASE_LAB_H

#include "base/text.h"

/* The parts of a task's points, in the order in which tasks.awk prints their shares. */
typedef enum { SHARE_PLAIN, SHARE_AWKWARD, SHARE_CLEAN, SHARE_RULES, SHARE_COUNT } Share;

/* What is asked of a task's estimated speed, in per cent of the solution's. */
typedef struct {
    bool is_asked;
    double floor;
    double full;        /* earns all the points; 0 if the floor does */
    double solution_us; /* as `make retime` found it; 0 until then */
} SpeedTerms;

typedef struct {
    const char *name, *stem; /* tiled.cu, tiled */
    bool is_challenge;
    double points;
    double shares[SHARE_COUNT]; /* in per cent */
    Strings functions;
    SpeedTerms speed;
} LabTask;

typedef struct {
    const char *title;
    int order;
    bool is_elective;
    Strings given;
    LabTask *tasks; /* challenges too, in working order */
    size_t task_count;
    LabTask *questions; /* the handout's that are set for marks: "question 4", q4 */
    size_t question_count;
} Lab;

/* Reads labs/NAME/tasks.txt, from the workbook's top folder; a fault in it ends the program. */
Lab read_lab(const char *name);

#endif
