/* A student's own code, with each diagnosis beside the line that it names: as a page, or as text.
 */
#include "class.h"
#include "html.h"
#include "spelling.h"
#include "table.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_LINES = 3000, MAX_LINE_BYTES = 400 };

/* A line of the feedback that does not start with a blank, and the indented ones after it. */
typedef struct {
    const char *text;
    size_t size;
    const Mark *mark;
    size_t file; /* its index, if it names a line that is shown */
    long line;   /* else 0 */
} Paragraph;

typedef struct {
    FILE *out;
    bool is_html;
    Strings names; /* the graded tasks' in order, then the headers' */
    Bytes *texts;
    Paragraph *paragraphs;
    size_t count;
} Listing;

static long lines_in(const char *text) {
    long count = 0;
    for (; text && *text && count < MAX_LINES; text = next_line(text))
        count++;
    return count;
}

/* The grader and gcc write FILE:LINE, and nvcc FILE(LINE). */
static void find_place(const Listing *listing, const char *lab, Paragraph *paragraph) {
    char *folder = must_format("labs/%s/", lab);
    const char *name = starts_with(paragraph->text, folder) ? paragraph->text + strlen(folder) : "";
    free(folder);
    for (size_t i = 0; i < listing->names.count; i++) {
        size_t length = strlen(listing->names.items[i]);
        if (!starts_with(name, listing->names.items[i]) || !name[length] ||
            !strchr(":(", name[length]))
            continue;
        long line = strtol(name + length + 1, NULL, 10);
        paragraph->file = i;
        paragraph->line = line > 0 && line <= lines_in(listing->texts[i].data) ? line : 0;
    }
}

static void read_feedback(Listing *listing, const char *lab, const Mark *mark) {
    for (const char *text = mark->feedback, *end = NULL; *text; text = end) {
        for (end = next_line(text); *end == ' ';)
            end = next_line(end);
        Paragraph *paragraph = APPEND(listing->paragraphs, listing->count);
        *paragraph = (Paragraph){text, (size_t)(end - text), .mark = mark};
        find_place(listing, lab, paragraph);
    }
}

static bool quotes_code(const char *line) {
    return line[strspn(line, " 0123456789")] == '|';
}

/* Beside its line, a diagnosis need not say where that is, or quote it. */
static void put_diagnosis(const Listing *listing, const Paragraph *paragraph) {
    const char *end = paragraph->text + paragraph->size;
    const char *line = paragraph->text + strcspn(paragraph->text, ":(");
    line += strspn(line, ":()0123456789");
    line += *line == ' ';
    fputs(listing->is_html ? "<pre>" : "", listing->out);
    for (bool is_first = true; line < end; is_first = false) {
        fputs(listing->is_html ? "" : "   >>> ", listing->out);
        put_text(listing->out, line, (size_t)(next_line(line) - line), listing->is_html);
        for (line = next_line(line); is_first && line < end && quotes_code(line);)
            line = next_line(line);
    }
    fputs(listing->is_html ? "</pre>" : "", listing->out);
}

/* Returns whether the line has any, and prints them only if `is_wanted`. */
static bool put_diagnoses(const Listing *listing, size_t file, long line, bool is_wanted) {
    bool has_any = false;
    for (size_t i = 0; i < listing->count; i++) {
        const Paragraph *paragraph = &listing->paragraphs[i];
        if (paragraph->line != line || paragraph->file != file)
            continue;
        has_any = true;
        if (is_wanted)
            put_diagnosis(listing, paragraph);
    }
    return has_any;
}

