/* The names that each LMS gives to the files of a download. */
#ifndef COURSE_NAMES_H
#define COURSE_NAMES_H

#include "class.h"

typedef struct {
    Platform platform;
    const char *key, *name, *id, *person;
    const char *attempt;
    const char *file; /* the student's own name for it: "" for a folder or Blackboard's receipt */
    const char *return_path; /* where the LMS would take feedback on it from, or NULL */
    bool is_late;
    bool is_unsure; /* the name can be read in two ways */
} Owner;

/* Whose a file or folder at the top of a download is, if an LMS named it. */
bool read_lms_name(const char *name, bool is_folder, Owner *owner);

/* A Blackboard student's key is assignment_username, and both may hold underscores. This splits
 * them by the receipts, and otherwise by what all the keys share. */
void find_usernames(Class *class);

#endif
