/* Files and folders. A failure to write ends the program with a message. */
#ifndef BASE_FILES_H
#define BASE_FILES_H

#include "base/text.h"

#include <stdint.h>

/* `data` ends with a NUL that `size` does not count, and is NULL for a file that is not there. */
typedef struct {
    char *data;
    size_t size;
} Bytes;

Bytes read_bytes(const char *path);
Bytes text_bytes(const char *text);
bool same_bytes(Bytes a, Bytes b);
bool file_holds(const char *path, Bytes bytes);

/* At most `limit` bytes of a file as a string, with NULs as '?'; "" if it cannot be read. */
char *read_text(const char *path, size_t limit);

/* Makes the folders, and renames the file into place, so that it is never seen half written. */
void write_bytes(const char *path, Bytes bytes);

/* The file's text in UTF-8 and without a byte-order mark, if it had one of either UTF. */
Bytes read_unicode(const char *path);

bool exists(const char *path);
char *path_in(const char *folder, const char *name);
const char *last_component(const char *path);
void make_folders(const char *path);
void move_file(const char *from, const char *to);
void remove_tree(const char *path);

/* The regular files below a folder, by their paths within it, sorted. */
Strings list_files(const char *folder);

/* A harmless file name, which is the text itself where it can be. Different texts get different
 * names. */
char *file_name_for(const char *text);

/* FNV-1a: tells a change, but is no defence against a forger. */
uint64_t hash_bytes(uint64_t hash, Bytes bytes);

#endif
