/* Writing into TO without losing what the instructor changed there. TO/.state/written holds each
 * file as it was last written, which tells an edit from an old result. Names are relative to TO. */
#ifndef COURSE_PUBLISH_H
#define COURSE_PUBLISH_H

#include "settings.h"

#include "base/files.h"

/* Writes the file, or removes it if `bytes` has no data. An edited file stays for as long as there
 * is nothing new to write, and then moves to TO/kept. */
void publish(const Settings *settings, const char *name, Bytes bytes);

/* Whether the instructor has changed or added the file. */
bool was_edited(const Settings *settings, const char *name);

/* Copies the file to a new name in TO/kept, and says so with the reason. */
void keep_copy(const Settings *settings, const char *name, const char *reason);

char *written_path(const Settings *settings, const char *name);

#endif
