/* Code and what commands print. Each block goes to a file of its own, which the page includes, so
 * that Doxygen looks for no commands in it. */
#include "weave.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

/* The exit statuses of sample.sh. */
enum { SAMPLE_SUCCEEDED = 0, SAMPLE_FAILED = 10, SAMPLE_WITHHELD = 11 };

static FILE *new_block(const char *command, const char *ending) {
    const char *name = must_format("%s-%d.%s", page.id, ++page.block_count, ending);
    FILE *file = fopen(must_format("%s/blocks/%s", page.stage, name), "w");
    if (!file)
        fail("cannot write %s: %s", name, strerror(errno));
    printf("\\%s %s\n", command, name);
    return file;
}

void put_source(Strings lines, size_t first, size_t end, bool numbered) {
    FILE *file = new_block(numbered ? "include{lineno}" : "include", "cu");
    fprintf(file, "%s\n", joined(lines, first, end));
    fclose(file);
}

static void write_html_line(FILE *file, const char *style, const char *line) {
    fprintf(file, "<span class=\"%s\">", style);
    for (; *line; line++) {
        if (strchr("<>&", *line))
            fprintf(file, "&#%d;", *line);
        else
            fputc(*line, file);
    }
    fputs("\n</span>", file);
}

static const char *style_of(const char *language, const char *line) {
    if (strcmp(language, "diff") == 0)
        return *line == '+' ? "added" : *line == '-' ? "removed" : "plain";
    return strstr(line, ": error: ") || strstr(line, ": warning: ") ? "finding" : "plain";
}

static void put_text(const char *language, Strings commands, Strings lines) {
    FILE *file = new_block("htmlinclude[block]", "html");
    fprintf(file, "<pre class=\"block %s\">", commands.count ? "console" : slug(language));
    for (size_t i = 0; i < commands.count; i++)
        write_html_line(file, "command", commands.at[i]);
    for (size_t i = 0; i < lines.count; i++)
        write_html_line(file, style_of(language, lines.at[i]), lines.at[i]);
    fputs("</pre>\n", file);
    fclose(file);
}

void put_html(const char *html) {
    printf("\n\n\\htmlonly[block]\n%s\n\\endhtmlonly\n\n", html);
}

static void put_sample(Strings options, Strings commands) {
    const char *source = "";
    for (size_t i = 0; i < options.count; i++)
        if (starts_with(options.at[i], "SRC="))
            source = options.at[i] + strlen("SRC=");
    const char *command = joined(commands, 0, commands.count);
    const char *arguments[] = {"sh", "handouts/site/sample.sh", page.stage, source, command, NULL};
    int status = 0;
    Strings output = lines_of_command(arguments, &status);
    bool should_fail = contains(options, "fails");
    if (status != SAMPLE_WITHHELD && status != (should_fail ? SAMPLE_FAILED : SAMPLE_SUCCEEDED))
        fail("'%s' should %s, but printed:\n%s", command, should_fail ? "fail" : "succeed",
             joined(output, 0, output.count));

    if (!contains(options, "folded") || status == SAMPLE_WITHHELD) {
        put_text("", commands, output);
        return;
    }
    put_text("", commands, (Strings){0});
    put_html("<details><summary>What the simulator prints</summary>");
    put_text("console", (Strings){0}, output);
    put_html("</details>");
}

void put_fence(const char *indent, Strings options, Strings lines) {
    const char *language = options.count ? options.at[0] : "";
    printf("%s", indent);
    if (contains(options, "output"))
        put_sample(options, lines);
    else if (contains(words_of("c cpp cuda"), language))
        put_source(lines, 0, lines.count, false);
    else
        put_text(language, (Strings){0}, lines);
}

/* A function is shown with the comment above it. */
void put_listing(const char *path, const char *function) {
    if (starts_with(path, "solutions/") || starts_with(path, "labs/"))
        fail("%s may hold a solution, so no page may show it", path);
    Strings lines = lines_of_file(path);
    printf("<div class=\"file-name\">%s</div>\n", path);
    if (!function) {
        put_source(lines, 0, lines.count, true);
        return;
    }
    size_t first = 0;
    while (first < lines.count && !strstr(lines.at[first], must_format(" %s(", function)))
        first++;
    size_t last = first;
    while (last < lines.count && strcmp(lines.at[last], "}") != 0)
        last++;
    if (last == lines.count)
        fail("%s has no function %s", path, function);
    while (first > 0 && *lines.at[first - 1])
        first--;
    put_source(lines, first, last + 1, false);
}
