/* Reading a download. Nothing is ever written under a name that an archive gives: the few files
 * that may matter are copied to numbered files, and no link is followed. */
#include "names.h"
#include "reader.h"
#include "times.h"

#include "base/files.h"
#include "base/process.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* For one student. The guide states these. */
enum {
    MAX_CODE_BYTES = 1 << 20,
    MAX_COPIED_BYTES = 256 << 20,
    MAX_UNPACKED_BYTES = 1 << 30,
    MAX_ENTRIES = 20000,
    MAX_FILES = 1000,
    MAX_NESTING = 3,
};

static const char ARCHIVE_NAME[] = "(\\.tar(-[0-9a-f-]+| ?\\([0-9]+\\))?)?"
                                   "\\.(zip|tar|tgz|gz|bz2|xz|zst|7z|rar)$";

static bool leaves_its_folder(const char *path) {
    return matches(path, "^/|(^|/)\\.\\.(/|$)", NULL);
}

/* Returns why the entry's contents could not be copied to file->copy, or NULL. */
static const char *copy_entry(const Settings *settings, Student *student, Reader *reader,
                              Handed *file, size_t limit) {
    static size_t copies;
    const char *too_large =
        limit == MAX_CODE_BYTES ? "it is larger than 1 MB" : "the submission is larger than 256 MB";
    if (archive_entry_size(reader->entry) > (la_int64_t)limit)
        return too_large;
    char *path = state_path(settings, must_format("spool/%zu", copies++));
    FILE *out = fopen(path, "we");
    if (!out)
        die("cannot write %s: %s", path, strerror(errno));
    char block[1 << 16];
    size_t size = 0;
    la_ssize_t length = 0;
    while (size <= limit && !ferror(out) &&
           (length = archive_read_data(reader->archive, block, sizeof block)) > 0)
        size += fwrite(block, 1, (size_t)length, out);
    if (ferror(out) || fclose(out) != 0)
        die("cannot write %s: %s", path, strerror(errno));
    student->bytes_copied += size;
    if (length == 0) {
        file->copy = path;
        return NULL;
    }
    unlink(path);
    return length < 0 ? archive_fault(reader->archive) : too_large;
}

static void take_file(const Settings *settings, Student *student, Reader *reader, Handed file,
                      int depth);

static const char *excess_of(const Student *student) {
    if (student->entries_seen > MAX_ENTRIES || student->file_count >= MAX_FILES)
        return "the submission holds too many files";
    if (student->bytes_copied > MAX_COPIED_BYTES)
        return "the submission is larger than 256 MB";
    return student->bytes_seen > MAX_UNPACKED_BYTES ? "it unpacks to more than 1 GB" : NULL;
}

/* Returns why the archive could not be read to its end, or NULL. */
static const char *unpack(const Settings *settings, Student *student, const Handed *archive,
                          int depth) {
    Reader reader = open_reader(archive->copy);
    while (next_entry(&reader)) {
        la_int64_t size = archive_entry_size(reader.entry);
        student->entries_seen++;
        student->bytes_seen += size < 0 || size > INT32_MAX ? INT32_MAX : (size_t)size;
        if ((reader.fault = excess_of(student)) || is_ignored(&reader))
            continue;
        char *path = path_in(archive->path, reader.path);
        take_file(settings, student, &reader, (Handed){.path = path, .attempt = archive->attempt},
                  depth);
        free(path);
    }
    close_reader(&reader);
    unlink(archive->copy);
    return reader.fault;
}

static void take_file(const Settings *settings, Student *student, Reader *reader, Handed file,
                      int depth) {
    if ((is_folder_entry(reader) && !reader->is_locked) || student->file_count > MAX_FILES)
        return;
    if (is_workbook_part(settings, file.path)) {
        if (!student->passed_over)
            student->passed_over = printable(file.path);
        return;
    }
    file.path = must_format("%s", file.path);
    if (excess_of(student)) {
        file.fault = excess_of(student);
    } else if (reader->is_locked) {
        file.fault = "its permissions forbid reading it";
    } else if (leaves_its_folder(reader->path)) {
        file.fault = "its path leads out of the archive";
    } else if (archive_entry_filetype(reader->entry) != AE_IFREG ||
               archive_entry_hardlink(reader->entry)) {
        file.fault = "it is a link or a device, not a file";
    } else if (matches(file.path, ARCHIVE_NAME, NULL)) {
        file.fault = depth == MAX_NESTING ? "it lies in too many archives"
                                          : copy_entry(settings, student, reader, &file,
                                                       MAX_COPIED_BYTES - student->bytes_copied);
        if (file.copy && !(file.fault = unpack(settings, student, &file, depth + 1)))
            return;
        file.copy = NULL;
    } else if (!*file.path || looks_like_code(file.path) || holds_answers(settings, file.path)) {
        file.fault = copy_entry(settings, student, reader, &file, MAX_CODE_BYTES);
    }
    *APPEND(student->files, student->file_count) = file;
}

static void close_download(const Settings *settings, Reader *reader) {
    if (reader->fault)
        die("cannot read %s: %s. FROM must be a folder or a whole archive; if the download was cut "
            "short, fetch it again",
            settings->from, reader->fault);
    close_reader(reader);
}

/* The length of a folder's name that only wraps the class, with its slash, or 0. A lone folder may
 * as well be a lone student. */
