#include "records.h"
#include "publish.h"
#include "spelling.h"
#include "table.h"

#include "base/process.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define RECORD_FORM                                                                                \
    "{s:s, s:s, s:s, s:s, s:s, s:s, s:i, s:f, s:b, s:b, s:b, s:b, s:I, s:I, s:I, s:b, s:b}"

const char *who_is(const Student *student) {
    if (student->platform == CANVAS && *student->id)
        return student->id;
    return composed(student->platform != MOODLE ? student->name
                    : *student->email           ? student->email
                                                : student->person);
}

static Record record_of(const Student *student) {
    return (Record){student->name,
                    student->person,
                    student->id,
                    student->email,
                    student->group ? student->group : "",
                    who_is(student),
                    student->platform,
                    earned_by(student),
                    student->is_total_corrected,
                    is_held_before_policy(student),
                    !student->is_in_download && !is_corrected(student),
                    .timing = student->timing};
}

LabRecords records_of(const Class *class) {
    const Settings *settings = class->settings;
    LabRecords lab = {settings->to, lab_key(subject_of(settings)), .points = settings->points};
    FOR_EACH_STUDENT (student, class)
        *APPEND(lab.records, lab.count) = record_of(student);
    return lab;
}

static void put_record(FILE *out, const Record *record) {
    const char *texts[] = {record->name,  record->person, record->id,
                           record->email, record->group,  record->who};
    char *clean[COUNT_OF(texts)];
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        clean[i] = printable(texts[i]);
    const Timing *timing = &record->timing;
    json_t *object = json_pack(
        RECORD_FORM, "name", clean[0], "person", clean[1], "id", clean[2], "email", clean[3],
        "group", clean[4], "who", clean[5], "platform", record->platform, "earned", record->earned,
        "final", record->is_final, "held", record->is_held, "absent", record->is_absent, "earlier",
        record->is_earlier, "submitted", (json_int_t)timing->submitted, "extension",
        (json_int_t)timing->extension, "overdue", (json_int_t)timing->overdue, "late",
        timing->is_marked_late, "excused", timing->is_excused);
    json_dumpf(object, out, POINTS_PRECISION);
    fputc('\n', out);
    json_decref(object);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        free(clean[i]);
}

static const char *text_of(const json_t *object, const char *key) {
    return *text_field(object, key) ? must_format("%s", text_field(object, key)) : "";
}

static bool is_set(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

static Record read_record(const json_t *object) {
    return (Record){text_of(object, "name"),
                    text_of(object, "person"),
                    text_of(object, "id"),
                    text_of(object, "email"),
                    text_of(object, "group"),
                    text_of(object, "who"),
                    (Platform)number_field(object, "platform"),
                    real_field(object, "earned"),
                    is_set(object, "final"),
                    is_set(object, "held"),
                    is_set(object, "absent"),
                    is_set(object, "earlier"),
                    .timing = {(time_t)real_field(object, "submitted"),
                               (time_t)real_field(object, "extension"),
                               (time_t)real_field(object, "overdue"), is_set(object, "late"),
                               is_set(object, "excused")}};
}

static char *corrections_sum(const char *folder) {
    Bytes text = read_bytes(path_in(folder, "corrections.csv"));
    char *sum = must_format("%016" PRIx64, hash_bytes(0, text));
    free(text.data);
    return sum;
}

/* A line of JSON about the lab, then one for each student. */
static char *records_path(const char *folder) {
    return path_in(folder, ".state/records");
}

/* An earlier release kept no records, so its gradebook has to tell. */
static void read_earlier_gradebook(LabRecords *lab, const char *subject) {
    Table grades = read_table(path_in(lab->folder, ".state/written/grades.csv"), has_scores);
    Lab listed = read_lab(split(subject, " ").items[0]);
    for (size_t i = 0; i < listed.task_count; i++)
        lab->points += column_of(&grades, listed.tasks[i].stem) < 0 ? 0 : listed.tasks[i].points;
    Platform platform = exists(path_in(lab->folder, "canvas.csv"))   ? CANVAS
                        : exists(path_in(lab->folder, "moodle.csv")) ? MOODLE
                                                                     : PLAIN;
    for (size_t row = 1; row < grades.count; row++) {
        const char *name = field(&grades, row, "student"), *status = field(&grades, row, "status");
        Student student = {.name = name, .person = "", .id = "", .email = ""};
        Strings parts;
        if (platform != PLAIN && matches(name, "^(.*)_([0-9]+)$", &parts))
            student = (Student){platform, .name = name, .person = parts.items[1],
                                .id = parts.items[2], .email = ""};
        Record record = {name,
                         student.person,
                         student.id,
                         "",
                         "",
                         who_is(&student),
                         student.platform,
                         .is_held = matches(status, "^(review|error)", NULL),
                         .is_absent = strcmp(status, "missing") == 0,
                         .timing.is_marked_late = strstr(status, " late") != NULL};
        parse_score(field(&grades, row, "score"), &record.earned);
        *APPEND(lab->records, lab->count) = record;
    }
}

LabRecords load_records(const char *folder) {
    LabRecords lab = {.folder = folder};
    char *subject = read_bytes(path_in(folder, ".state/lab")).data;
    if (!subject || !exists(path_in(folder, ".state/written/grades.csv")))
        return lab;
    lab.key = lab_key(subject);
    FILE *file = fopen(records_path(folder), "re");
    if (!file) {
        read_earlier_gradebook(&lab, subject);
        return lab;
    }
    for (json_t *line; (line = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL)); json_decref(line))
        if (json_object_get(line, "points"))
            lab.points = real_field(line, "points");
        else
            *APPEND(lab.records, lab.count) = read_record(line);
    fclose(file);
    return lab;
}

