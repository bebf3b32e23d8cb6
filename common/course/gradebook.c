/* grades.csv, each student's feedback, and the list of what needs the instructor. */
#include "class.h"
#include "publish.h"
#include "table.h"

#include <stdlib.h>

/* A later download may hold only the latecomers. */
static void keep_earlier_rows(const Class *class) {
    Table earlier = read_table(written_path(class->settings, "grades.csv"), has_scores);
    Strings names = names_of(class);
    bool has_others = false;
    for (size_t row = 1; row < earlier.count; row++)
        has_others |= !has_string(names, field(&earlier, row, "student"));
    if (has_others && exists(path_in(class->settings->to, "grades.csv")))
        keep_copy(class->settings, "grades.csv", "had students who are not in this download");
}

static Table grades_of(const Class *class) {
    Table table = table_headed("student status score");
    for (size_t i = 0; i < class->settings->task_count; i++)
        add_string(&table.rows[0], class->settings->tasks[i].stem);
    FOR_EACH_STUDENT (student, class) {
        Strings *row = APPEND(table.rows, table.count);
        add_string(row, student->name);
        add_string(row, status_of(student));
        add_string(row,
                   student->has_failed && is_held(student) ? "" : score_text(total_of(student)));
        for (const Mark *mark = student->marks; mark->task; mark++) {
            bool is_known = mark->is_corrected || mark->score > 0 || (mark->state && !mark->doubt);
            add_string(row, is_known ? score_text(mark->score) : "");
        }
    }
    return table;
}

static void add_lines(Strings *lines, const char *owner, Strings more) {
    for (size_t i = 0; i < more.count; i++)
        add_string(lines, must_format("%s%s%s\n", owner, *owner ? ": " : "", more.items[i]));
}

static Strings concern_lines(const Class *class) {
    Strings lines = {0};
    add_lines(&lines, "", class->problems);
    FOR_EACH_STUDENT (student, class)
        add_lines(&lines, student->name, concerns_of(student));
    return lines;
}

void write_gradebook(const Class *class) {
    const Settings *settings = class->settings;
    Strings problems = concern_lines(class);
    FOR_EACH_STUDENT (student, class) {
        char *text = feedback_text(settings, student);
        publish(settings, must_format("feedback/%s.txt", student->file_name), text_bytes(text));
        free(text);
        add_lines(&problems, student->name, student->notes);
    }
    publish(settings, "index.html", text_bytes(class_page(class)));
    publish(settings, "problems.txt", text_bytes(join(problems, "")));
    keep_earlier_rows(class);
    publish(settings, "grades.csv", table_text(grades_of(class)));
}

void print_summary(const Class *class) {
    static const char *const FILES[] = {"grades.csv", "canvas.csv",   "moodle.csv",     "feedback/",
                                        "index.html", "problems.txt", "corrections.csv"};
    Strings concerns = concern_lines(class);
    if (concerns.count > 0)
        printf("\nTo look at:\n%s", join(concerns, ""));
    size_t held = 0;
    FOR_EACH_STUDENT (student, class)
        held += is_held(student);
    if (held > 0)
        printf("\nScores that wait for you, and are in no file for the LMS: %zu.", held);
    printf("\nIn %s:", class->settings->to);
    for (size_t i = 0; i < COUNT_OF(FILES); i++)
        if (exists(path_in(class->settings->to, FILES[i])))
            printf(" %s", FILES[i]);
    putchar('\n');
}
