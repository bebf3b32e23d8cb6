#include "publish.h"

#include <stdlib.h>
#include <unistd.h>

char *written_path(const Settings *settings, const char *name) {
    return must_format("%s/.state/written/%s", settings->to, name);
}

/* What is about to be written. A run that is killed halfway leaves it, and the file may hold it. */
static char *pending_path(const Settings *settings, const char *name) {
    return must_format("%s/.state/pending/%s", settings->to, name);
}

bool was_edited(const Settings *settings, const char *name) {
    char *path = path_in(settings->to, name);
    char *pending = pending_path(settings, name), *written = written_path(settings, name);
    Bytes present = read_bytes(path);
    if (present.data && file_holds(pending, present))
        move_file(pending, written);
    bool edited = present.data && !file_holds(written, present);
    free(present.data);
    free(path);
    free(pending);
    free(written);
    return edited;
}

void keep_copy(const Settings *settings, const char *name, const char *reason) {
    Bytes present = read_bytes(path_in(settings->to, name));
    char *kept = NULL;
    for (int number = 1; !kept || (exists(kept) && !file_holds(kept, present)); number++)
        kept = must_format("%s/kept/%d/%s", settings->to, number, name);
    if (!exists(kept)) {
        write_bytes(kept, present);
        printf("%s %s; it is kept as %s\n", name, reason, kept);
    }
    free(present.data);
}

static void replace(const char *path, const char *pending, const char *written, Bytes bytes) {
    if (!bytes.data) {
        unlink(path);
        unlink(written);
        return;
    }
    write_bytes(pending, bytes);
    write_bytes(path, bytes);
    move_file(pending, written);
}

void publish(const Settings *settings, const char *name, Bytes bytes) {
    char *path = path_in(settings->to, name);
    char *pending = pending_path(settings, name), *written = written_path(settings, name);
    bool edited = was_edited(settings, name);
    if (!file_holds(written, bytes) || (bytes.data && !exists(path))) {
        if (edited && !file_holds(path, bytes))
            keep_copy(settings, name, "was edited, and there is now a newer one");
        replace(path, pending, written, bytes);
    }
    free(path);
    free(pending);
    free(written);
}
