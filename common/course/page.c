/* The class page. */
#include "class.h"
#include "html.h"
#include "table.h"

#include "base/files.h"
#include "judge/judge.h"

#include <stdlib.h>
#include <string.h>

enum { BANDS = 11, MAX_FINDINGS_SHOWN = 12 };

static bool was_graded(const Student *student) {
    return !student->is_absent && !student->has_failed;
}

static double percent(size_t part, size_t whole) {
    return whole ? 100.0 * (double)part / (double)whole : 0;
}

static int compare_numbers(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void put_figures(FILE *out, const Class *class, const double *totals, size_t count) {
    size_t late = 0, missing = 0, review = class->problems.count;
    FOR_EACH_STUDENT (student, class) {
        late += student->standing.is_late;
        missing += student->is_absent;
        review += concerns_of(student).count > 0;
    }
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += totals[i];
    fprintf(out, "<ul class=figures><li><b>%zu</b>students", class->count);
    if (count > 0)
        fprintf(out, "<li><b>%s</b>median of %s<li><b>%.1f</b>mean",
                score_text((totals[(count - 1) / 2] + totals[count / 2]) / 2),
                score_text(class->settings->points), sum / (double)count);
    fprintf(out, "<li><b>%zu</b>late<li><b>%zu</b>missing<li><b>%zu</b>to look at</ul>\n", late,
            missing, review);
}

static void put_distribution(FILE *out, const Class *class, const double *totals, size_t count) {
    size_t bands[BANDS] = {0}, tallest = 0;
    for (size_t i = 0; i < count; i++) {
        /* A sum of decimals may fall just short of its band. */
        size_t band = (size_t)(10 * totals[i] / class->settings->points + 1e-9);
        size_t height = ++bands[band < BANDS ? band : BANDS - 1];
        tallest = height > tallest ? height : tallest;
    }
    fprintf(out,
            "<h2>Score distribution</h2><p class=aside>The %zu who were graded, by percentage "
            "of the points.</p>\n<div class=histogram>",
            count);
    for (int band = 0; band < BANDS; band++) {
        fprintf(out, "<div><b>%zu</b><i style=\"height:%.1fem\"></i><span>%d", bands[band],
                percent(bands[band], tallest) / 12, 10 * band);
        if (band < BANDS - 1)
            fprintf(out, "&ndash;<wbr>%d", 10 * band + 9);
        fputs("</span></div>", out);
    }
    fputs("</div>\n", out);
}

static void put_tasks(FILE *out, const Class *class, size_t graded) {
    static const char *const STATES[] = {STATE_PASSED, STATE_WRONG, STATE_NO_COMPILE,
                                         STATE_NOT_STARTED, "other"};
    enum { OTHER = COUNT_OF(STATES) - 1 };
    fputs("<h2>Pass rate per task</h2><table><tr><th>Task<th class=number>Passed<th class=wide>",
          out);
    for (int state = 0; state <= OTHER; state++)
        fprintf(out, "<th class=number><i class=\"key s%d\"></i>%s", state, STATES[state]);
    for (size_t i = 0; i < class->settings->task_count; i++) {
        size_t counts[COUNT_OF(STATES)] = {0};
        FOR_EACH_STUDENT (student, class) {
            const char *name = student->marks[i].state;
            int state = name && !student->marks[i].doubt ? 0 : OTHER;
            while (state < OTHER && strcmp(name, STATES[state]) != 0)
                state++;
            counts[state] += was_graded(student);
        }
        fprintf(out, "\n<tr><td>%s</td><td class=number><b>%.0f%%</b><td><div class=bar>",
                html(class->settings->tasks[i].name), percent(counts[0], graded));
        for (int state = 0; state <= OTHER; state++)
            fprintf(out, "<i class=s%d style=\"width:%.1f%%\"></i>", state,
                    percent(counts[state], graded));
        fputs("</div>", out);
        for (int state = 0; state <= OTHER; state++)
            fprintf(out, "<td class=number>%zu", counts[state]);
    }
    fputs("</table>\n", out);
}

typedef struct {
    const char *task, *kind;
    size_t students;
    const Student *example;
    const char *headline;
} Tally;

typedef struct {
    Tally *items;
    size_t count;
} Tallies;

static void count_finding(Tallies *tallies, Tally finding) {
    for (Tally *known = tallies->items; known < tallies->items + tallies->count; known++) {
        if (known->task == finding.task && strcmp(known->kind, finding.kind) == 0) {
            known->students++;
            return;
        }
    }
    *APPEND(tallies->items, tallies->count) = finding;
}

static int compare_tallies(const void *first, const void *second) {
    const Tally *a = first, *b = second;
    if (a->students != b->students)
        return a->students < b->students ? 1 : -1;
    return strcmp(a->task, b->task) ? strcmp(a->task, b->task) : strcmp(a->kind, b->kind);
}

static void put_findings(FILE *out, const Class *class) {
    Tallies tallies = {0};
    FOR_EACH_STUDENT (student, class)
        for (const Mark *mark = student->marks; mark->task; mark++)
            for (size_t i = 0; i < mark->kinds.count; i++)
                count_finding(&tallies, (Tally){mark->task->name, mark->kinds.items[i], 1, student,
                                                mark->examples.items[i]});
    fputs("<h2>Commonest findings</h2>", out);
    if (tallies.count == 0) {
        fputs("<p>There were none.</p>\n", out);
        return;
    }
    qsort(tallies.items, tallies.count, sizeof(Tally), compare_tallies);
    fputs("<table><tr><th class=number>Students<th>Task<th>Finding<th>For example", out);
    for (size_t i = 0; i < tallies.count && i < MAX_FINDINGS_SHOWN; i++) {
        const Tally *tally = &tallies.items[i];
        fprintf(out, "\n<tr><td class=number>%zu<td>%s</td><td>%s</td><td class=text>",
                tally->students, html(tally->task), html(tally->kind));
        put_link(out, tally->example->file_name, tally->example->name);
        fprintf(out, ": %s", html(tally->headline));
    }
    fputs("</table>\n", out);
}

static void put_concerns(FILE *out, const Class *class) {
    const char *opening = "<h2>To look at</h2><ul class=concerns>";
    Strings common = class_concerns(class);
    for (size_t i = 0; i < common.count; i++, opening = "")
        fprintf(out, "%s\n<li>%s", opening, html(common.items[i]));
    FOR_EACH_STUDENT (student, class) {
        Strings concerns = own_concerns(student);
        for (size_t i = 0; i < concerns.count; i++, opening = "") {
            fprintf(out, "%s\n<li>", opening);
            put_link(out, student->file_name, student->name);
            fputs(": ", out);
            put_html(out, concerns.items[i]);
        }
    }
    fputs(*opening ? "" : "</ul>\n", out);
}

static void put_students(FILE *out, const Class *class) {
    fputs("<h2>Students</h2><table><tr><th>Student<th>Status<th class=number>Score", out);
    for (size_t i = 0; i < class->settings->mark_count; i++)
        fprintf(out, "<th>%s</th>", html(class->settings->tasks[i].name));
    fputs("<th>Files", out);
    FOR_EACH_STUDENT (student, class) {
        fputs("\n<tr><td class=text>", out);
        put_link(out, student->file_name, student->name);
        fprintf(out, "<td>%s</td><td class=number><b>%s</b>", status_of(student),
                score_text(total_of(student)));
        for (const Mark *mark = student->marks; mark->task; mark++)
            fprintf(out, "<td>%s <span class=aside>%s</span>", score_text(mark->score),
                    mark->is_corrected ? (mark->task->functions.count ? "corrected" : "marked")
                    : mark->doubt || !mark->state ? "undecided"
                                                  : html(mark->state));
        fputs("<td class=text>", out);
        if (student->notes.count == 0)
            continue;
        fprintf(out, "<details><summary>%zu note%s</summary>", student->notes.count,
                student->notes.count == 1 ? "" : "s");
        for (size_t i = 0; i < student->notes.count; i++)
            fprintf(out, "<p>%s</p>", html(student->notes.items[i]));
        fputs("</details>", out);
    }
    fputs("</table>\n", out);
}

char *class_page(const Class *class) {
    const Settings *settings = class->settings;
    double *totals = must_calloc(class->count, sizeof *totals);
    size_t graded = 0;
    FOR_EACH_STUDENT (student, class)
        if (was_graded(student))
            totals[graded++] = total_of(student);
    qsort(totals, graded, sizeof *totals, compare_numbers);

    Bytes page = {0};
    FILE *out = open_memstream(&page.data, &page.size);
    begin_page(out, settings->lab, settings->title);
    fprintf(out, "<p class=aside>%s, graded on the simulator from %s%s.</p>\n", html(settings->lab),
            html(printable(settings->from)),
            settings->sandbox == SANDBOX_OFF ? ", with no sandbox" : "");
    if (settings->mark_count > settings->task_count)
        fputs("<p><a href=answers.html>Written answers</a></p>\n", out);
    put_figures(out, class, totals, graded);
    put_concerns(out, class);
    put_distribution(out, class, totals, graded);
    put_tasks(out, class, graded);
    put_findings(out, class);
    put_students(out, class);
    fputs("</html>\n", out);
    fclose(out);
    free(totals);
    return page.data;
}
