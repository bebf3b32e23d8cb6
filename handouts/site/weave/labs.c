/* What a handout takes from its lab's folder: the task list, the contract and the hints. */
#include "weave.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HINT_LEVELS = 3 };

/* The words of a task's line in tasks.txt. */
enum { KIND, FILE_NAME, POINTS, FIRST_FUNCTION };

/* The lines of a lab's task list that start with `key`. */
static Strings listed(const char *lab, const char *key) {
    Strings all = lines_of_file(must_format("labs/%s/tasks.txt", lab));
    Strings found = {0};
    for (size_t i = 0; i < all.count; i++)
        if (starts_with(all.at[i], must_format("%s ", key)))
            add(&found, all.at[i]);
    return found;
}

static const char *setting(const char *lab, const char *key) {
    Strings found = listed(lab, key);
    if (found.count == 0)
        fail("labs/%s/tasks.txt has no line '%s ...'", lab, key);
    return found.at[0] + strlen(key) + 1;
}

static Strings task_words(const char *line) {
    Strings words = words_of(line);
    if (words.count <= FIRST_FUNCTION)
        fail("'%s' in tasks.txt should be followed by a file, points and functions", line);
    return words;
}

static const char *number_of(const char *lab) {
    return must_format("%.*s", (int)(strcspn(lab, "-") - strlen("lab")), lab + strlen("lab"));
}

static const char *stem_of(const char *file) {
    return must_format("%.*s", (int)strcspn(file, "."), file);
}

/* The contract is the first file that the lab gives. */
static const char *contract_path(void) {
    return must_format("labs/%s/%s", page.lab, words_of(setting(page.lab, "given")).at[0]);
}

void put_lab_table(void) {
    Strings labs = lines_of_file(must_format("%s/labs-in-order", page.stage));
    printf("| Step | Handout | Command |\n|---|---|---|\n");
    for (size_t i = 0; i < labs.count; i++) {
        const char *lab = labs.at[i];
        printf("| %zu | ", i + 1);
        printf("<a href=\"%s.html\">", slug(lab));
        put_prose(setting(lab, "title"));
        printf("</a> | <code>make lab%s</code> |\n", number_of(lab));
    }
}

static void put_task_rows(const char *kind) {
    Strings lines = listed(page.lab, kind);
    for (size_t i = 0; i < lines.count; i++) {
        Strings task = task_words(lines.at[i]);
        bool is_core = strcmp(kind, "task") == 0;
        printf("| <a href=\"%s.html#%s-%s-%s\"><code>%s</code></a> | %s | %s |\n", page.id, page.id,
               kind, slug(task.at[FILE_NAME]), task.at[FILE_NAME], is_core ? "core" : "★ challenge",
               task.at[POINTS]);
    }
}

void put_task_table(void) {
    printf("| File to edit | Kind | Points |\n|---|---|--:|\n");
    put_task_rows("task");
    put_task_rows("challenge");
}

void put_rules(void) {
    add(&page.shown, "rules");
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
    while (first < header.count && !is_declaration(header.at[first], function))
        first++;
    if (first == header.count) {
        put_prose(must_format("The contract of `%s` is in the lab's rules.\n\n", function));
        return;
    }
    size_t last = first;
    while (last + 1 < header.count && !strchr(header.at[last], ';'))
        last++;
    put_html("<div class=\"contract\">");
    put_source(header, first, last + 1, false);
    printf("\n\\copydetails %s", function);
    put_html("</div>");
}

static void put_hints(const char *file) {
    const char *hints = must_format("labs/%s/hints.txt", page.lab);
    for (int level = 1; level <= HINT_LEVELS && exists(hints); level++) {
        const char *arguments[] = {"awk",
                                   must_format("-vtask=%s", file),
                                   must_format("-vlevel=%d", level),
                                   "-fhandouts/site/hint.awk",
                                   hints,
                                   NULL};
        int status = 0;
        Strings hint = lines_of_command(arguments, &status);
        if (hint.count == 0)
            return;
        put_html(must_format("<details><summary>Hint %d</summary>", level));
        put_prose(joined(hint, 0, hint.count));
        put_html("</details>");
    }
}

static void put_listed_task(const char *line) {
    Strings task = task_words(line);
    const char *file = task.at[FILE_NAME];
    bool is_core = strcmp(task.at[KIND], "task") == 0;
    add(&page.shown, file);
    put_heading(3, must_format("%s: %s", is_core ? "Task" : "Challenge", file));
    const char *number = number_of(page.lab);
    put_prose(must_format("**%s points%s.** Edit [labs/%s/%s](../../labs/%s/%s), then run "
                          "`make lab%s%s`.\n\n",
                          task.at[POINTS], is_core ? "" : ", apart from the lab's 100", page.lab,
                          file, page.lab, file, number,
                          is_core ? "" : must_format(" TASK=%s", stem_of(file))));
    for (size_t i = FIRST_FUNCTION; i < task.count; i++)
        put_contract(task.at[i]);
    put_hints(file);
    printf("<div class=\"on-paper\">");
    put_prose(must_format("Hints: `make hint LAB=%s TASK=%s`", number, stem_of(file)));
    printf("</div>\n\n");
}

void put_task(const char *file) {
    Strings lines = listed(page.lab, must_format("task %s", file));
    if (lines.count > 0)
        put_listed_task(lines.at[0]);
}

static Strings remaining(const char *kind) {
    Strings lines = listed(page.lab, kind);
    Strings unshown = {0};
    for (size_t i = 0; i < lines.count; i++)
        if (!contains(page.shown, task_words(lines.at[i]).at[FILE_NAME]))
            add(&unshown, lines.at[i]);
    return unshown;
}

void put_challenges(void) {
    Strings plots =
        matching_paths(must_format("handouts/guide/plots/lab%s*.{svg,png}", number_of(page.lab)));
    for (size_t i = 0; i < plots.count; i++) {
        if (contains(page.shown, plots.at[i]))
            continue;
        put_image("Measured on a GPU", must_format("../../%s", plots.at[i]));
        printf("\n\n");
    }
    Strings lines = remaining("challenge");
    for (size_t i = 0; i < lines.count; i++)
        put_listed_task(lines.at[i]);
}

void put_remaining_tasks(void) {
    if (!contains(page.shown, "rules")) {
        put_heading(2, "The rules");
        put_rules();
    }
    Strings lines = remaining("task");
    if (lines.count > 0)
        put_heading(2, "Tasks");
    for (size_t i = 0; i < lines.count; i++)
        put_listed_task(lines.at[i]);
    if (remaining("challenge").count > 0) {
        put_heading(2, "Challenges");
        put_challenges();
    }
}