/* On the page, a marked line opens a section. A few more lines keep its diagnoses company. */
static void put_code(const Listing *listing, size_t file) {
    enum { COMPANY = 7 };
    FILE *out = listing->out;
    const char *text = listing->texts[file].data;
    long marked = 0, count = lines_in(text);
    fputs(listing->is_html ? "<div class=code><section><div>" : "\n", out);
    for (long line = 1; line <= count + 1; line++, text = next_line(text)) {
        bool is_marked = put_diagnoses(listing, file, line, false);
        if (listing->is_html &&
            (is_marked || line > count || (marked && line > marked + COMPANY))) {
            fputs(marked ? "</div><aside>" : "</div>", out);
            if (marked)
                put_diagnoses(listing, file, marked, true);
            fprintf(out, "%s</section>%s\n", marked ? "</aside>" : "",
                    line > count ? "</div>" : "<section><div>");
            marked = is_marked ? line : 0;
        }
        if (line > count)
            break;
        if (listing->is_html)
            fprintf(out, "<p%s data-line=%ld>", is_marked ? " class=marked" : "", line);
        else
            fprintf(out, "%5ld  ", line);
        size_t size = strcspn(text, "\n");
        put_text(out, text, size < MAX_LINE_BYTES ? size : MAX_LINE_BYTES, listing->is_html);
        fputs(size > MAX_LINE_BYTES ? " ..." : "", out);
        fputs(listing->is_html ? "</p>" : "\n", out);
        if (!listing->is_html)
            put_diagnoses(listing, file, line, true);
    }
    if (*text)
        fprintf(out, "The lines after %d are not shown.\n", MAX_LINES);
}

static void put_file(const Listing *listing, size_t file, const Mark *mark) {
    FILE *out = listing->out;
    fputs(listing->is_html ? "<h2>" : "\n--- ", out);
    put_text(out, listing->names.items[file], strlen(listing->names.items[file]), listing->is_html);
    if (mark && mark->state)
        fprintf(out, ": %s", mark->state);
    fputs(listing->is_html ? "</h2><pre>" : " ---\n", out);
    for (size_t i = 0; i < listing->count; i++) {
        const Paragraph *paragraph = &listing->paragraphs[i];
        bool follows_placed = i > 0 && paragraph[-1].line;
        if (paragraph->mark == mark && !paragraph->line &&
            !(follows_placed && *paragraph->text == '\n'))
            put_text(out, paragraph->text, paragraph->size, listing->is_html);
    }
    fputs(listing->is_html ? "</pre>\n" : "", out);
    if (listing->texts[file].size > 0)
        put_code(listing, file);
}

Bytes feedback_listing(const Settings *settings, const Student *student, bool is_html) {
    Bytes result = {0};
    Listing listing = {open_memstream(&result.data, &result.size), .is_html = is_html};
    char *folder = work_folder(settings, student->file_name);
    Strings present = list_files(folder);
    for (size_t i = 0; i < settings->task_count; i++)
        add_string(&listing.names, settings->tasks[i].name);
    for (size_t i = 0; i < present.count; i++)
        if (!has_string(settings->task_files, present.items[i]))
            add_string(&listing.names, present.items[i]);
    listing.texts = must_calloc(listing.names.count, sizeof(Bytes));
    for (size_t i = 0; i < listing.names.count; i++) {
        char *path = path_in(folder, listing.names.items[i]);
        listing.texts[i] = read_typed(path);
        free(path);
    }
    for (size_t i = 0; i < settings->task_count; i++)
        read_feedback(&listing, settings->lab, &student->marks[i]);

    char *card = scorecard(settings, student);
    if (is_html)
        begin_page(listing.out, settings->lab, settings->title);
    fputs(is_html ? "<pre class=card>" : "", listing.out);
    put_text(listing.out, card, strlen(card), is_html);
    fputs(is_html ? "</pre>\n" : "", listing.out);
    for (size_t i = 0; i < listing.names.count; i++) {
        if (!student->is_absent)
            put_file(&listing, i, i < settings->task_count ? &student->marks[i] : NULL);
        free(listing.texts[i].data);
    }
    fputs(is_html ? "</html>\n" : "", listing.out);
    fclose(listing.out);
    free(card);
    free(listing.texts);
    free(listing.paragraphs);
    free(listing.names.items);
    free_strings(present);
    free(folder);
    return result;
}
