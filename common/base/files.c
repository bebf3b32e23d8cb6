#include "base/files.h"

#include "base/process.h"

#include <errno.h>
#include <fts.h>
#include <iconv.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

char *read_text(const char *path, size_t limit) {
    char *text = must_calloc(limit + 1, 1);
    FILE *file = fopen(path, "r");
    if (!file)
        return text;
    for (size_t at = fread(text, 1, limit, file); at-- > 0;)
        if (!text[at])
            text[at] = '?';
    fclose(file);
    return text;
}

Bytes read_bytes(const char *path) {
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "re") : NULL;
    if (!file)
        return (Bytes){0};
    Bytes bytes = {must_calloc((size_t)status.st_size + 1, 1), 0};
    bytes.size = fread(bytes.data, 1, (size_t)status.st_size, file);
    fclose(file);
    return bytes;
}

Bytes text_bytes(const char *text) {
    return (Bytes){(char *)text, strlen(text)};
}

bool same_bytes(Bytes a, Bytes b) {
    if (!a.data || !b.data)
        return a.data == b.data;
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

bool file_holds(const char *path, Bytes bytes) {
    Bytes held = read_bytes(path);
    bool same = same_bytes(held, bytes);
    free(held.data);
    return same;
}

static void make_folders_above(const char *path) {
    char *folder = must_format("%s", path);
    for (char *slash = strchr(folder + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(folder, 0777) != 0 && !exists(folder))
            die("cannot make the folder %s: %s", folder, strerror(errno));
        *slash = '/';
    }
    free(folder);
}

void make_folders(const char *path) {
    char *inside = path_in(path, "");
    make_folders_above(inside);
    free(inside);
}

void move_file(const char *from, const char *to) {
    make_folders_above(to);
    if (rename(from, to) != 0)
        die("cannot write %s: %s", to, strerror(errno));
}

void write_bytes(const char *path, Bytes bytes) {
    make_folders_above(path);
    const char *name = last_component(path);
    char *unfinished = must_format("%.*s.%s.new", (int)(name - path), path, name);
    FILE *file = fopen(unfinished, "we");
    if (!file || fwrite(bytes.data, 1, bytes.size, file) != bytes.size || fclose(file) != 0)
        die("cannot write %s: %s", path, strerror(errno));
    move_file(unfinished, path);
    free(unfinished);
}

Bytes read_unicode(const char *path) {
    Bytes raw = read_bytes(path);
    if (raw.data && starts_with(raw.data, "\xEF\xBB\xBF")) {
        raw.size -= 3;
        memmove(raw.data, raw.data + 3, raw.size + 1);
    }
    if (!raw.data || !(starts_with(raw.data, "\xFF\xFE") || starts_with(raw.data, "\xFE\xFF")))
        return raw;
    Bytes text = {must_calloc(2 * raw.size + 1, 1), 0};
    char *from = raw.data, *to = text.data;
    size_t room = 2 * raw.size;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    iconv(converter, &from, &raw.size, &to, &room);
    iconv_close(converter);
    free(raw.data);
    text.size = (size_t)(to - text.data);
    return text;
}

bool exists(const char *path) {
    return access(path, F_OK) == 0;
}

char *path_in(const char *folder, const char *name) {
    return must_format("%s/%s", folder, name);
}

const char *last_component(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

void remove_tree(const char *path) {
    run_program((char *[]){"rm", "-rf", "--", (char *)path, NULL});
}

static int compare_names(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

Strings list_files(const char *folder) {
    Strings files = {0};
    FTS *walk =
        fts_open((char *[]){(char *)folder, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, compare_names);
    for (FTSENT *entry = NULL; walk && (entry = fts_read(walk));)
        if (entry->fts_info == FTS_F && entry->fts_level > 0 && entry->fts_name[0] != '.')
            add_string(&files, must_format("%s", entry->fts_path + strlen(folder) + 1));
    if (walk)
        fts_close(walk);
    return files;
}

char *file_name_for(const char *text) {
    char *name = printable(must_format("%.150s", text));
    for (char *at = name; (at = strpbrk(at, "/\\:*?\"<>|"));)
        *at = '_';
    if (name[0] == '.' || name[0] == '-')
        name[0] = '_';
    if (name[0] && strcmp(name, text) == 0)
        return name;
    return must_format("%s~%08" PRIx32, name, (uint32_t)hash_bytes(0, text_bytes(text)));
}

uint64_t hash_bytes(uint64_t hash, Bytes bytes) {
    hash ^= 0xcbf29ce484222325U + bytes.size;
    for (size_t i = 0; i < bytes.size; i++)
        hash = (hash ^ (unsigned char)bytes.data[i]) * 0x100000001b3U;
    return hash;
}
