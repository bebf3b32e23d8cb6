/* Whose each folder of a Moodle download is. Its number is a participant's or a group's, and the
 * two are counted apart, so the number alone says nothing: the name must fit the worksheet. */
#include "roster.h"
#include "spelling.h"

#include <string.h>

/* What Moodle or a desktop drops from a file's name. Moodle writes & as &amp; first. */
static const char DROPPED[] = "amp;|[&<>\"`|':\\/*?]";

/* A letter with its combining accent, or any byte beyond ASCII. */
static const char ACCENTED[] = "[a-z]\xCC.|[^ -~]";

static const char *without(const char *text, const char *pattern) {
    for (Strings found; matches(text, pattern, &found);) {
        const char *at = strstr(text, found.items[0]);
        text = must_format("%.*s%s", (int)(at - text), text, at + strlen(found.items[0]));
    }
    return text;
}

static char *as_folder(const char *name) {
    return join(split(without(composed(name), DROPPED), " _"), " ");
}

/* Accented letters are left out, since a disk and a spreadsheet each have their own spelling. */
static Strings words_of(const char *name) {
    Strings words = split(as_folder(name), " -,");
    for (size_t i = 0; i < words.count; i++)
        if (matches(words.items[i], "[a-z]", NULL))
            words.items[i] = (char *)without(words.items[i], ACCENTED);
    return words;
}

/* Older releases put the group's name before the person's. */
static bool bears_name(const Student *folder, const char *name) {
    Strings wanted = words_of(name), present = words_of(folder->person);
    for (size_t i = 0; i < wanted.count; i++)
        if (!has_string(present, wanted.items[i]))
            return false;
    return wanted.count > 0;
}

/* Under blind marking, the only name is the identifier's word, as in "Participant 12". */
static bool give_to_participant(Class *class, const Roster *roster, const Student *folder) {
    for (size_t row = 1; row < roster->table.count; row++) {
        const char *id = key_in(roster, row);
        if (!id || strcmp(id, folder->id) != 0 ||
            !(bears_name(folder, cell(&roster->table, row, roster->person)) ||
              bears_name(folder, without(cell(&roster->table, row, roster->key), "[0-9]"))))
            continue;
        Student *student = enrolled(class, roster, row);
        rename_student(student, folder->name);
        give_files(student, folder);
        return true;
    }
    return false;
}

/* Whether two groups have this folder's name, in the worksheet or in the download. */
static bool is_contested(Strings folder_names, Strings groups, const char *name) {
    size_t folders = 0;
    for (size_t i = 0; i < folder_names.count; i++)
        folders += strcmp(folder_names.items[i], name) == 0;
    return folders > 1 || groups.count > 1;
}

/* Returns whether the folder found its owners. `names` has each row's group as a folder's name. */
static bool give_out(Class *class, const Roster *roster, Strings folder_names,
                     const Student *folder, Strings names) {
    const char *name = as_folder(folder->person);
    Strings groups = {0};
    for (size_t row = 1; row < names.count; row++) {
        const char *group = cell(&roster->table, row, roster->group);
        if (*group && strcmp(names.items[row], name) == 0 && !has_string(groups, group))
            add_string(&groups, group);
    }
    if (groups.count == 0)
        return give_to_participant(class, roster, folder);
    bool is_unclear = is_contested(folder_names, groups, name);
    for (size_t row = 1; row < names.count; row++) {
        if (!key_in(roster, row) || !has_string(groups, cell(&roster->table, row, roster->group)))
            continue;
        Student *member = enrolled(class, roster, row);
        if (is_unclear) {
            member->doubt = printable(must_format("%s may be this student's work, but another "
                                                  "group's folder would have the same name",
                                                  folder->name));
            continue;
        }
        give_files(member, folder);
        member->group = folder->name;
        if (!*folder->id)
            member->doubt =
                "the work is the default group's, which holds everyone who is in no group";
    }
    return !is_unclear;
}

void find_moodle_owners(Class *class, const Roster *roster) {
    if (roster->platform != MOODLE)
        return;
    Strings names = {0};
    for (size_t row = 0; row < roster->table.count; row++)
        add_string(&names, as_folder(cell(&roster->table, row, roster->group)));
    Strings folder_names = {0};
    FOR_EACH_STUDENT (folder, class)
        if (folder->platform == MOODLE)
            add_string(&folder_names, as_folder(folder->person));
    Class download = *class;
    *class = (Class){download.settings, .problems = download.problems};
    FOR_EACH_STUDENT (folder, &download)
        if (folder->platform != MOODLE || !give_out(class, roster, folder_names, folder, names))
            *APPEND(class->students, class->count) = *folder;
}
