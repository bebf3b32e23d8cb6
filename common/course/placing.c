/* Which of a student's files is which task's. Whatever is not used gets a note, and where the
 * choice is unclear, none is made. */
#include "class.h"
#include "publish.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* What browsers, desktops and Canvas add to a name that is taken. */
#define COPY_MARK                                                                                  \
    "( ?\\([0-9]+\\)|-[0-9]{1,2}|-[0-9a-f]{8}(-[0-9a-f]+){4}|( -)? copy( [0-9]+)?| [0-9])"

/* What an LMS makes of a URL or of typed text, and what a desktop does. */
#define LINK_OR_TEXT "(^|/)(link|text|onlinetext)\\.html$|\\.(url|webloc|lnk|gdoc)$"

enum { MAX_SHOWN_NOTES = 30 };

/* A file, and the name in the lab's folder that it asks for. */
typedef struct {
    const Handed *file;
    const char *place;
} Claim;

typedef struct {
    const Settings *settings;
    Student *student;
    Claim *claims;
    size_t claim_count, task_claim_count; /* the tasks' come first */
    Strings strays;                       /* files that were not placed, and could be a task's */
    Strings unplaced;                     /* the names of all that were not placed */
    const Handed *answers;
    Strings published; /* names in TO */
    size_t unused_count;
} Placing;

/* tiled.cu for "tiled (1).cu.txt". */
static char *tidy_name(const char *path) {
    char *name = must_format("%s", last_component(path));
    Strings parts;
    while (matches(name, "^(.+\\.(c|cu|cuh|h|hpp))" COPY_MARK "*\\.(txt|c|cu|cuh|h)$", &parts))
        name = parts.items[1];
    while (matches(name, "^(.*[^ ])" COPY_MARK "(\\.[a-z]+)$", &parts))
        name = must_format("%s%s", parts.items[1], parts.items[parts.count - 1]);
    return name;
}

static const char *task_claimed_by(const Settings *settings, const char *path) {
    const char *const names[] = {last_component(path), tidy_name(path)};
    for (size_t n = 0; n < COUNT_OF(names); n++)
        for (size_t i = 0; i < settings->task_files.count; i++)
            if (strcasecmp(names[n], settings->task_files.items[i]) == 0)
                return settings->task_files.items[i];
    return NULL;
}

bool looks_like_code(const char *path) {
    return matches(path, "\\.(c|cu|cuh|h|hpp|cc|cpp|cxx|txt)$", NULL);
}

bool holds_answers(const Settings *settings, const char *path) {
    return settings->mark_count > settings->task_count &&
           matches(path, "(^|/)answers?" COPY_MARK "*(\\.(md|txt|markdown)" COPY_MARK "*)+$", NULL);
}

/* An earlier release has grader, course and bench in tests/. */
bool is_workbook_part(const Settings *settings, const char *path) {
    static const char PARTS[] =
        "(^|/)(common/(base|bench|course|grader|make|setup|sim)|"
        "tests/(self|grader|course|bench|lab[0-9]+-[^/]*)|"
        "handouts/(guide|site|labs|topics|html|right-runs|examples|findings|figures)|"
        "build/(objects|staged|self|handouts|kits|"
        "submit|report|toolchain[^/]*)|lab[0-9]+-[^/]*/(program|mistakes|styles)|\\.ci)/";
    return matches(path, PARTS, NULL) ||
           (matches(path, "(^|/)(labs|solutions)/lab[0-9]+-[^/]*/", NULL) &&
            !strstr(path, settings->lab));
}

static void publish_file(Placing *placing, const char *name, const Handed *file) {
    char *full = must_format("files/%s/%s", placing->student->file_name, name);
    Bytes text = read_unicode(file->copy);
    publish(placing->settings, full, text);
    free(text.data);
    add_string(&placing->published, full);
}

static void leave_unused(Placing *placing, const Handed *file, const char *reason) {
    if (++placing->unused_count > MAX_SHOWN_NOTES)
        return;
    ADD_NOTE(&placing->student->notes, "%s: not used: %s", file->path, reason);
    if (file->copy)
        publish_file(placing, path_in("unplaced", file_name_for(file->path)), file);
}