static size_t wrapper_length(const Settings *settings) {
    Reader reader = open_reader(settings->from);
    char *top = NULL;
    Strings children = {0};
    bool is_lone = true, has_lms_names = false, has_work = false;
    while (next_entry(&reader)) {
        if (is_ignored(&reader) || !is_lone)
            continue;
        Strings parts = split(reader.path, "/");
        top = top || parts.count == 0 ? top : parts.items[0];
        is_lone = parts.count > 0 && strcmp(top, parts.items[0]) == 0;
        if (parts.count < 2 || has_string(children, parts.items[1]))
            continue;
        Owner owner;
        const char *child = parts.items[1];
        add_string(&children, child);
        has_lms_names |= read_lms_name(child, parts.count > 2 || is_folder_entry(&reader), &owner);
        has_work |= looks_like_code(child) || matches(child, "^lab(s|[0-9]+-.*)$", NULL);
    }
    close_download(settings, &reader);
    Owner owner;
    bool wraps = top && is_lone && !read_lms_name(top, true, &owner) &&
                 (has_lms_names || (children.count > 1 && !has_work && !reader.folder));
    return wraps ? strlen(top) + 1 : 0;
}

/* Without an LMS, a student is a folder, a link to one, or an archive. */
static bool read_plain_name(const char *name, bool is_folder, Owner *owner) {
    Strings ending;
    *owner = (Owner){PLAIN, name, name, "", "", "", .file = ""};
    if (is_folder || !matches(name, ARCHIVE_NAME, &ending))
        return is_folder;
    owner->file = name;
    owner->key = owner->name =
        must_format("%.*s", (int)(strlen(name) - strlen(ending.items[0])), name);
    return true;
}

/* How well a file of this name could hold feedback. */
static int fitness(const char *name) {
    return looks_like_code(name) ? 2 : matches(name, ARCHIVE_NAME, NULL);
}

static char *lower_case(char *text) {
    for (char *at = text; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return text;
}

static void note_way_back(Student *student, const Owner *owner) {
    if (!owner->return_path ||
        (student->return_path && fitness(owner->file) <= fitness(student->attachment)))
        return;
    student->attachment = owner->file;
    student->return_path = owner->return_path;
    Strings ending;
    if (owner->platform == CANVAS)
        student->return_path =
            must_format("%s%s", owner->return_path,
                        matches(owner->file, "\\.(zip|7z|tgz|tar(\\.(gz|bz2|xz))?)$", &ending)
                            ? lower_case(ending.items[0])
                            : ".txt");
}

static Student *student_for(Class *class, const Owner *owner, const char *name) {
    Student *student = find_student(class, owner->platform, owner->key);
    if (!student) {
        student = add_student(class, owner->platform, owner->key, owner->name);
        student->id = owner->id;
        student->person = owner->person;
    }
    if (owner->is_unsure)
        ADD_NOTE(&student->notes,
                 "%s: its numbers can be read in two ways; Canvas's user id was taken to be %s",
                 name, owner->id);
    student->is_in_download = true;
    student->timing.is_marked_late |= owner->is_late;
    if (strcmp(owner->attempt, student->attempt) > 0) {
        student->attempt = owner->attempt;
        student->timing.submitted = read_time(owner->attempt);
    }
    note_way_back(student, owner);
    return student;
}

static void take_class_entry(Class *class, Reader *reader, const char *path) {
    /* A folder's entries come together, so its name is read once. */
    static char *name;
    static Owner owner;
    static bool is_owned;
    size_t length = strcspn(path, "/");
    const char *rest = path + length + (path[length] == '/');
    bool is_link = archive_entry_filetype(reader->entry) == AE_IFLNK;
    bool is_folder = *rest || is_folder_entry(reader) || (is_link && !memchr(path, '.', length));
    if (!name || strlen(name) != length || strncmp(name, path, length) != 0) {
        name = must_format("%.*s", (int)length, path);
        is_owned =
            !leaves_its_folder(name) && length > 0 &&
            (read_lms_name(name, is_folder, &owner) || read_plain_name(name, is_folder, &owner));
    }
    if (!is_owned) {
        if (!is_folder_entry(reader))
            ADD_NOTE(&class->problems, "%s: not placed: it belongs to no student", path);
        return;
    }
    const char *own_path = *rest                                            ? rest
                           : (is_link || reader->is_locked) && !*owner.file ? name
                                                                            : owner.file;
    take_file(class->settings, student_for(class, &owner, name), reader,
              (Handed){.path = own_path, .attempt = owner.attempt}, 0);
}

/* With `only`, all of the download is that student's. */
static void read_download(Class *class, Student *only) {
    const Settings *settings = class->settings;
    size_t skipped = only ? 0 : wrapper_length(settings);
    remove_tree(state_path(settings, "spool"));
    make_folders(state_path(settings, "spool"));
    Reader reader = open_reader(settings->from);
    while (next_entry(&reader)) {
        if (is_ignored(&reader) || strlen(reader.path) <= skipped)
            continue;
        if (only)
            take_file(settings, only, &reader, (Handed){.path = reader.path, .attempt = ""}, 0);
        else
            take_class_entry(class, &reader, reader.path + skipped);
    }
    close_download(settings, &reader);
}

void take_in_class(Class *class) {
    read_download(class, NULL);
    if (class->count == 0)
        die("%s holds no submission: expected a folder or an archive for each student, or the "
            "files of a Canvas, Moodle or Blackboard download",
            class->settings->from);
    find_usernames(class);
}

void take_in_one(Class *class) {
    read_download(class, add_student(class, PLAIN, "submission", "submission"));
}
