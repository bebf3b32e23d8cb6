/* usage: trace-page LOG PAGE CUBIN...
 * Makes the page of `make trace` from the recorder's log: it gives the arrays their names and
 * shapes, adds the source, and puts all of that into one file with page/. */
#include "types.h"

#include "base/files.h"
#include "base/process.h"

#include <stdlib.h>
#include <string.h>

enum { NEARBY_LINES = 40, LINE_BYTES = 200, SOURCE_BYTES = 120000, MAX_FILE_BYTES = 1 << 24 };

static const char *const SCRIPTS[] = {"log.js",     "shapes.js",  "view.js",   "dom.js",
                                      "arrays.js",  "threads.js", "source.js", "costs.js",
                                      "element.js", "main.js"};

/* The kernel's name for it, since that stands in the source beside it; and the grader's shape. */
static void describe_array(json_t *array, const json_t *launch, const json_t *given) {
    const char *symbol = text_field(array, "symbol");
    const json_t *pointers = json_object_get(array, "pointers");
    const json_t *declared = json_object_get(given, symbol);
    json_t *description =
        declared ? NULL : describe_variable(symbol, (size_t)real_field(array, "bytes"));
    Strings names = {0};
    for (size_t i = 0; i < json_array_size(pointers); i++) {
        const json_t *pointer = json_array_get(pointers, i);
        json_t *argument = describe_argument(
            text_field(launch, "symbol"), (size_t)json_integer_value(json_array_get(pointer, 0)),
            (size_t)json_integer_value(json_array_get(pointer, 1)));
        if (argument)
            add_string(&names, text_field(argument, "name"));
        description = description ? description : argument;
    }
    json_object_update(array, description);
    for (const char *const *key = (const char *[]){"start", "element", "extents", NULL};
         declared && *key; key++)
        json_object_set(array, *key, json_object_get(declared, *key));
    json_object_set_new(array, "declared", json_boolean(declared));
    if (names.count > 0)
        json_object_set_new(array, "name", json_text(join(names, " = ")));
    json_object_del(array, "symbol");
}

/* Adds the lines around a place to `sources`, which has them by file and number. */
static void add_source(json_t *sources, const json_t *place) {
    static size_t bytes;
    const char *file = text_field(place, "file");
    if (!json_object_get(sources, file))
        json_object_set_new(sources, file, json_object());
    json_t *lines = json_object_get(sources, file);
    char *text = read_text(file, MAX_FILE_BYTES);
    const char *line = text + (starts_with(text, "\xEF\xBB\xBF") ? 3 : 0);
    for (int number = 1; *line && bytes < SOURCE_BYTES; number++) {
        char key[16], start[LINE_BYTES];
        snprintf(key, sizeof key, "%d", number);
        if (abs(number - number_field(place, "line")) <= NEARBY_LINES &&
            !json_object_get(lines, key)) {
            snprintf(start, sizeof start, "%.*s", (int)strcspn(line, "\r\n"), line);
            json_object_set_new(lines, key, json_text(start));
            bytes += strlen(start) + sizeof key;
        }
        line = strchrnul(line, '\n');
        line += *line != '\0';
    }
    free(text);
}

/* A program that was killed may have left half a line. */
static json_t *read_log(const char *path) {
    FILE *file = fopen(path, "r");
    json_t *events = json_array(), *sources = json_object(), *given = json_object(), *launch = NULL;
    int launches = 0, skipped = 0;
    char *line = NULL;
    for (size_t capacity = 0; file && getline(&line, &capacity, file) > 0;) {
        json_t *event = json_loads(line, 0, NULL);
        if (field_is(event, "is", "launch")) {
            launch = event;
            launches++;
        } else if (field_is(event, "is", "array")) {
            describe_array(event, launch, given);
        } else if (field_is(event, "is", "place")) {
            add_source(sources, event);
        }
        if (field_is(event, "is", "given"))
            json_object_set_new(given, text_field(event, "name"), event);
        else if (field_is(event, "is", "skipped"))
            skipped++;
        else
            json_array_append_new(events, event);
    }
    free(line);
    if (file)
        fclose(file);
    if (launches == 0)
        return NULL;
    return json_pack("{s:o, s:o, s:i}", "events", events, "sources", sources, "launches",
                     launches + skipped);
}

static char *page_part(const char *name) {
    char *text = read_bytes(path_in("common/trace/page", name)).data;
    if (!text)
        die("cannot read common/trace/page/%s", name);
    return text;
}

/* Within a script only these two can end it, or keep it from ending. */
static void print_as_script(FILE *out, const char *json) {
    for (; *json; json++)
        if (*json == '<' && (json[1] == '/' || json[1] == '!'))
            fputs("\\u003c", out);
        else
            fputc(*json, out);
}

int main(int argc, char **argv) {
    if (argc < 3)
        die("usage: trace-page LOG PAGE CUBIN...");
    for (int i = 3; i < argc; i++)
        read_types(argv[i]);
    json_t *log = read_log(argv[1]);
    if (!log)
        die("there is nothing to trace: %s",
            *read_text(argv[1], 1) && strstr(read_bytes(argv[1]).data, "{\"is\":\"skipped\"}")
                ? "no kernel of yours was launched, or LAUNCH or BLOCK is beyond the last"
                : "no kernel was launched");
    Bytes page = {0};
    FILE *out = open_memstream(&page.data, &page.size);
    fprintf(out, "%s<style>\n%s</style>\n<script id=\"log\" type=\"application/json\">",
            page_part("trace.html"), page_part("trace.css"));
    print_as_script(out, json_dumps(log, JSON_COMPACT));
    fputs("</script>\n<script>\n\"use strict\";\n", out);
    for (size_t i = 0; i < COUNT_OF(SCRIPTS); i++)
        fputs(page_part(SCRIPTS[i]), out);
    fputs("</script>\n", out);
    fclose(out);
    write_bytes(argv[2], page);
    printf("Open %s in a browser.\n", argv[2]);
    return EXIT_SUCCESS;
}
