/* Walking a folder or an archive in the same way. No link is followed. */
#ifndef COURSE_READER_H
#define COURSE_READER_H

#include <archive.h>
#include <archive_entry.h>
#include <stdbool.h>

/* A folder or an archive, and its current entry. */
typedef struct {
    struct archive *archive;
    const char *folder; /* NULL for an archive */
    struct archive_entry *entry;
    char *path;
    bool is_locked;    /* its permissions keep this user out */
    const char *fault; /* why reading stopped early */
} Reader;

Reader open_reader(const char *path);
void close_reader(Reader *reader);

/* False at the end, or on a fault. */
bool next_entry(Reader *reader);

bool is_folder_entry(const Reader *reader);

/* Whether the entry is the top itself, or what desktops and editors leave lying about. */
bool is_ignored(const Reader *reader);

const char *archive_fault(struct archive *archive);

#endif
