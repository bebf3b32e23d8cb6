/* Writing archives. */
#ifndef COURSE_PACKING_H
#define COURSE_PACKING_H

#include "base/files.h"

#include <archive.h>

/* Of the kind that the ending of `kind` names, such as .zip or .tar.gz; NULL if there is none. */
struct archive *begin_archive(const char *path, const char *kind);
void pack_file(struct archive *archive, const char *name, Bytes bytes, bool is_program);
void end_archive(struct archive *archive);

void write_zip(const char *folder, const char *path);

#endif
