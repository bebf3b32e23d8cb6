/* What a lab's TO folder keeps of each student for the rest of the term: the facts, before the
 * course's policy. So a change of policy needs no download. */
#ifndef COURSE_RECORDS_H
#define COURSE_RECORDS_H

#include "class.h"

typedef struct {
    const char *name, *person, *id, *email, *group; /* as a Student's, or "" */
    const char *who;                                /* what stays the same from lab to lab */
    Platform platform;
    double earned;
    bool is_final; /* the instructor has set the total, which no policy changes */
    bool is_held, is_absent;
    bool is_earlier; /* it was in an earlier download, and not in the last */
    Timing timing;
    Standing standing; /* once settle_term() has run */
} Record;

typedef struct {
    const char *folder, *key; /* the key is lab_key()'s */
    double points;
    Record *records;
    size_t count;
} LabRecords;

typedef struct {
    LabRecords *labs;
    size_t count;
} Term;

/* Canvas's id, Moodle's e-mail address or else the name: its number changes with each assignment.
 */
const char *who_is(const Student *student);

/* In the class's order. */
LabRecords records_of(const Class *class);
void save_records(const Class *class);

/* Of a TO folder; with no `key` if nothing was graded into it. */
LabRecords load_records(const char *folder);

/* Adds the TO folders that lie in `parent`, or `parent` if it is one, but none of the lab `except`.
 */
void add_labs(Term *term, const char *parent, const char *except);

/* Whether the instructor has corrected anything there since the last run. */
bool has_pending_edits(const char *folder);

/* standing.c. Sorts the labs by their due dates, and gives each record its standing. Lines of the
 * policy that name nobody in a lab are added to `problems`, if the lab is `wanted` or that is NULL.
 */
void settle_term(const Policy *policy, Term *term, const char *wanted, Strings *problems);

#endif
