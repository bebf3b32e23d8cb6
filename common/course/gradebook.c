/* grades.csv, each student's feedback, and the list of what needs the instructor. */
#include "class.h"
#include "publish.h"
#include "spelling.h"
#include "table.h"

#include <stdlib.h>
#include <string.h>

/* A later download may hold only the latecomers. */
static void keep_earlier_rows(const Class *class) {
    Table earlier = read_table(written_path(class->settings, "grades.csv"), has_scores);
    Strings names = names_of(class);
    bool has_others = false;
    for (size_t row = 1; row < earlier.count; row++)
        has_others |= !has_string(names, composed(field(&earlier, row, "student")));
    if (has_others && exists(path_in(class->settings->to, "grades.csv")))
        keep_copy(class->settings, "grades.csv", "had students who are not in this download");
}

static Table grades_of(const Class *class) {
    Table table = table_headed("student status score");
    for (size_t i = 0; i < class->settings->mark_count; i++)
        add_string(&table.rows[0], class->settings->tasks[i].stem);
    bool has_penalties = lateness_costs(&class->settings->policy);
    if (has_penalties)
        add_string(&table.rows[0], "penalty");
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
        if (has_penalties)
            add_string(row,
                       student->standing.is_undated ? "" : score_text(student->standing.penalty));
    }
    return table;
}

static void add_lines(Strings *lines, const char *owner, Strings more) {
    for (size_t i = 0; i < more.count; i++)
        add_string(lines, must_format("%s%s%s\n", owner, *owner ? ": " : "", more.items[i]));
}

/* Unmarked answers get one line for the class, and not one for each student. */
Strings own_concerns(const Student *student) {
    Strings concerns = concerns_of(student);
    size_t kept = 0;
    for (size_t i = 0; i < concerns.count; i++)
        if (strcmp(concerns.items[i], WAITS_FOR_MARKS) != 0)
            concerns.items[kept++] = concerns.items[i];
    return (Strings){concerns.items, kept};
}

Strings class_concerns(const Class *class) {
    Strings concerns = {0};
    for (size_t i = 0; i < class->problems.count; i++)
        add_string(&concerns, class->problems.items[i]);
    size_t unmarked = 0;
    FOR_EACH_STUDENT (student, class)
        unmarked += has_string(concerns_of(student), WAITS_FOR_MARKS);
    if (unmarked > 0)
        ADD_NOTE(&concerns, "Students whose " WAITS_FOR_MARKS ": %zu. They are in answers.html",
                 unmarked);
    return concerns;
}

static Strings concern_lines(const Class *class) {
    Strings lines = {0};
    add_lines(&lines, "", class_concerns(class));
    FOR_EACH_STUDENT (student, class)
        add_lines(&lines, student->name, own_concerns(student));
    return lines;
}

static void publish_once(const Settings *settings, char *name, Bytes bytes) {
    publish(settings, name, bytes);
    free(name);
    free(bytes.data);
}

void write_gradebook(const Class *class) {
    const Settings *settings = class->settings;
    Strings problems = concern_lines(class);
    FOR_EACH_STUDENT (student, class) {
        publish_once(settings, must_format("feedback/%s.txt", student->file_name),
                     text_bytes(feedback_text(settings, student)));
        publish_once(settings, must_format("feedback/%s.html", student->file_name),
                     feedback_listing(settings, student, true));
        add_lines(&problems, student->name, student->notes);
    }
    write_answers_page(class);
    publish(settings, "index.html", text_bytes(with_similarity_link(settings, class_page(class))));
    publish(settings, "problems.txt", text_bytes(join(problems, "")));
    keep_earlier_rows(class);
    publish(settings, "grades.csv", table_text(grades_of(class)));
}

void print_files(const Settings *settings, const char *names) {
    printf("\nIn %s:", settings->to);
    Strings files = split(names, " ");
    for (size_t i = 0; i < files.count; i++)
        if (exists(path_in(settings->to, files.items[i])))
            printf(" %s", files.items[i]);
    putchar('\n');
}

void print_summary(const Class *class) {
    Strings concerns = concern_lines(class);
    if (concerns.count > 0)
        printf("\nTo look at:\n%s", join(concerns, ""));
    size_t held = 0;
    FOR_EACH_STUDENT (student, class)
        held += is_held(student);
    if (held > 0)
        printf("\nScores that wait for you, and are in no file for the LMS: %zu.", held);
    print_files(class->settings,
                "grades.csv canvas.csv canvas-feedback.zip moodle.csv moodle-feedback.zip "
                "feedback/ index.html answers.html problems.txt corrections.csv");
}
