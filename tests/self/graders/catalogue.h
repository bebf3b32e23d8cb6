/* The answers that prove the graders: solutions/LAB/mistakes/TASK-NAME.patch, which must be
 * rejected, and solutions/LAB/styles/TASK-NAME.EXTENSION, which must earn full marks. */
#ifndef CATALOGUE_H
#define CATALOGUE_H

#include "workbook.h"

#include <criterion/parameterized.h>

/* Flat, since Criterion copies parameters to another process byte for byte. */
typedef struct {
    char path[256];
    char lab[64], task[32];
} Entry;

typedef struct {
    Entry *entries;
    size_t count;
} Catalogue;

#define MISTAKES "solutions/*/mistakes/*.patch"
#define STYLES "solutions/*/styles/*"

Catalogue catalogue(const char *pattern);

/* Of the labs tried: all under ONLY=graders, and otherwise a sixth, which SEED picks. */
struct criterion_test_params sample_of(const char *pattern);

/* Copies the entry's lab from solutions/ into this test's work, and returns the copy's folder. */
char *solved_lab(const Entry *entry);

/* `make check` on the entry's task in that copy. */
Outcome grade_entry(const Entry *entry);

#endif
