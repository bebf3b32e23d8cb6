#include "reader.h"

#include "base/files.h"
#include "base/process.h"

#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_PATH_BYTES = 1000 };

static const char LITTER[] =
    "(^|/)(__MACOSX|\\._[^/]*|\\.DS_Store|Thumbs\\.db|desktop\\.ini|"
    "\\.git|\\.github|\\.devcontainer|\\.deps|\\.vscode|\\.idea|\\.ipynb_checkpoints)(/|$)";

const char *archive_fault(struct archive *archive) {
    const char *error = archive_error_string(archive);
    return printable(error ? error : "it is damaged");
}

Reader open_reader(const char *path) {
    Reader reader = {0};
    struct stat status;
    if (stat(path, &status) != 0)
        die("cannot read %s: %s", path, strerror(errno));
    int result = ARCHIVE_OK;
    if (S_ISDIR(status.st_mode)) {
        reader.folder = path_in(path, ".");
        reader.archive = archive_read_disk_new();
        archive_read_disk_set_behavior(reader.archive, ARCHIVE_READDISK_NO_XATTR |
                                                           ARCHIVE_READDISK_NO_ACL |
                                                           ARCHIVE_READDISK_NO_FFLAGS);
        result = archive_read_disk_open(reader.archive, reader.folder);
    } else {
        /* Not every format: an mtree "archive" names files of this machine. */
        reader.archive = archive_read_new();
        archive_read_support_format_zip_seekable(reader.archive);
        archive_read_support_format_tar(reader.archive);
        archive_read_support_format_7zip(reader.archive);
        archive_read_support_format_rar(reader.archive);
        archive_read_support_format_rar5(reader.archive);
        archive_read_support_filter_gzip(reader.archive);
        archive_read_support_filter_bzip2(reader.archive);
        archive_read_support_filter_xz(reader.archive);
        archive_read_support_filter_zstd(reader.archive);
        result = archive_read_open_filename(reader.archive, path, 1 << 16);
    }
    if (result != ARCHIVE_OK)
        reader.fault = archive_fault(reader.archive);
    return reader;
}

void close_reader(Reader *reader) {
    archive_read_free(reader->archive);
    free(reader->path);
}

bool is_folder_entry(const Reader *reader) {
    return archive_entry_filetype(reader->entry) == AE_IFDIR;
}

/* libarchive gives names in the locale's encoding, and the patterns here match bytes. */
static int read_header(Reader *reader, const char **name) {
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t before = uselocale(utf8);
    int result = archive_read_next_header(reader->archive, &reader->entry);
    *name = result == ARCHIVE_EOF || result == ARCHIVE_FATAL
                ? NULL
                : archive_entry_pathname(reader->entry);
    uselocale(before);
    if (utf8)
        freelocale(utf8);
    return result;
}

static void enter(Reader *reader) {
    char *path = path_in(reader->folder, reader->path);
    reader->is_locked =
        access(path, is_folder_entry(reader) ? R_OK | X_OK : R_OK) != 0 && errno == EACCES;
    free(path);
    if (is_folder_entry(reader) && !reader->is_locked && !matches(reader->path, LITTER, NULL))
        archive_read_disk_descend(reader->archive);
}

bool next_entry(Reader *reader) {
    const char *name = NULL;
    int result = reader->fault ? ARCHIVE_EOF : read_header(reader, &name);
    if (result == ARCHIVE_FATAL || result == ARCHIVE_RETRY || (result == ARCHIVE_FAILED && !name))
        reader->fault = archive_fault(reader->archive);
    if (result == ARCHIVE_EOF || reader->fault)
        return false;
    name = name ? name : "(a name that cannot be read)";
    if (reader->folder && starts_with(name, reader->folder))
        name += strlen(reader->folder) - 1;
    while (starts_with(name, "./") || strcmp(name, ".") == 0)
        name += name[1] ? 2 : 1;
    free(reader->path);
    reader->path = must_format("%.*s", MAX_PATH_BYTES, name);
    for (char *at = reader->path; !reader->folder && (at = strchr(at, '\\'));)
        *at = '/';
    size_t length = strlen(reader->path);
    if (length > 0 && reader->path[length - 1] == '/')
        reader->path[length - 1] = '\0';
    if (reader->folder)
        enter(reader);
    return true;
}

bool is_ignored(const Reader *reader) {
    return !*reader->path || matches(reader->path, LITTER, NULL);
}
