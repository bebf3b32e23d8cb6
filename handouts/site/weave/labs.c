#include "labs.h"

#include "base/files.h"
#include "base/lab.h"
#include "base/process.h"
#include "blocks.h"
#include "lines.h"
#include "links.h"
#include "page.h"
#include "prose.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { HINT_LEVELS = 3 };

static Lab this_lab(void) {
    static Lab lab;
    if (!lab.title)
        lab = read_lab(page.lab);
    return lab;
}

static const char *number_of(const char *lab) {
    return must_format("%.*s", (int)(strcspn(lab, "-") - strlen("lab")), lab + strlen("lab"));
}

/* The contract is the first file that the lab gives. */
static const char *contract_path(void) {
    if (this_lab().given.count == 0)
        fail("labs/%s/tasks.txt has no line 'given ...'", page.lab);
    return must_format("labs/%s/%s", page.lab, this_lab().given.items[0]);
}

void put_lab_table(void) {
    Strings labs = lines_of_file(must_format("%s/labs-in-order", page.stage));
    printf("| Step | Handout | Command |\n|---|---|---|\n");
    for (size_t i = 0, step = 0; i < labs.count; i++) {
        const char *lab = labs.items[i];
        Lab listed = read_lab(lab);
        printf("| %s | ", listed.is_elective ? "elective" : must_format("%zu", ++step));
        printf("<a href=\"%s.html\">", slug(lab));
        put_prose(listed.title);
        printf("</a> | <code>make lab%s</code> |\n", number_of(lab));
    }
}

static void put_task_rows(bool challenges) {
    for (size_t i = 0; i < this_lab().task_count; i++) {
        const LabTask *task = &this_lab().tasks[i];
        if (task->is_challenge == challenges)
            printf("| <a href=\"%s.html#%s-%s-%s\"><code>%s</code></a> | %s | %.10g |\n", page.id,
                   page.id, challenges ? "challenge" : "task", slug(task->name), task->name,
                   challenges ? "★ challenge" : "core", task->points);
    }
}

void put_task_table(void) {
    printf("| File to edit | Kind | Points |\n|---|---|--:|\n");
    put_task_rows(false);
    put_task_rows(true);
}

void put_rules(void) {
    add_string(&page.shown, "rules");
    put_html("<div class=\"contract\">");
    printf("\\copydetails %s\n\nFrom \\ref %s.", contract_path(), contract_path());
    put_html("</div>");
}

static bool is_declaration(const char *line, const char *function) {
    return isalpha((unsigned char)*line) && strstr(line, must_format(" %s(", function));
}

/* A device function is not declared in the header, whose opening comment describes it. */
static void put_contract(const char *function) {
    Strings header = lines_of_file(contract_path());
    size_t first = 0;
    while (first < header.count && !is_declaration(header.items[first], function))
        first++;
    if (first == header.count) {
        put_prose(must_format("The contract of `%s` is in the lab's rules.\n\n", function));
        return;
    }
    size_t last = first;
    while (last + 1 < header.count && !strchr(header.items[last], ';'))
        last++;
    put_html("<div class=\"contract\">");
    put_source(header, first, last + 1, false);
    printf("\n\\copydetails %s", function);
    put_html("</div>");
}

static void put_hints(const char *file) {
    char *hints = must_format("labs/%s/hints.txt", page.lab);
    for (int level = 1; level <= HINT_LEVELS && exists(hints); level++) {
        const char *text = output_of((char *[]){"awk", must_format("-vtask=%s", file),
                                                must_format("-vlevel=%d", level),
                                                "-fhandouts/site/hint.awk", hints, NULL});
        if (!text || !*text)
            return;
        put_html(must_format("<details><summary>Hint %d</summary>", level));
        put_prose(join(lines_of(text), "\n"));
        put_html("</details>");
    }
}

static void put_listed_task(const LabTask *task) {
    const char *file = task->name, *number = number_of(page.lab);
    bool is_core = !task->is_challenge;
    add_string(&page.shown, file);
    put_heading(3, must_format("%s: %s", is_core ? "Task" : "Challenge", file));
    put_prose(must_format("**%.10g points%s.** Edit [labs/%s/%s](../../labs/%s/%s), then run "
                          "`make lab%s%s`.\n\n",
                          task->points, is_core ? "" : ", apart from the lab's 100", page.lab, file,
                          page.lab, file, number,
                          is_core ? "" : must_format(" TASK=%s", task->stem)));
    for (size_t i = 0; i < task->functions.count; i++)
        put_contract(task->functions.items[i]);
    put_hints(file);
    printf("<div class=\"on-paper\">");
    put_prose(must_format("Hints: `make hint LAB=%s TASK=%s`", number, task->stem));
    printf("</div>\n\n");
}

void put_task(const char *file) {
    for (size_t i = 0; i < this_lab().task_count; i++) {
        const LabTask *task = &this_lab().tasks[i];
        if (strcmp(task->name, file) == 0)
            put_listed_task(task);
    }
}

/* The first challenge, or core task, that the page has not shown; or NULL. */
static const LabTask *unshown(bool is_challenge) {
    for (size_t i = 0; i < this_lab().task_count; i++) {
        const LabTask *task = &this_lab().tasks[i];
        if (task->is_challenge == is_challenge && !has_string(page.shown, task->name))
            return task;
    }
    return NULL;
}

void put_challenges(void) {
    Strings plots =
        matching_paths(must_format("handouts/guide/plots/lab%s*.{svg,png}", number_of(page.lab)));
    for (size_t i = 0; i < plots.count; i++) {
        if (has_string(page.shown, plots.items[i]))
            continue;
        put_image("Measured on a GPU", must_format("../../%s", plots.items[i]));
        printf("\n\n");
    }
    for (const LabTask *task = NULL; (task = unshown(true));)
        put_listed_task(task);
}

void put_remaining_tasks(void) {
    if (!has_string(page.shown, "rules")) {
        put_heading(2, "The rules");
        put_rules();
    }
    if (unshown(false))
        put_heading(2, "Tasks");
    for (const LabTask *task = NULL; (task = unshown(false));)
        put_listed_task(task);
    if (unshown(true)) {
        put_heading(2, "Challenges");
        put_challenges();
    }
}
