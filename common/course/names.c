#include "names.h"

#include "base/files.h"

#include <stdlib.h>
#include <string.h>

static Owner numbered(Platform platform, const char *person, const char *id, const char *file) {
    return (Owner){.platform = platform,
                   .key = id,
                   .name = must_format("%s_%s", person, id),
                   .id = id,
                   .person = person,
                   .attempt = "",
                   .file = file};
}

/* The default group has no number. The key is the whole name, since the number may be a group's. */
static bool read_moodle(const char *name, Owner *owner) {
    Strings parts;
    if (!matches(name, "^((.*)_([0-9]+)|([^_]+))_assignsubmission_[a-z]+_?(.*)$", &parts))
        return false;
    *owner = numbered(MOODLE, parts.items[*parts.items[3] ? 2 : 4], parts.items[3], parts.items[5]);
    owner->key = owner->name = parts.items[1];
    if (*owner->id)
        owner->return_path = must_format("%s_%s_assignsubmission_file/feedback.html",
                                         join(split(owner->person, "_"), " "), owner->id);
    return true;
}

static bool read_blackboard(const char *name, Owner *owner) {
    Strings parts;
    if (!matches(name, "^(.+_.+)_attempt_([0-9]{4}(-[0-9]{2}){5})(_(.+)|\\.txt)$", &parts))
        return false;
    *owner = numbered(BLACKBOARD, "", "", parts.items[5]);
    owner->key = owner->name = parts.items[1];
    owner->attempt = parts.items[2];
    return true;
}

/* How much two numbers look like Canvas's ids of a user and an attachment: both are long, and
 * there are far more attachments than users. */
static size_t likeness(const char *user, const char *attachment) {
    size_t shorter = strlen(user) < strlen(attachment) ? strlen(user) : strlen(attachment);
    return 1 + 2 * (shorter < 4 ? shorter : 4) + (strverscmp(user, attachment) < 0);
}

/* name_[LATE_]user_attachment_file, where the name and the file may hold numbers of their own. */
static bool read_canvas(const char *name, Owner *owner) {
    size_t best = 0, readings = 0;
    for (const char *at = name; (at = strchr(at, '_')); at++) {
        Strings parts;
        if (at == name ||
            !matches(at, "^_([1-9][0-9]*)_(([1-9][0-9]*)_(.+)|(text|link)\\.html)$", &parts))
            continue;
        bool is_late = at - name > 5 && starts_with(at - 5, "_LATE");
        size_t score = is_late ? SIZE_MAX : likeness(parts.items[1], parts.items[3]);
        readings++;
        if (score < best)
            continue;
        best = score;
        *owner = numbered(CANVAS, must_format("%.*s", (int)(at - name) - 5 * is_late, name),
                          parts.items[1], parts.items[*parts.items[4] ? 4 : 2]);
        owner->is_late = is_late;
        /* Canvas takes the first two numbers for the ids, so the name must hold none. */
        const char *person =
            matches(owner->person, "(^|_)[0-9]+(_|$)", NULL) ? "student" : owner->person;
        if (*parts.items[3])
            owner->return_path =
                must_format("%s_%s_%s_feedback", person, owner->id, parts.items[3]);
    }
    if (readings > 1)
        owner->is_unsure = !owner->is_late;
    return readings > 0;
}

static bool read_anonymous(const char *name, Owner *owner) {
    Strings parts;
    if (!matches(name, "^(LATE_)?anon_([a-z0-9]+)_([0-9]+)_(.+)$", &parts))
        return false;
    *owner = numbered(CANVAS, "anon", parts.items[2], parts.items[4]);
    owner->return_path = must_format("%s_%s_feedback", owner->name, parts.items[3]);
    owner->key = owner->name;
    owner->id = ""; /* it is not the gradebook's */
    owner->is_late = *parts.items[1];
    return true;
}

bool read_lms_name(const char *name, bool is_folder, Owner *owner) {
    return read_moodle(name, owner) ||
           (!is_folder && (read_blackboard(name, owner) || read_anonymous(name, owner) ||
                           read_canvas(name, owner)));
}

/* A receipt begins "Name: Full Name (username)", in the instructor's language. */
static const char *username_on_receipt(const Student *student) {
    for (size_t i = 0; i < student->file_count; i++) {
        const Handed *file = &student->files[i];
        Bytes text = !*file->path && file->copy ? read_unicode(file->copy) : (Bytes){0};
        Strings parts;
        bool found = text.data && matches(text.data, "^[^\n]*\\(([^()\n]+)\\)[ \r]*\n", &parts);
        free(text.data);
        size_t length = found ? strlen(parts.items[1]) : 0;
        const char *end = student->key + strlen(student->key);
        if (found && length < strlen(student->key) && *(end - length - 1) == '_' &&
            strcmp(end - length, parts.items[1]) == 0)
            return end - length;
    }
    return NULL;
}

void find_usernames(Class *class) {
    const char *first = NULL;
    size_t shared = SIZE_MAX;
    FOR_EACH_STUDENT (student, class) {
        if (student->platform != BLACKBOARD)
            continue;
        first = first ? first : student->key;
        const char *username = username_on_receipt(student);
        size_t length = username ? (size_t)(username - student->key) : strlen(student->key) - 1;
        shared = length < shared ? length : shared;
        while (shared > 0 &&
               (strncmp(first, student->key, shared) != 0 || first[shared - 1] != '_'))
            shared--;
    }
    FOR_EACH_STUDENT (student, class)
        if (student->platform == BLACKBOARD)
            rename_student(student, student->key + shared);
}