static Bytes without_returns(const char *path) {
    Bytes text = read_unicode(path);
    size_t kept = 0;
    for (size_t i = 0; i < text.size; i++)
        if (text.data[i] != '\r')
            text.data[kept++] = text.data[i];
    return (Bytes){text.data, kept};
}

static bool same_text(const char *path, const char *other_path) {
    Bytes a = without_returns(path), b = without_returns(other_path);
    bool same = same_bytes(a, b);
    free(a.data);
    free(b.data);
    return same;
}

/* The workbook's own file of this name, or NULL. */
static char *original_of(const Settings *settings, const char *path) {
    const char *name = tidy_name(path);
    char *given = must_format("%s/labs/%s/%s", settings->kit, settings->lab, name);
    char *common = must_format("%s/common/%s", settings->kit, name);
    return exists(given) ? given : exists(common) ? common : NULL;
}

static bool is_in_labs(const Settings *settings, const Handed *file) {
    const char *labs = strstr(file->path, must_format("labs/%s/", settings->lab));
    return labs && (labs == file->path || labs[-1] == '/');
}

static bool is_header(const char *path) {
    return matches(tidy_name(path), "\\.(h|cuh|hpp)$", NULL);
}

static void add_claim(Placing *placing, const Handed *file, const char *place) {
    *APPEND(placing->claims, placing->claim_count) = (Claim){file, place};
}

static bool is_included(const Placing *placing, const char *name) {
    bool found = false;
    for (size_t i = 0; !found && i < placing->task_claim_count; i++) {
        Bytes text = read_unicode(placing->claims[i].file->copy);
        found = text.data && strstr(text.data, name);
        free(text.data);
    }
    return found;
}

/* A header keeps its place relative to the task files. One that was renamed on its way gets its
 * first name too, if that is the one that the tasks include. */
static void claim_header(Placing *placing, const Handed *file) {
    const char *place = last_component(file->path);
    for (size_t i = 0; i < placing->task_claim_count; i++) {
        const char *task = placing->claims[i].file->path;
        size_t folder = (size_t)(last_component(task) - task);
        if (strncmp(task, file->path, folder) == 0 &&
            matches(file->path + folder, "^([^./]+/){0,2}[^/]+$", NULL))
            place = file->path + folder;
    }
    if (strlen(place) > 150 || strcmp(printable(place), place) != 0 ||
        *last_component(place) == '.') {
        leave_unused(placing, file, "a header cannot have that name");
        return;
    }
    add_claim(placing, file, place);
    if (strcmp(tidy_name(place), last_component(place)) != 0 &&
        is_included(placing, tidy_name(place)) && !is_included(placing, last_component(place)))
        add_claim(
            placing, file,
            must_format("%.*s%s", (int)(last_component(place) - place), place, tidy_name(place)));
}

static void leave_stray(Placing *placing, const Handed *file, const char *reason) {
    leave_unused(placing, file, reason);
    add_string(&placing->unplaced, last_component(file->path));
    bool may_be_task =
        file->fault || matches(file->path, LINK_OR_TEXT, NULL) ||
        (looks_like_code(file->path) && !matches(file->path, "(^|/)(readme|notes)[^/]*$", NULL));
    for (size_t i = 0; i < placing->settings->task_count; i++)
        may_be_task |=
            strcasestr(last_component(file->path), placing->settings->tasks[i].stem) != 0;
    if (may_be_task && placing->strays.count < 5)
        add_string(&placing->strays, printable(file->path));
}

static void doubt_questions(const Placing *placing, const char *doubt) {
    for (size_t i = placing->settings->task_count; i < placing->settings->mark_count; i++)
        placing->student->marks[i].doubt = doubt;
}

static void take_answers(Placing *placing, const Handed *file) {
    if (!placing->answers) {
        placing->answers = file;
        publish_file(placing, ANSWERS_FILE, file);
    } else if (!same_text(file->copy, placing->answers->copy)) {
        leave_stray(placing, file, "another file claims its place");
        ADD_NOTE(&placing->student->concerns, "there are two files of answers: %s and %s",
                 placing->answers->path, file->path);
    }
}

