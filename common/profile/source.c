/* A kernel's source, with each line's share of its time. */
#include "profile.h"

#include "base/files.h"

#include <stdlib.h>
#include <string.h>

enum { NEARBY_LINES = 4, LINE_BYTES = 300 };

/* What is amiss in a line, or "". */
static char *remarks_on(const json_t *line) {
    Strings remarks = {0};
    double sectors =
               real_field(line, "global_load_sectors") + real_field(line, "global_store_sectors"),
           requests =
               real_field(line, "global_load_requests") + real_field(line, "global_store_requests"),
           shared =
               real_field(line, "shared_load_requests") + real_field(line, "shared_store_requests"),
           divergent = real_field(line, "divergent_branches");
    if (excess_sectors(line) > sectors / 4)
        add_string(&remarks, must_format("uncoalesced: %.1f sectors/request", sectors / requests));
    if (shared > 0 && bank_conflicts(line) > shared / 4)
        add_string(&remarks,
                   must_format("%.1f bank conflicts/request", bank_conflicts(line) / shared));
    if (divergent > real_field(line, "branches") / 10)
        add_string(&remarks, must_format("%.0f%% of branches diverge",
                                         100 * divergent / real_field(line, "branches")));
    return join(remarks, "; ");
}

static void write_line(FILE *out, int number, const char *text, const json_t *line) {
    double per_cent = 100 * real_field(line, "estimated_share");
    fprintf(out,
            "<tr><td class=\"cost\" style=\"--share:%.1f%%\">%s<td "
            "class=\"number\">%d<td><code>%s</code>",
            per_cent, line ? must_format("%.1f%%", per_cent) : "", number, html(text));
    char *remarks = remarks_on(line);
    fprintf(out, remarks[0] ? " <em>%s</em>\n" : "%s\n", remarks);
}

/* `lines` has the file's lines that ran, by number. */
static bool is_near(const json_t *lines, int number) {
    for (int other = number - NEARBY_LINES; other <= number + NEARBY_LINES; other++) {
        char key[16];
        snprintf(key, sizeof key, "%d", other);
        if (json_object_get(lines, key))
            return true;
    }
    return false;
}

static void write_file(FILE *out, const char *path, const json_t *lines) {
    const char *text = read_unicode(path).data;
    fprintf(out, "<tr><th>Time<th><th>%s%s\n", html(printable(path)),
            text ? "" : " cannot be read");
    int last_shown = 0;
    for (int number = 1; text && *text; number++) {
        size_t length = strcspn(text, "\r\n");
        if (is_near(lines, number)) {
            if (last_shown > 0 && last_shown < number - 1)
                fputs("<tr><td><td class=\"number\">⋮<td>\n", out);
            json_t *shown = json_text(
                must_format("%.*s", length < LINE_BYTES ? (int)length : LINE_BYTES, text));
            write_line(out, number, json_string_value(shown),
                       json_object_get(lines, must_format("%d", number)));
            json_decref(shown);
            last_shown = number;
        }
        text += length + (starts_with(text + length, "\r\n") ? 2 : text[length] != '\0');
    }
}

void write_source(FILE *out, const Kernel *kernel) {
    json_t *files = json_object(), *line = NULL, *lines = NULL;
    size_t index = 0;
    json_array_foreach (json_object_get(kernel->launch, "lines"), index, line) {
        const char *file = text_field(line, "file");
        if (!json_object_get(files, file))
            json_object_set_new(files, file, json_object());
        json_object_set(json_object_get(files, file), must_format("%d", number_field(line, "line")),
                        line);
    }
    if (json_object_size(files) == 0)
        fputs("<p>None of its lines is yours: it comes from a library's headers.</p>\n", out);
    fputs("<div class=\"scrolls\"><table class=\"source\">\n", out);
    const char *path = NULL;
    json_object_foreach (files, path, lines)
        write_file(out, path, lines);
    fputs("</table></div>\n", out);
    json_decref(files);
}
