/* `make gradebook`: the labs' records, joined into each student's total for the term. */
#include "publish.h"
#include "records.h"
#include "roster.h"

#include "base/process.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* One person, and their record in each lab or NULL. */
typedef struct {
    const Record *latest;
    const Record **records;
    bool has_namesake;
} Row;

typedef struct {
    Term term;
    double *weights;
    Row *rows;
    size_t count;
    json_t *row_numbers; /* from 1, by who */
    Strings problems;
} Book;

static Row *row_of(const Book *book, const char *who) {
    int number = number_field(book->row_numbers, who);
    return number ? &book->rows[number - 1] : NULL;
}

static void join_labs(Book *book) {
    book->row_numbers = json_object();
    for (size_t i = 0; i < book->term.count; i++) {
        const LabRecords *lab = &book->term.labs[i];
        for (const Record *record = lab->records; record < lab->records + lab->count; record++) {
            if (!row_of(book, record->who)) {
                APPEND(book->rows, book->count)->records =
                    must_calloc(book->term.count, sizeof(Record *));
                json_object_set_new(book->row_numbers, record->who,
                                    json_integer((json_int_t)book->count));
            }
            Row *row = row_of(book, record->who);
            if (row->records[i])
                ADD_NOTE(
                    &book->problems,
                    "%s and %s of lab %s cannot be told apart from lab to lab, so they have no "
                    "total; grade with worksheets that have the column Email address",
                    row->records[i]->name, record->name, lab->key);
            row->has_namesake |= row->records[i] != NULL;
            row->latest = row->records[i] = record;
        }
    }
}

/* With no weight in the policy, the labs count alike. */
static void find_weights(Book *book, const Policy *policy) {
    bool has_weights = false;
    for (const Rule *rule = policy->rules; rule < policy->rules + policy->rule_count; rule++) {
        bool is_found = rule->kind != RULE_WEIGHT;
        has_weights |= !is_found;
        for (size_t i = 0; i < book->term.count; i++)
            is_found |= is_about(rule, book->term.labs[i].key);
        if (!is_found)
            ADD_NOTE(&book->problems,
                     "lab %s has a weight but no grades yet; the totals are without it", rule->lab);
    }
    book->weights = must_calloc(book->term.count, sizeof(double));
    for (size_t i = 0; i < book->term.count; i++) {
        const Rule *rule = lab_rule(policy, RULE_WEIGHT, book->term.labs[i].key);
        book->weights[i] = rule ? rule->number : !has_weights;
        if (!rule && has_weights)
            ADD_NOTE(&book->problems, "lab %s has no weight in %s, and does not count",
                     book->term.labs[i].key, policy->path);
    }
}

static bool waits(const Record *record) {
    const Standing *standing = &record->standing;
    return !standing->is_excused &&
           (record->is_held || standing->is_undated || standing->waits_for_earlier);
}

/* In per cent; NAN while a score waits, and if the student is excused from everything. */
static double term_total(const Book *book, const Row *row) {
    double sum = 0, weights = 0;
    for (size_t i = 0; i < book->term.count; i++) {
        const Record *record = row->records[i];
        if (book->weights[i] == 0 || (record && record->standing.is_excused))
            continue;
        if (row->has_namesake || (record && waits(record)))
            return NAN;
        weights += book->weights[i];
        if (record)
            sum += book->weights[i] * (record->earned - record->standing.penalty) /
                   book->term.labs[i].points;
    }
    return weights > 0 ? 100 * sum / weights : NAN;
}

static const char *name_of(const Row *row) {
    return row->latest->platform == MOODLE ? row->latest->person : row->latest->name;
}

static void note_row(Book *book, const Row *row) {
    for (size_t i = 0; i < book->term.count; i++) {
        const Record *record = row->records[i];
        const char *note = !record ? "there is no row, which counts as 0"
                           : record->standing.is_undated
                               ? "it was late, but by how much is not known"
                           : waits(record)      ? "the score waits for you"
                           : record->is_earlier ? "the score is from an earlier download"
                                                : NULL;
        if (note && book->weights[i] > 0)
            ADD_NOTE(&book->problems, "%s: lab %s: %s", name_of(row), book->term.labs[i].key, note);
    }
}

static Strings cells_of(const Book *book, const Row *row) {
    double total = term_total(book, row);
    Strings cells = {0};
    add_string(&cells, name_of(row));
    add_string(&cells, isnan(total) ? "" : score_text(round(100 * total) / 100));
    int slip_days = 0;
    for (size_t i = 0; i < book->term.count; i++) {
        const Record *record = row->records[i];
        slip_days += record ? record->standing.slip_days : 0;
        add_string(&cells, !record                       ? "0"
                           : record->standing.is_excused ? "EX"
                           : waits(record) || row->has_namesake
                               ? ""
                               : score_text(record->earned - record->standing.penalty));
    }
    add_string(&cells, score_text(slip_days));
    return cells;
}

