/* The instructor's own scores. They live in corrections.csv, to which a run only ever adds. */
#ifndef COURSE_CORRECTIONS_H
#define COURSE_CORRECTIONS_H

#include "class.h"
#include "table.h"

#define EXTRA_CREDIT "For extra credit, give corrections.csv a row with the task 'extra'"

/* A row sets a slot: one of the marks, by its index, or one of these two after them. */
static inline size_t extra_slot(const Settings *settings) {
    return settings->mark_count;
}

static inline size_t total_slot(const Settings *settings) {
    return settings->mark_count + 1;
}

/* SIZE_MAX if there is none of that name. */
size_t slot_named(const Settings *settings, const char *name);
const char *slot_name(const Settings *settings, size_t slot);
double slot_points(const Settings *settings, size_t slot);
bool is_impossible(const Settings *settings, size_t slot, double score);

/* A row that cannot be understood ends the run. */
Table read_corrections(const Settings *settings);

/* NAN for an empty cell. */
double score_in(const Table *table, size_t row, const char *heading);

/* Among composed names, the index of the one that was meant, or their count. */
size_t index_of(Strings names, const char *written);

/* Lines that wait there until a run gets far enough to show them. */
char *dropped_edits_path(const Settings *settings);

/* versions.c: which files each correction was made for. That is those which the run before its
 * first had graded, since they are what the instructor saw. */

/* Call it before new files are placed: a folder of an earlier release knows no versions. */
void remember_earlier_files(const Settings *settings);

typedef struct {
    const Settings *settings;
    json_t *known; /* by student: the versions "shown", and each row's "for" and "copies" */
    json_t *rows;  /* those of the present student, so far */
} Versions;

Versions read_versions(const Settings *settings);

/* Give it each of a student's rows in turn. Returns whether the files are those of that row. */
bool is_for_present_files(Versions *versions, const Student *student, size_t slot, double score);
void finish_student(Versions *versions, const Student *student);
void save_versions(Versions *versions);

#endif
