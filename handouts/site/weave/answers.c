#include "answers.h"

#include "base/files.h"
#include "base/lab.h"
#include "lines.h"
#include "page.h"
#include "prose.h"

#include <stdio.h>
#include <string.h>

static Strings section_of(Strings lines, const char *heading) {
    size_t first = 0;
    while (first < lines.count && strcmp(lines.items[first], must_format("## %s", heading)) != 0)
        first++;
    size_t end = first + 1;
    while (end < lines.count && !starts_with(lines.items[end], "## "))
        end++;
    return first < lines.count ? (Strings){lines.items + first + 1, end - first - 1} : (Strings){0};
}

/* The number that the line opens with, and the rest of it, as parts 1 and 2. */
static bool opens_answer(const char *line, Strings *parts) {
    return matches(line, "^([0-9]+)\\. (.*)$", parts);
}

static bool is_for_marks(const char *number) {
    Lab lab = read_lab(page.lab);
    for (size_t i = 0; i < lab.question_count; i++)
        if (strcmp(lab.questions[i].stem, must_format("q%s", number)) == 0)
            return true;
    return false;
}

static Strings less_marked(Strings answers) {
    Strings kept = {0}, parts;
    bool is_shown = false;
    for (size_t i = 0; i < answers.count; i++) {
        if (opens_answer(answers.items[i], &parts))
            is_shown = !is_for_marks(parts.items[1]);
        if (is_shown)
            add_string(&kept, answers.items[i]);
    }
    return kept;
}

static char *folded_one_by_one(Strings answers) {
    Strings lines = {0}, parts;
    for (size_t i = 0; i < answers.count; i++) {
        const char *line = answers.items[i];
        if (opens_answer(line, &parts))
            line = must_format("%s<details><summary>Answer %s</summary>\n\n%s",
                               i > 0 ? "\n</details>\n\n" : "", parts.items[1], parts.items[2]);
        add_string(&lines, line + strspn(line, " "));
    }
    return answers.count > 0 ? must_format("%s\n\n</details>", join(lines, "\n")) : "";
}

/* A students' copy has no solutions/, so a release keeps for it what the site showed. */
Strings folded_answers(const char *path, const char *heading) {
    char *kept = must_format("right-runs/%s-%s.md", page.lab, slug(heading));
    if (!exists(path)) {
        char *released = must_format("handouts/%s", kept);
        return exists(released) ? lines_of_file(released) : (Strings){0};
    }
    Strings answers = section_of(lines_of_file(path), heading);
    if (answers.count == 0)
        fail("%s has nothing under '## %s'", path, heading);
    char *folded = strcmp(heading, "Questions") == 0
                       ? folded_one_by_one(less_marked(answers))
                       : must_format("<details><summary>Answer</summary>\n\n%s\n\n</details>",
                                     join(answers, "\n"));
    write_bytes(
        must_format("%.*s%s", (int)(last_component(page.stage) - page.stage), page.stage, kept),
        text_bytes(folded));
    return lines_of(folded);
}