static int compare_rows(const void *a, const void *b) {
    return strcmp(((const Strings *)a)->items[0], ((const Strings *)b)->items[0]);
}

static Table term_table(const Book *book) {
    Table table = table_headed("student total");
    for (size_t i = 0; i < book->term.count; i++)
        add_string(&table.rows[0], must_format("lab%s", book->term.labs[i].key));
    add_string(&table.rows[0], "slip days");
    for (const Row *row = book->rows; row < book->rows + book->count; row++)
        *APPEND(table.rows, table.count) = cells_of(book, row);
    qsort(table.rows + 1, table.count - 1, sizeof(Strings), compare_rows);
    return table;
}

/* The LMS gets the term as one more assignment, of 100 points. */
static Class as_class(Book *book, const Settings *settings, const Roster *roster) {
    Class class = {.settings = settings};
    for (size_t row = 1; row < roster->table.count; row++)
        if (key_in(roster, row))
            enrolled(&class, roster, row);
    Strings listed = {0};
    FOR_EACH_STUDENT (student, &class) {
        add_string(&listed, who_is(student));
        student->standing.is_excused = student->timing.is_excused;
    }
    for (const Row *row = book->rows; row < book->rows + book->count; row++) {
        const Record *record = row->latest;
        Student *student = NULL;
        for (size_t i = 0; i < listed.count; i++)
            if (strcmp(listed.items[i], record->who) == 0)
                student = &class.students[i];
        if (!student && roster->platform != PLAIN) {
            ADD_NOTE(&book->problems, "%s: not in ROSTER", name_of(row));
            continue;
        }
        if (!student) {
            student = add_student(&class, record->platform, record->who, record->name);
            student->id = record->id;
            student->person = record->person;
            student->email = record->email;
        }
        student->corrected_total = term_total(book, row);
        student->is_total_corrected = !isnan(student->corrected_total);
    }
    return class;
}

/* For Moodle's "Import grades", which knows people by their addresses. */
static void write_by_address(const Class *class) {
    Table table = table_headed("");
    add_string(&table.rows[0], "Email address");
    add_string(&table.rows[0], class->settings->assignment);
    FOR_EACH_STUDENT (student, class) {
        if (!*student->email || !student->is_total_corrected)
            continue;
        Strings *row = APPEND(table.rows, table.count);
        add_string(row, student->email);
        add_string(row, score_text(round(100 * student->corrected_total) / 100));
    }
    if (table.count > 1)
        publish(class->settings, "moodle.csv", table_text(table));
    else
        puts("For a file that Moodle can import, give the worksheet of an assignment for the total "
             "as ROSTER=file.csv.");
}

static Term load_term(const Settings *settings) {
    Term term = {0};
    Strings folders = exists(settings->from) ? (Strings){(char *[]){(char *)settings->from}, 1}
                                             : split(settings->from, " ");
    for (size_t i = 0; i < folders.count; i++) {
        size_t before = term.count;
        add_labs(&term, folders.items[i], "");
        if (term.count == before)
            die("%s is no TO folder of 'make grade', and holds none", folders.items[i]);
    }
    for (size_t i = 0; i < term.count; i++)
        if (has_pending_edits(term.labs[i].folder))
            die("%s has corrections that no run has taken in; run its 'make grade' again",
                term.labs[i].folder);
    return term;
}

void write_term(Settings *settings) {
    if (exists(state_path(settings, "lab")))
        die("%s holds a lab's grades; give the term a folder of its own", settings->to);
    settings->points = 100;
    settings->assignment = *settings->assignment ? settings->assignment : "Lab total";
    Roster roster = read_roster(settings);
    Book book = {.term = load_term(settings)};
    settle_term(&settings->policy, &book.term, NULL, &book.problems);
    find_weights(&book, &settings->policy);
    join_labs(&book);
    for (size_t i = 0; i < book.term.count; i++)
        printf("Lab %s, from %s: %s points, weight %s.\n", book.term.labs[i].key,
               book.term.labs[i].folder, score_text(book.term.labs[i].points),
               score_text(book.weights[i]));
    for (size_t i = 0; i < book.count; i++)
        note_row(&book, &book.rows[i]);
    publish(settings, "term.csv", table_text(term_table(&book)));
    Class class = as_class(&book, settings, &roster);
    write_canvas(&class, &roster);
    if (roster.platform == MOODLE)
        write_moodle(&class, &roster);
    else if (book.count > 0 && book.rows[0].latest->platform == MOODLE)
        write_by_address(&class);
    if (book.problems.count > 0)
        printf("\nTo look at:\n%s\n", join(book.problems, "\n"));
    print_files(settings, "term.csv canvas.csv moodle.csv");
}