static void sort_file(Placing *placing, const Handed *file, bool is_whole_copy) {
    const Settings *settings = placing->settings;
    const char *original = original_of(settings, file->path);
    const char *task = task_claimed_by(settings, file->path);
    if (is_whole_copy && !is_in_labs(settings, file) && strstr(file->path, "solutions/"))
        return;
    if (file->fault) {
        leave_stray(placing, file, file->fault);
    } else if (holds_answers(settings, file->path)) {
        take_answers(placing, file);
    } else if (task) {
        add_claim(placing, file, task);
    } else if (original) {
        if (file->copy && !same_text(file->copy, original))
            leave_unused(placing, file, "it differs from the workbook's own, which counts");
    } else if (!is_header(file->path) &&
               !(is_whole_copy && matches(file->path,
                                          "(^|/)((common|handouts|tests)/.*|LICENSE|\\.[^/"
                                          "]*|Makefile|README.md|hints.txt)$",
                                          NULL))) {
        leave_stray(placing, file, "no task has that name");
    }
}

static char *place_name(const Placing *placing, const char *place) {
    return must_format("files/%s/%s/%s", placing->student->file_name, placing->settings->lab,
                       place);
}

/* Any task may include a header. */
static void doubt_users_of(const Placing *placing, const char *place, const char *doubt) {
    const Settings *settings = placing->settings;
    for (size_t i = 0; i < settings->task_count; i++)
        if (strcmp(settings->tasks[i].name, place) == 0 || !has_string(settings->task_files, place))
            placing->student->marks[i].doubt = doubt;
}

/* In a whole copy of the workbook labs/ counts. Elsewhere, rivals must agree. */
static void settle(Placing *placing, const Claim *first) {
    const char *place = first->place;
    const Settings *settings = placing->settings;
    const Claim *end = placing->claims + placing->claim_count;
    const Handed *chosen = first->file;
    for (const Claim *claim = first; claim < end; claim++)
        if (strcmp(claim->place, place) == 0 && is_in_labs(settings, claim->file))
            chosen = claim->file;
    Strings rivals = {0};
    bool is_contested = false;
    for (const Claim *claim = first; claim < end; claim++) {
        if (strcmp(claim->place, place) != 0 || same_text(claim->file->copy, chosen->copy))
            continue;
        bool yields = is_in_labs(settings, chosen) && !is_in_labs(settings, claim->file);
        leave_unused(placing, claim->file,
                     yields ? "labs/ counts" : "another file claims its place");
        is_contested |= !yields;
        add_string(&rivals, printable(claim->file->path));
    }
    if (is_contested)
        leave_unused(placing, chosen, "another file claims its place");
    else
        publish_file(placing, path_in(settings->lab, place), chosen);

    char *skeleton = must_format("%s/tests/%s/skeleton/%s", settings->kit, settings->lab, place);
    if (was_edited(settings, place_name(placing, place)) ||
        !(is_contested || (rivals.count > 0 && same_text(chosen->copy, skeleton))))
        return;
    char *doubt = must_format("%s is claimed by files that differ: %s and %s", place,
                              printable(chosen->path), join(rivals, " and "));
    doubt_users_of(placing, place, doubt);
}

/* A task that includes a file which was not placed would fail through no fault of its own. */
static void check_includes(const Placing *placing, const Claim *claim) {
    Bytes text = read_unicode(claim->file->copy);
    for (const char *at = text.data; at && (at = strstr(at, "include"));) {
        at += strlen("include");
        at += strspn(at, " \t");
        char *path =
            must_format("%.*s", *at == '"' ? (int)strcspn(at + 1, "\"\n") : 0, at + (*at == '"'));
        if (*path && has_string(placing->unplaced, last_component(path)) &&
            !was_edited(placing->settings, place_name(placing, claim->place)) &&
            !exists(path_in(work_folder(placing->settings, placing->student->file_name), path)))
            doubt_users_of(
                placing, claim->place,
                printable(must_format("%s includes %s, which was not placed", claim->place, path)));
        free(path);
    }
    free(text.data);
}

