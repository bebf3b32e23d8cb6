#include "packing.h"

#include "base/process.h"

#include <archive_entry.h>
#include <locale.h>
#include <stdlib.h>
#include <unistd.h>

static void check(struct archive *archive, bool is_sound) {
    if (!is_sound)
        die("cannot write an archive: %s", archive_error_string(archive));
}

struct archive *begin_archive(const char *path, const char *kind) {
    struct archive *archive = archive_write_new();
    if (archive_write_set_format_filter_by_ext(archive, kind) != ARCHIVE_OK) {
        archive_write_free(archive);
        return NULL;
    }
    archive_write_set_bytes_in_last_block(archive, 1);
    check(archive, archive_write_open_filename(archive, path) == ARCHIVE_OK);
    return archive;
}

/* libarchive marks a name as UTF-8 only if that is the locale's encoding. */
void pack_file(struct archive *archive, const char *name, Bytes bytes, bool is_program) {
    static locale_t utf8;
    utf8 = utf8 ? utf8 : newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t before = uselocale(utf8);
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, name);
    archive_entry_set_mode(entry, AE_IFREG | (is_program ? 0755 : 0644));
    archive_entry_set_size(entry, (la_int64_t)bytes.size);
    archive_entry_set_mtime(entry, time(NULL), 0);
    check(archive,
          archive_write_header(archive, entry) >= ARCHIVE_WARN &&
              archive_write_data(archive, bytes.data, bytes.size) == (la_ssize_t)bytes.size);
    archive_entry_free(entry);
    uselocale(before);
}

void end_archive(struct archive *archive) {
    check(archive, archive_write_close(archive) == ARCHIVE_OK);
    archive_write_free(archive);
}

void write_zip(const char *folder, const char *path) {
    struct archive *zip = begin_archive(path, ".zip");
    Strings files = list_files(folder);
    for (size_t i = 0; i < files.count; i++) {
        char *source = path_in(folder, files.items[i]);
        Bytes bytes = read_bytes(source);
        pack_file(zip, files.items[i], bytes, access(source, X_OK) == 0);
        free(bytes.data);
    }
    end_archive(zip);
}
