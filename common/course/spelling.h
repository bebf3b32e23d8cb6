/* What people type, and names above all, which disks, spreadsheets and each LMS spell in their own
 * ways. */
#ifndef COURSE_SPELLING_H
#define COURSE_SPELLING_H

#include "base/files.h"

/* With every accent joined to its letter and plain spaces, so that names which look alike are
 * equal. */
char *composed(const char *text);

/* Only the letters and digits, small and without accents. */
char *folded(const char *text);

/* The start of the line after this one, or the text's end. */
const char *next_line(const char *line);

/* Turns each no-break space into a plain one, in place. */
char *with_plain_spaces(char *text);

/* As read_unicode(), but what is not UTF-8 is taken for Windows-1252, in which Excel saves. */
Bytes read_typed(const char *path);

#endif
