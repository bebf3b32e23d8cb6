#include "blocks.h"

#include "base/files.h"
#include "base/process.h"
#include "lines.h"
#include "page.h"

#include <stdio.h>
#include <string.h>

static void put_block(const char *command, const char *ending, const char *text) {
    const char *name = must_format("%s-%d.%s", page.id, ++page.block_count, ending);
    write_bytes(must_format("%s/blocks/%s", page.stage, name),
                text_bytes(must_format("%s\n", text)));
    printf("\\%s %s\n", command, name);
}

void put_source(Strings lines, size_t first, size_t end, bool numbered) {
    put_block(numbered ? "include{lineno}" : "include", "cu", joined(lines, first, end));
}

static void write_html_line(FILE *file, const char *style, const char *line) {
    fprintf(file, "<span class=\"%s\">%s\n</span>", style, html(line));
}

static const char *style_of(const char *language, const char *line) {
    if (strcmp(language, "diff") == 0)
        return *line == '+' ? "added" : *line == '-' ? "removed" : "plain";
    return strstr(line, ": error: ") || strstr(line, ": warning: ") ? "finding" : "plain";
}

static void put_text(const char *language, Strings commands, Strings lines) {
    Bytes html = {0};
    FILE *file = open_memstream(&html.data, &html.size);
    fprintf(file, "<pre class=\"block %s\">", commands.count ? "console" : slug(language));
    for (size_t i = 0; i < commands.count; i++)
        write_html_line(file, "command", commands.items[i]);
    for (size_t i = 0; i < lines.count; i++)
        write_html_line(file, style_of(language, lines.items[i]), lines.items[i]);
    fputs("</pre>", file);
    fclose(file);
    put_block("htmlinclude[block]", "html", html.data);
}

void put_html(const char *html) {
    printf("\n\n\\htmlonly[block]\n%s\n\\endhtmlonly\n\n", html);
}

static void put_sample(Strings options, Strings commands) {
    char *source = "", *command = join(commands, "\n");
    for (size_t i = 0; i < options.count; i++)
        if (starts_with(options.items[i], "SRC="))
            source = options.items[i] + strlen("SRC=");
    const char *report = output_of(
        (char *[]){"sh", "handouts/site/sample.sh", (char *)page.stage, source, command, NULL});
    if (!report || !*report)
        fail("cannot run '%s'", command);
    Strings lines = lines_of(report), output = {lines.items + 1, lines.count - 1};
    bool should_fail = has_string(options, "fails"), is_withheld = starts_with(report, "withheld");
    if (!is_withheld && !starts_with(report, should_fail ? "failed" : "succeeded"))
        fail("'%s' should %s, but printed:\n%s", command, should_fail ? "fail" : "succeed",
             join(output, "\n"));

    if (!has_string(options, "folded") || is_withheld) {
        put_text("", commands, output);
        return;
    }
    put_text("", commands, (Strings){0});
    put_html("<details><summary>What the simulator prints</summary>");
    put_text("console", (Strings){0}, output);
    put_html("</details>");
}

void put_fence(const char *indent, Strings options, Strings lines) {
    const char *language = options.count ? options.items[0] : "";
    printf("%s", indent);
    if (has_string(options, "output"))
        put_sample(options, lines);
    else if (has_string(split("c cpp cuda", " "), language))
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
    while (first < lines.count && !strstr(lines.items[first], must_format(" %s(", function)))
        first++;
    size_t last = first;
    while (last < lines.count && strcmp(lines.items[last], "}") != 0)
        last++;
    if (last == lines.count)
        fail("%s has no function %s", path, function);
    while (first > 0 && *lines.items[first - 1])
        first--;
    put_source(lines, first, last + 1, false);
}
