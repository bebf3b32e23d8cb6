#include "catalogue.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_ENTRIES = 512, ONE_IN = 6 };

Catalogue catalogue(const char *pattern) {
    static Entry entries[MAX_ENTRIES];
    glob_t found;
    if (glob(pattern, 0, NULL, &found) != 0 || found.gl_pathc > MAX_ENTRIES)
        abort();
    size_t count = found.gl_pathc;
    for (size_t i = 0; i < count; i++) {
        Entry *entry = &entries[i];
        snprintf(entry->path, sizeof entry->path, "%s", found.gl_pathv[i]);
        if (sscanf(entry->path, "solutions/%63[^/]/%*[^/]/%31[^-]", entry->lab, entry->task) != 2)
            abort();
    }
    globfree(&found);
    return (Catalogue){entries, count};
}

/* Entries are sorted by task, so every sixth one still reaches most tasks. */
struct criterion_test_params sample_of(const char *pattern) {
    Catalogue all = catalogue(pattern);
    Entry *chosen = cr_malloc(all.count * sizeof *chosen);
    size_t count = 0;
    for (size_t i = 0; i < all.count; i++)
        if (is_drawn(i, ONE_IN) && is_tried(all.entries[i].lab))
            chosen[count++] = all.entries[i];
    return cr_make_param_array(Entry, chosen, count);
}

char *solved_lab(const Entry *entry) {
    char *folder = formatted("%s/work/%s", scratch(), entry->lab);
    Outcome copied = shell("mkdir -p %s && cp solutions/%s/*.c* %s", folder, entry->lab, folder);
    cr_assert_eq(copied.status, 0, "%s", copied.output);
    return folder;
}

Outcome grade_entry(const Entry *entry) {
    return make("check LAB=%s TASK=%s SRC=%s/work", entry->lab, entry->task, scratch());
}
