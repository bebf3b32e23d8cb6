/* Work that comes under another name than its owners': a Canvas group's, or a repository's. */
#include "roster.h"
#include "spelling.h"
#include "times.h"

#include "base/process.h"

#include <stdlib.h>
#include <string.h>

bool is_group_roster(const Table *table) {
    return column_of(table, "canvas_user_id") >= 0 && column_of(table, "group_name") >= 0;
}

/* Canvas runs a name's words together, in either order. */
static bool fits_person(const char *download_name, const char *person) {
    char *letters = folded(download_name);
    Strings words = split(person, " ,");
    bool has_all = true, has_long_one = false;
    for (size_t i = 0; i < words.count; i++) {
        char *word = folded(words.items[i]);
        has_all &= strstr(letters, word) != NULL;
        has_long_one |= strlen(word) >= 3 && strstr(letters, word);
        free(word);
    }
    free(letters);
    free_strings(words);
    return has_all || has_long_one;
}

static void note_unlisted_groups(Class *class, const Roster *roster) {
    for (size_t row = 1; row < roster->table.count; row++) {
        const char *id = key_in(roster, row);
        const Student *student = id ? find_student(class, CANVAS, id) : NULL;
        if (!student || student->group || student->holds.count > 0 ||
            fits_person(student->person, cell(&roster->table, row, roster->person)))
            continue;
        ADD_NOTE(&class->problems,
                 "this looks like a group download, since %s is not the name of %s. Give Canvas's "
                 "group roster as GROUPS=file.csv; without it, the other members count as missing",
                 student->person, id);
        return;
    }
}

static Student *member_in(Class *class, const Roster *roster, const Table *groups, size_t row) {
    const char *id = field(groups, row, "canvas_user_id"), *person = field(groups, row, "name");
    for (size_t listed = 1; roster->platform == CANVAS && listed < roster->table.count; listed++)
        if (key_in(roster, listed) && strcmp(key_in(roster, listed), id) == 0)
            person = cell(&roster->table, listed, roster->person);
    person = *person ? person : cell(groups, row, 0); /* its heading is translated */
    Student *member = find_student(class, CANVAS, id);
    if (member && member->group)
        member->file_count = 0, member->files = NULL;
    else if (member)
        return NULL; /* they have work of their own */
    else
        member = add_student(class, CANVAS, id, "");
    member->id = id;
    member->person = person;
    rename_student(member, must_format("%s_%s", person, id));
    return member;
}

/* A group's files come once, with the group's name and one member's id. */
static void share_in_canvas_groups(Class *class, const Roster *roster, const Table *groups) {
    for (size_t row = 1; row < groups->count; row++) {
        const char *id = field(groups, row, "canvas_user_id"),
                   *group = field(groups, row, "group_name");
        Student *named = find_student(class, CANVAS, id);
        if (!named || named->group)
            continue;
        if (!*group || strcmp(folded(named->person), folded(group)) != 0) {
            if (!fits_person(named->person, cell(groups, row, 0)))
                ADD_NOTE(&named->holds,
                         "%s is neither this student's name nor their group's; is the group roster "
                         "that of this assignment?",
                         named->person);
            continue;
        }
        Student work = *named;
        named->group = work.name;
        for (size_t other = 1; other < groups->count; other++) {
            if (strcmp(field(groups, other, "group_name"), group) != 0 ||
                strcmp(field(groups, other, "canvas_group_id"),
                       field(groups, row, "canvas_group_id")) != 0)
                continue;
            Student *member = member_in(class, roster, groups, other);
            if (!member)
                continue;
            give_files(member, &work);
            member->group = work.name;
        }
    }
}

void find_canvas_groups(Class *class, const Roster *roster) {
    const char *path = class->settings->groups;
    Table groups = *path ? read_table(path, is_group_roster) : roster->table;
    if (*path && groups.count == 0)
        die("GROUPS must be the CSV file that Canvas exports for a group set, with the columns "
            "canvas_user_id and group_name; %s is not",
            path);
    if (is_group_roster(&groups))
        share_in_canvas_groups(class, roster, &groups);
    if (roster->platform == CANVAS)
        note_unlisted_groups(class, roster);
}

/* In small letters, with a hyphen for all else, as hosts make a repository's name of a team's. */
static char *slug_of(const char *name) {
    Strings words = split(name, " -_./");
    for (size_t i = 0; i < words.count; i++)
        words.items[i] = folded(words.items[i]);
    return join(words, "-");
}

