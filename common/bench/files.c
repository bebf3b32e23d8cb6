/* Writing a report's files, with no failure passed over. */
#include "results.h"

#include "base/alloc.h"

#include <err.h>
#include <stdlib.h>

FILE *create_file(const char *folder, const char *name, const char *ending) {
    char *path = must_format("%s/%s%s", folder, name, ending);
    FILE *file = fopen(path, "w");
    if (!file)
        err(EXIT_FAILURE, "cannot write %s", path);
    free(path);
    return file;
}

void close_file(FILE *file, const char *folder) {
    if (ferror(file) || fclose(file) != 0)
        err(EXIT_FAILURE, "cannot finish writing in %s", folder);
}