/* Removes what an earlier run placed and this one did not, and notes the instructor's edits. */
static void review_folder(const Placing *placing) {
    const Settings *settings = placing->settings;
    Student *student = placing->student;
    char *folder = path_in("files", student->file_name);
    Strings earlier = list_files(written_path(settings, folder));
    for (size_t i = 0; i < earlier.count; i++)
        if (!has_string(placing->published, path_in(folder, earlier.items[i])))
            publish(settings, path_in(folder, earlier.items[i]), (Bytes){0});
    make_folders(work_folder(settings, student->file_name));
    Strings present = list_files(work_folder(settings, student->file_name));
    for (size_t i = 0; i < present.count; i++) {
        if (!was_edited(settings, place_name(placing, present.items[i])))
            continue;
        student->has_own_edits = true;
        ADD_NOTE(&student->notes, "%s: graded as the instructor supplied it", present.items[i]);
    }
    for (Mark *mark = student->marks; mark < student->marks + settings->task_count; mark++) {
        if (student->doubt && !student->has_own_edits)
            mark->doubt = student->doubt;
        if (!mark->doubt && placing->strays.count > 0 && !has_string(present, mark->task->name))
            mark->doubt = must_format("%s is missing, and may be among what was not placed: %s",
                                      mark->task->name, join(placing->strays, ", "));
    }
    student->is_absent &= present.count == 0;
    for (size_t i = 0; i < placing->unplaced.count && !placing->answers; i++)
        if (matches(placing->unplaced.items[i], "\\.(pdf|docx?|odt|rtf|txt|md|html|png|jpe?g)$",
                    NULL))
            doubt_questions(placing, printable(must_format("there is no " ANSWERS_FILE
                                                           ", but the answers may be in %s",
                                                           placing->unplaced.items[i])));
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(((const Handed *)a)->path, ((const Handed *)b)->path);
}

/* Leaves the files of the latest attempt, in an order that does not depend on the disk's. */
static void keep_latest(Student *student) {
    size_t kept = 0;
    bool has_earlier = false;
    for (size_t i = 0; i < student->file_count; i++) {
        bool is_latest = strcmp(student->files[i].attempt, student->attempt) == 0;
        has_earlier |= !is_latest;
        if (is_latest && *student->files[i].path)
            student->files[kept++] = student->files[i];
    }
    student->file_count = kept;
    if (kept > 0)
        qsort(student->files, kept, sizeof(Handed), compare_paths);
    if (has_earlier)
        ADD_NOTE(&student->notes, "of several attempts, the latest counts: %s", student->attempt);
}

void place_files(const Settings *settings, Student *student) {
    Placing placing = {.settings = settings, .student = student};
    keep_latest(student);
    student->is_absent = student->file_count == 0 && !student->passed_over && !student->doubt;
    if (student->file_count == 0 && student->passed_over)
        leave_stray(&placing, &(Handed){.path = student->passed_over, .fault = ""},
                    "it belongs to another lab, or to the workbook");
    student->timing.is_marked_late |= *settings->due && strcmp(student->attempt, settings->due) > 0;
    const Handed *end = student->files + student->file_count;
    bool is_whole_copy = false;
    for (const Handed *file = student->files; file < end; file++)
        is_whole_copy |= is_in_labs(settings, file);
    for (const Handed *file = student->files; file < end; file++)
        sort_file(&placing, file, is_whole_copy);
    placing.task_claim_count = placing.claim_count;
    for (const Handed *file = student->files; file < end; file++)
        if (file->copy && is_header(file->path) && !task_claimed_by(settings, file->path) &&
            !original_of(settings, file->path))
            claim_header(&placing, file);

    Strings settled = {0};
    for (size_t i = 0; i < placing.claim_count; i++) {
        if (!has_string(settled, placing.claims[i].place))
            settle(&placing, &placing.claims[i]);
        add_string(&settled, placing.claims[i].place);
    }
    if (placing.unused_count > MAX_SHOWN_NOTES)
        ADD_NOTE(&student->notes, "%zu more files were not used",
                 placing.unused_count - MAX_SHOWN_NOTES);
    review_folder(&placing);
    for (size_t i = 0; i < placing.claim_count && placing.unplaced.count > 0; i++)
        check_includes(&placing, &placing.claims[i]);
    read_answers(settings, student);
}