/* How each row's repository is called, or with `is_ending` how its name ends; "" if unknown. */
static Strings repository_names(const Roster *roster, bool *is_ending) {
    const Table *table = &roster->table;
    int whole = first_column(table, "repository student_repository_name");
    *is_ending = whole < 0;
    int login = first_column(table, "github_username login");
    Strings names = {0};
    for (size_t row = 0; row < table->count && (whole >= 0 || login >= 0); row++) {
        const char *group = field(table, row, "group_name"), *name = cell(table, row, whole);
        Strings parts;
        if (whole < 0)
            name = *group ? group : cell(table, row, login);
        else if (matches(name, "([^/:]+)\\.git/?$", &parts) || matches(name, "([^/:]+)/?$", &parts))
            name = parts.items[1];
        add_string(&names, row && key_in(roster, row) ? slug_of(name) : "");
    }
    return names;
}

/* Whether `rest` is the name, with perhaps the number that a host adds to one that is taken. */
static bool is_copy_of(const char *rest, const char *name) {
    return *name && starts_with(rest, name) &&
           matches(rest + strlen(name), "^(-[0-9]{1,2})?$", NULL);
}

/* Assignments and logins may both hold hyphens. The assignment is the start that fits most. */
static char *commonest_start(Strings folders, Strings names) {
    json_t *votes = json_object();
    char *best = "";
    for (size_t i = 0; i < folders.count; i++) {
        for (const char *rest = folders.items[i]; rest;
             rest = strchr(rest, '-') ? strchr(rest, '-') + 1 : NULL) {
            if (!has_string(names, rest))
                continue;
            char *start = must_format("%.*s", (int)(rest - folders.items[i]), folders.items[i]);
            json_object_set_new(votes, start, json_integer(number_field(votes, start) + 1));
            if (number_field(votes, start) > number_field(votes, best))
                best = start;
        }
    }
    json_decref(votes);
    return best;
}

/* The repository's own settings may name programs, so Git is allowed to fetch nothing. */
static time_t last_commit(const Settings *settings, const char *folder) {
    char *repository = must_format("%s/%s/.git", settings->from, folder);
    if (!settings->policy.path || !exists(repository))
        return 0;
    char *line =
        output_of((char *[]){"env", "GIT_ALLOW_PROTOCOL=none", "git", "--git-dir", repository,
                             "rev-list", "--ignore-missing", "-1", "--timestamp", "HEAD", NULL});
    return line && *line ? wall_time(strtol(line, NULL, 10)) : 0;
}

static bool give_repository(Class *class, const Roster *roster, Student *folder, Strings names,
                            const char *rest) {
    bool is_exact = has_string(names, rest);
    size_t owners = 0;
    for (size_t row = 1; row < names.count; row++)
        owners +=
            is_exact ? strcmp(rest, names.items[row]) == 0 : is_copy_of(rest, names.items[row]);
    if (owners > 0)
        folder->timing.submitted = last_commit(class->settings, folder->key);
    for (size_t row = 1; row < names.count; row++) {
        if (is_exact ? strcmp(rest, names.items[row]) != 0 : !is_copy_of(rest, names.items[row]))
            continue;
        Student *owner = enrolled(class, roster, row);
        give_files(owner, folder);
        owner->group = owners > 1 ? folder->name : NULL;
    }
    return owners > 0;
}

void find_repositories(Class *class, const Roster *roster) {
    bool is_ending = false;
    Strings names = repository_names(roster, &is_ending), folders = {0};
    if (names.count == 0)
        return;
    FOR_EACH_STUDENT (folder, class)
        add_string(&folders, folder->platform == PLAIN ? slug_of(folder->name) : "");
    const char *start = is_ending ? commonest_start(folders, names) : "";
    Class download = *class;
    *class = (Class){download.settings, .problems = download.problems};
    Class unowned = {download.settings, .count = 0};
    for (size_t i = 0; i < folders.count; i++) {
        Student *folder = &download.students[i];
        const char *name = folders.items[i];
        if (folder->platform != PLAIN)
            *APPEND(class->students, class->count) = *folder;
        else if (!*name || !starts_with(name, start) || !name[strlen(start)] ||
                 !give_repository(class, roster, folder, names, name + strlen(start)))
            *APPEND(unowned.students, unowned.count) = *folder;
    }
    FOR_EACH_STUDENT (folder, &unowned)
        *APPEND(class->students, class->count) = *folder;
    free(unowned.students);
}
