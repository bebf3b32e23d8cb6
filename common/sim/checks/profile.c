/* The counters of every launch, as JSON. */
#include "checks/counters.h"

#include "machine/settings.h"

#include <errno.h>
#include <jansson.h>
#include <stdio.h>

static json_t *launches;

static json_t *with_counts(json_t *object, const SimCounts *counts) {
#define SET(name) json_object_set_new(object, #name, json_integer((json_int_t)counts->name));
    SIM_COUNTERS(SET)
#undef SET
    return object;
}

static json_t *triple(const unsigned values[3]) {
    return json_pack("[iii]", (int)values[0], (int)values[1], (int)values[2]);
}

void profile_add(const Launch *launch, const SimLaunch *summary, size_t place_count) {
    json_t *lines = json_array();
    for (PlaceId id = NOWHERE + 1; id < place_count; id++) {
        const SimCounts *counts = &launch->counts[id];
        if (memcmp(counts, &(SimCounts){0}, sizeof *counts) == 0)
            continue;
        json_t *line =
            json_pack("{s:s, s:i}", "file", place_of(id).file, "line", place_of(id).line);
        json_array_append_new(lines, with_counts(line, counts));
    }
    json_t *entry = json_pack("{s:s, s:o, s:o}", "kernel", summary->kernel, "grid",
                              triple(summary->grid), "block", triple(summary->block));
    json_object_set_new(entry, "registers", json_integer(summary->registers));
    json_object_set_new(entry, "local_bytes", json_integer((json_int_t)summary->local_bytes));
    json_object_set_new(with_counts(entry, &summary->counts), "lines", lines);
    if (!launches)
        launches = json_array();
    json_array_append_new(launches, entry);
}

bool profile_write(void) {
    const char *path = settings()->profile_path;
    if (!path)
        return true;
    json_t *profile = json_pack("{s:o}", "launches", launches ? launches : json_array());
    launches = NULL;
    bool written = json_dump_file(profile, path, JSON_INDENT(2)) == 0;
    if (!written)
        fprintf(stderr, "error: cannot write the profile %s: %s\n", path, strerror(errno));
    json_decref(profile);
    return written;
}
