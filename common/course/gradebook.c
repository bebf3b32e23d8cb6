/* grades.csv, each student's feedback, and the list of what needs the instructor. */
#include "class.h"
#include "publish.h"
#include "table.h"

#include <stdlib.h>
#include <string.h>

static bool has_students(const Table *table) {
    return column_of(table, "student") >= 0;
}

/* A later download may hold only the latecomers. */
static void keep_earlier_rows(const Class *class) {
    Table earlier = read_table(written_path(class->settings, "grades.csv"), has_students);
    Strings names = {0};
    for (size_t i = 0; i < class->count; i++)
        add_string(&names, class->students[i].name);
    for (size_t row = 1; row < earlier.count; row++) {
        if (!has_string(names, cell(&earlier, row, column_of(&earlier, "student"))) &&
            exists(path_in(class->settings->to, "grades.csv"))) {
            keep_copy(class->settings, "grades.csv", "had students who are not in this download");
            break;
        }
    }
}

static void put_grades(FILE *out, const Class *class) {
    const Settings *settings = class->settings;
    Strings header = split("student status score", " ");
    for (size_t i = 0; i < settings->task_count; i++)
        add_string(&header, settings->tasks[i].stem);
    put_row(out, header, ',');
    for (const Student *student = class->students; student < class->students + class->count;
         student++) {
        Strings cells = {0};
        add_string(&cells, student->name);
        add_string(&cells, status_of(class, student));
        add_string(&cells, student->has_failed && !is_corrected(class, student)
                               ? ""
                               : must_format("%g", total_of(class, student)));
        for (const Mark *mark = student->marks; mark < student->marks + settings->task_count;
             mark++)
            add_string(&cells,
                       mark->is_corrected || mark->score > 0 || (mark->state && !mark->doubt)
                           ? must_format("%g", mark->score)
                           : "");
        put_row(out, cells, ',');
    }
}

static void put_lines(FILE *out, const char *owner, Strings lines) {
    for (size_t i = 0; i < lines.count; i++)
        fprintf(out, "%s%s%s\n", owner, *owner ? ": " : "", lines.items[i]);
}

static void put_concerns(FILE *out, const Class *class) {
    put_lines(out, "", class->problems);
    for (size_t i = 0; i < class->count; i++)
        put_lines(out, class->students[i].name, concerns_of(class, &class->students[i]));
}

static void put_problems(FILE *out, const Class *class) {
    put_concerns(out, class);
    for (size_t i = 0; i < class->count; i++)
        put_lines(out, class->students[i].name, class->students[i].notes);
}

static void publish_text(const Class *class, const char *name, void put(FILE *, const Class *)) {
    Bytes text = {0};
    FILE *out = open_memstream(&text.data, &text.size);
    put(out, class);
    fclose(out);
    publish(class->settings, name, text);
    free(text.data);
}

void write_gradebook(Class *class) {
    for (size_t i = 0; i < class->count; i++) {
        char *text = feedback_text(class, &class->students[i]);
        publish(class->settings, must_format("feedback/%s.txt", class->students[i].file_name),
                text_bytes(text));
        free(text);
    }
    publish_text(class, "index.html", put_page);
    publish_text(class, "problems.txt", put_problems);
    keep_earlier_rows(class);
    publish_text(class, "grades.csv", put_grades);
}

void print_summary(const Class *class) {
    static const char *const FILES[] = {"grades.csv", "canvas.csv",   "moodle.csv",     "feedback/",
                                        "index.html", "problems.txt", "corrections.csv"};
    size_t held = 0, concerns = class->problems.count;
    for (size_t i = 0; i < class->count; i++) {
        held += is_held(class, &class->students[i]);
        concerns += concerns_of(class, &class->students[i]).count;
    }
    if (concerns > 0)
        puts("\nTo look at:");
    put_concerns(stdout, class);
    if (held > 0)
        printf("\nScores that wait for you, and are in no file for the LMS: %zu.", held);
    printf("\nIn %s:", class->settings->to);
    for (size_t i = 0; i < COUNT_OF(FILES); i++)
        if (exists(path_in(class->settings->to, FILES[i])))
            printf(" %s", FILES[i]);
    putchar('\n');
}
