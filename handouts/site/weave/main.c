/* usage: weave STAGE PAGE [LAB]
 * Turns one page of the handouts, which is ordinary Markdown, into Doxygen's input on standard
 * output. On the way it weaves in code, contracts, hints and the output of real commands.
 * handouts/guide/writing.md describes what a page may ask for.
 *
 * A run is short and handles one page, so nothing is freed.
 */
#include "answers.h"
#include "base/files.h"
#include "blocks.h"
#include "labs.h"
#include "lines.h"
#include "links.h"
#include "page.h"
#include "prose.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *unindented(const char *line) {
    return line + strspn(line, " ");
}

static bool is_fence(const char *line) {
    return starts_with(unindented(line), "```");
}

static int heading_level(const char *line) {
    size_t level = strspn(line, "#");
    return line[level] == ' ' ? (int)level : 0;
}

/* Each of these weaves the block that starts at line `first`, and returns the line after it. */

static size_t weave_fence(Strings lines, size_t first) {
    const char *opening = unindented(lines.items[first]);
    size_t indent = (size_t)(opening - lines.items[first]);
    size_t ticks = strspn(opening, "`");
    Strings body = {0};
    for (size_t i = first + 1; i < lines.count; i++) {
        if (strspn(unindented(lines.items[i]), "`") >= ticks) {
            put_fence(must_format("%*s", (int)indent, ""), split(opening + ticks, " \t"), body);
            return i + 1;
        }
        add_string(&body, strspn(lines.items[i], " ") >= indent ? lines.items[i] + indent
                                                                : lines.items[i]);
    }
    fail("this code block has no end");
}

static size_t weave_indented_code(Strings lines, size_t first) {
    Strings body = {0};
    size_t end = first;
    for (; end < lines.count && starts_with(lines.items[end], "    "); end++)
        add_string(&body, lines.items[end] + 4);
    put_fence("", (Strings){0}, body);
    return end;
}

static size_t weave_paragraph(Strings lines, size_t first) {
    size_t end = first + 1;
    while (end < lines.count && *lines.items[end] && !is_fence(lines.items[end]) &&
           !heading_level(lines.items[end]))
        end++;
    put_prose(joined(lines, first, end));
    putchar('\n');
    return end;
}

static size_t weave_block(Strings lines, size_t first);

static void put_answers(const char *path, Strings heading) {
    Strings lines = folded_answers(path, join(heading, " "));
    for (size_t next = 0; next < lines.count;)
        next = weave_block(lines, next);
}

static void put_insert(const char *path, Strings request) {
    const char *what = request.count ? request.items[0] : "";
    if (strcmp(what, "listing") == 0)
        put_listing(path, request.count > 1 ? request.items[1] : NULL);
    else if (strcmp(what, "labs") == 0)
        put_lab_table();
    else if (page.lab && strcmp(what, "points") == 0)
        put_task_table();
    else if (page.lab && strcmp(what, "rules") == 0)
        put_rules();
    else if (page.lab && strcmp(what, "task") == 0)
        put_task(last_component(path));
    else if (page.lab && strcmp(what, "challenges") == 0)
        put_challenges();
    else if (page.lab && strcmp(what, "answers") == 0)
        put_answers(path, (Strings){request.items + 1, request.count - 1});
    else
        fail("this page cannot insert '%s'; see handouts/guide/writing.md", what);
}

/* A line that is just [text](target "request") asks for something to be put in its place. */
static bool try_insert(const char *line) {
    Strings parts;
    if (!matches(line, "^\\[[^]]*\\]\\(([^ ]+) \"([^\"]*)\"\\)$", &parts))
        return false;
    put_insert(resolve(parts.items[1]), split(parts.items[2], " \t"));
    return true;
}

/* A self-check question's answer stands between the lines <details> and </details>. */
static bool try_fold(const char *line) {
    if (!matches(line, "^(<details><summary>[A-Za-z0-9 ]+</summary>|</details>)$", NULL))
        return false;
    put_html(line);
    return true;
}

static size_t weave_block(Strings lines, size_t first) {
    const char *line = lines.items[first];
    int level = heading_level(line);
    if (is_fence(line))
        return weave_fence(lines, first);
    if (starts_with(line, "    "))
        return weave_indented_code(lines, first);
    if (level > 0)
        put_heading(level == 1 ? 2 : level, line + level + 1);
    else if (*line && !try_insert(line) && !try_fold(line))
        return weave_paragraph(lines, first);
    putchar('\n');
    return first + 1;
}

int main(int argc, char **argv) {
    if (argc < 3) {
        fputs("usage: weave STAGE PAGE [LAB]\n", stderr);
        return EXIT_FAILURE;
    }
    page = (Page){.stage = argv[1], .path = argv[2], .lab = argv[3], .line = 1};
    page.id = page_id(page.path);

    /* A lab that has no handout yet still gets its tasks. */
    Strings lines = {0};
    if (page.lab && !exists(page.path))
        add_string(&lines, must_format("# %s", page.lab));
    else
        lines = lines_of_file(page.path);
    if (lines.count == 0 || heading_level(lines.items[0]) != 1)
        fail("a page starts with its title, as in '# Set-up'");

    put_heading(1, lines.items[0] + strlen("# "));
    if (page.lab)
        puts("\\tableofcontents\n");
    for (size_t next = 1; next < lines.count; next = weave_block(lines, next))
        page.line = (int)next + 1;
    putchar('\n');
    if (page.lab)
        put_remaining_tasks();
    put_remaining_subpages();
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
