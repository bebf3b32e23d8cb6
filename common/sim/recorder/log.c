#include "recorder/log.h"

#include "base/alloc.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

enum { BANK_ROW_BYTES = 128 };

static FILE *file;
static size_t written;
static Table known_places, known_patterns, array_numbers;

bool log_is_wanted(void) {
    const char *path = file ? NULL : getenv("SIM_TRACE");
    if (path && path[0] && !(file = fopen(path, "ae"))) {
        fprintf(stderr, "error: cannot write the trace %s: %s\n", path, strerror(errno));
        _exit(EXIT_FAILURE);
    }
    return file != NULL;
}

size_t log_bytes(void) {
    return written;
}

void log_flush(void) {
    fflush(file);
}

void log_value(json_t *value) {
    char *line = json_dumps(value, JSON_COMPACT);
    written += line ? (size_t)fprintf(file, "%s\n", line) : 0;
    free(line);
    json_decref(value);
}

json_t *log_text(const char *text) {
    json_t *string = json_string(text);
    if (string || !text)
        return string ? string : json_null();
    char *plain = strdup(text);
    for (char *at = plain; at && *at; at++)
        if ((unsigned char)*at > SCHAR_MAX)
            *at = '?';
    string = json_string(plain);
    free(plain);
    return string;
}

int log_place(PlaceId id) {
    if (id != NOWHERE && !table_get(&known_places, id)) {
        table_put(&known_places, id, true);
        log_value(json_pack("{s:s, s:i, s:o, s:i}", "is", "place", "id", (int)id, "file",
                            log_text(place_of(id).file), "line", place_of(id).line));
    }
    return (int)id;
}

int log_pattern(const Access *access) {
    uint64_t first = access->offsets.at[first_lane(access->lanes)],
             key = hash_mix(0, access->lanes);
    FOR_EACH_LANE (lane, access->lanes)
        key = hash_mix(key, access->offsets.at[lane] - first);
    if (!table_get(&known_patterns, key)) {
        table_put(&known_patterns, key, known_patterns.count + 1);
        json_t *offsets = json_array();
        FOR_EACH_LANE (lane, access->lanes)
            json_array_append_new(offsets,
                                  json_integer((json_int_t)(access->offsets.at[lane] - first)));
        log_value(json_pack("{s:s, s:i, s:I, s:o}", "is", "pattern", "id",
                            (int)known_patterns.count, "lanes", (json_int_t)access->lanes,
                            "offsets", offsets));
    }
    return (int)table_get(&known_patterns, key);
}

static json_t *triple(Dim shape) {
    return json_pack("[III]", (json_int_t)shape.x, (json_int_t)shape.y, (json_int_t)shape.z);
}

static json_t *possible_sizes(const Launch *launch) {
    json_t *sizes = json_array();
    Slots parameters = launch->request.kernel->parameters;
    for (const Slot *slot = parameters.items; slot < parameters.items + parameters.count; slot++) {
        uint64_t value = 0;
        if (slot->size <= sizeof value)
            memcpy(&value, launch->arguments.bytes + slot->offset, slot->size);
        if (value > 1 && value <= INT32_MAX)
            json_array_append_new(sizes, json_integer((json_int_t)value));
    }
    return sizes;
}

void log_launch(const Launch *launch, uint64_t number) {
    const LaunchRequest *request = &launch->request;
    table_clear(&array_numbers);
    log_value(json_pack("{s:s, s:I, s:o, s:o, s:o, s:o, s:i, s:o}", "is", "launch", "number",
                        (json_int_t)number, "kernel", log_text(request->name), "symbol",
                        log_text(request->kernel->name), "grid", triple(request->grid), "block",
                        triple(request->block), "place", log_place(request->kernel->place), "sizes",
                        possible_sizes(launch)));
}

static const char *space_name(const Region *region) {
    switch (region->kind) {
    case REGION_SHARED: return "shared";
    case REGION_CONSTANT: return "constant";
    case REGION_HOST: return "host";
    default: return "global";
    }
}

/* All that PTX knows of the elements: how the first access reads them. */
static json_t *type_of(const Instruction *op) {
    Type type = op->form.type;
    bool is_real = type == TYPE_F32 || type == TYPE_F64;
    return json_pack("{s:s, s:i}", "kind",
                     is_real                           ? "real"
                     : is_half(type) || type < TYPE_U8 ? "bits"
                                                       : "signed",
                     "bytes", type <= TYPE_PRED ? 4 : (int)type_bytes(type));
}

static json_t *pointers_into(const Launch *launch, const Region *region) {
    json_t *pointers = json_array();
    Slots parameters = launch->request.kernel->parameters;
    for (size_t i = 0; i < parameters.count; i++) {
        Slot slot = parameters.items[i];
        uint64_t address = 0;
        for (uint32_t at = 0; at + sizeof address <= slot.size; at += sizeof address) {
            memcpy(&address, launch->arguments.bytes + slot.offset + at, sizeof address);
            if (address == region->base || region_holds(region, address, 1))
                json_array_append_new(pointers, json_pack("[ii]", (int)i, (int)at));
        }
    }
    return pointers;
}

int log_array(const Cursor *cursor, const Region *region) {
    uint64_t known = table_get(&array_numbers, region->base);
    if (known)
        return (int)known - 1;
    json_t *array =
        json_pack("{s:s, s:s, s:I, s:i, s:I, s:o, s:o}", "is", "array", "space", space_name(region),
                  "bytes", (json_int_t)region->size, "alignment",
                  (int)(region->base % BANK_ROW_BYTES), "pitch", (json_int_t)region->pitch, "type",
                  type_of(cursor->op), "pointers", pointers_into(cursor->launch, region));
    if (region->name) {
        char *name = readable_name(region->name);
        json_object_set_new(array, "name", log_text(name));
        json_object_set_new(array, "symbol", log_text(region->name));
        free(name);
    } else if (region->created && json_array_size(json_object_get(array, "pointers")) == 0) {
        json_object_set_new(array, "made", json_integer(log_place(trace_place(region->created))));
    }
    log_value(array);
    table_put(&array_numbers, region->base, array_numbers.count + 1);
    return (int)array_numbers.count - 1;
}
