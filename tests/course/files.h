/* Files and text. A failure to write ends the program with a message. Strings are not freed: there
 * are a few for each student. The contents of files are. */
#ifndef COURSE_FILES_H
#define COURSE_FILES_H

#include "judge/judge.h"

/* `data` ends with a NUL that `size` does not count, and is NULL for a file that is not there. */
typedef struct {
    char *data;
    size_t size;
} Bytes;

typedef struct {
    char **items;
    size_t count;
} Strings;

Bytes read_bytes(const char *path);
Bytes text_bytes(const char *text);
bool same_bytes(Bytes a, Bytes b);
bool file_holds(const char *path, Bytes bytes);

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

/* Runs a program, and says whether it succeeded. */
bool run_program(char *const *arguments);

void add_string(Strings *strings, const char *text);
Strings split(const char *text, const char *separators);
char *join(Strings strings, const char *separator);
bool has_string(Strings strings, const char *text);
bool starts_with(const char *text, const char *start);

/* Matches an extended regular expression, ignoring case. `groups` may be NULL. */
bool matches(const char *text, const char *pattern, Strings *groups);

/* One printable line of valid UTF-8. */
char *printable(const char *text);

/* A harmless file name, which is the text itself where it can be. Different texts get different
 * names. */
char *file_name_for(const char *text);

/* FNV-1a: tells a change, but is no defence against a forger. */
uint64_t hash_bytes(uint64_t hash, Bytes bytes);

#endif