/* A later download may hold only the latecomers, and the term needs the others too. */
static void keep_earlier(LabRecords *lab, bool has_roster) {
    LabRecords earlier =
        exists(records_path(lab->folder)) ? load_records(lab->folder) : (LabRecords){0};
    size_t count = lab->count;
    for (Record *old = earlier.records; old < earlier.records + earlier.count; old++) {
        size_t now = 0;
        while (now < count && strcmp(lab->records[now].who, old->who) != 0)
            now++;
        old->is_earlier = true;
        if (old->is_absent)
            continue;
        if (now == count && !has_roster) {
            *APPEND(lab->records, lab->count) = *old;
        } else if (now < count && lab->records[now].is_absent &&
                   (old->platform != MOODLE || strcmp(old->id, lab->records[now].id) == 0)) {
            old->timing.is_excused = lab->records[now].timing.is_excused;
            lab->records[now] = *old;
        }
    }
    free(earlier.records);
}

void save_records(const Class *class) {
    LabRecords lab = records_of(class);
    keep_earlier(&lab, *class->settings->roster);
    Bytes text = {0};
    FILE *out = open_memstream(&text.data, &text.size);
    fprintf(out, "{\"points\": %s, \"corrections\": \"%s\"}\n", score_text(lab.points),
            corrections_sum(lab.folder));
    for (size_t i = 0; i < lab.count; i++)
        put_record(out, &lab.records[i]);
    fclose(out);
    write_bytes(records_path(lab.folder), text);
    free(text.data);
    free(lab.records);
}

bool has_pending_edits(const char *folder) {
    json_t *head = json_load_file(records_path(folder), JSON_DISABLE_EOF_CHECK, NULL);
    return (head && !field_is(head, "corrections", corrections_sum(folder))) ||
           was_edited(&(Settings){.to = folder}, "grades.csv");
}

static bool add_lab(Term *term, const char *folder, const char *except) {
    char *subject = read_bytes(path_in(folder, ".state/lab")).data;
    if (!subject || !lab_key(subject) || strcmp(lab_key(subject), except) == 0)
        return subject;
    LabRecords lab = load_records(folder);
    for (size_t i = 0; lab.key && i < term->count; i++)
        if (strcmp(term->labs[i].key, lab.key) == 0)
            die("%s and %s both hold the grades of lab %s; move one of them elsewhere",
                term->labs[i].folder, folder, lab.key);
    if (lab.key)
        *APPEND(term->labs, term->count) = lab;
    return true;
}

void add_labs(Term *term, const char *parent, const char *except) {
    if (add_lab(term, parent, except))
        return;
    struct dirent **entries = NULL;
    int count = scandir(parent, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++)
        if (entries[i]->d_name[0] != '.')
            add_lab(term, path_in(parent, entries[i]->d_name), except);
    free(entries);
}
