#include "base/place.h"

#include "base/alloc.h"
#include "base/table.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* From the C++ runtime, which nvcc's stubs need anyway. */
char *__cxa_demangle(const char *symbol, char *buffer, size_t *length, int *status);

enum { MAX_NAME_LENGTH = 80 };

static Place *places; /* places[id - 1] */
static size_t count;
static Table ids;

static const char *relative_to_working_folder(const char *path) {
    static char folder[PATH_MAX];
    if (!folder[0] && !getcwd(folder, sizeof folder))
        return path;
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : path;
}

PlaceId place_intern(const char *file, int line) {
    file = relative_to_working_folder(file);
    uint64_t key = hash_mix(hash_text(file, strlen(file)), (uint64_t)line);
    PlaceId id = (PlaceId)table_get(&ids, key);
    if (id == NOWHERE) {
        *APPEND(places, count) = (Place){must_format("%s", file), line};
        id = (PlaceId)count;
        table_put(&ids, key, id);
    }
    return id;
}

Place place_of(PlaceId id) {
    return id == NOWHERE || id > count ? (Place){"(unknown)", 0} : places[id - 1];
}

size_t place_count(void) {
    return count + 1;
}

bool folder_offers(const char *folder, const char *real_path) {
    size_t length = strlen(folder);
    if (strncmp(real_path, folder, length) == 0 && real_path[length] == '/')
        return true;
    bool is_linked = false;
    for (const char *tail = strchr(real_path, '/'); tail && !is_linked;
         tail = strchr(tail + 1, '/')) {
        char *entry = must_format("%s%s", folder, tail);
        char target[PATH_MAX];
        is_linked = realpath(entry, target) && strcmp(target, real_path) == 0;
        free(entry);
    }
    return is_linked;
}

bool is_users_file(const char *path) {
    /* nvcc reaches its headers by several spellings, so compare real paths. */
    static char toolkit[PATH_MAX];
    if (!toolkit[0] && !realpath(CUDA_INCLUDE_DIR, toolkit))
        snprintf(toolkit, sizeof toolkit, "%s", CUDA_INCLUDE_DIR);
    char real[PATH_MAX];
    if (realpath(path, real))
        path = real;
    return !folder_offers(toolkit, path) && !strstr(path, "/usr/include/") &&
           !strstr(path, "/usr/local/include/") && !strstr(path, "/usr/lib/");
}

char *place_source_line(Place place) {
    FILE *file = place.line > 0 ? fopen(place.file, "r") : NULL;
    if (!file)
        return NULL;
    char *line = NULL;
    size_t capacity = 0;
    int number = 0;
    while (number < place.line && getline(&line, &capacity, file) >= 0)
        number++;
    fclose(file);
    char *text = NULL;
    if (number == place.line) {
        const char *start = line + strspn(line, " \t");
        size_t length = strcspn(start, "\r\n");
        text = must_format("%.*s", (int)(length < 160 ? length : 160), start);
    }
    free(line);
    return text;
}

char *readable_name(const char *symbol) {
    char *full = strncmp(symbol, "_Z", 2) == 0 ? __cxa_demangle(symbol, NULL, NULL, NULL) : NULL;
    if (!full)
        return must_format("%s", symbol);
    const char *start = full;
    const char *end = NULL;
    int depth = 0;
    for (const char *at = full; *at; at++) {
        if (depth == 0 && (*at == ':' || *at == ' ')) {
            start = at + 1;
            end = NULL;
        } else if (depth == 0 && *at == '(' && !end) {
            end = at;
        }
        depth += (*at == '(' || *at == '<') - (*at == ')' || *at == '>');
    }
    size_t length = end ? (size_t)(end - start) : strlen(start);
    if (length > MAX_NAME_LENGTH && strcspn(start, "<") < length) /* a library's template */
        length = strcspn(start, "<");
    char *name = must_format("%.*s", (int)length, start);
    free(full);
    return name;
}
