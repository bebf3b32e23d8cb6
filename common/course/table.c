#include "table.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_TITLE_ROWS = 10 };

typedef struct {
    Table table;
    Strings row;
} Reading;

static bool looks_like_formula(const char *text) {
    return matches(text, "^'*[ \t\r\n]*[-=+@]", NULL) && !matches(text, "^-[0-9.,]*$", NULL);
}

static void on_cell(void *data, size_t size, void *context) {
    char *text = must_format("%.*s", (int)size, data ? (char *)data : "");
    for (size_t end = strlen(text); end > 0 && text[end - 1] == ' ';)
        text[--end] = '\0';
    bool is_guarded = text[0] == '\'' && looks_like_formula(text);
    add_string(&((Reading *)context)->row, text + (is_guarded ? 1 : strspn(text, " ")));
}

static void on_row_end(int terminator, void *context) {
    (void)terminator;
    Reading *reading = context;
    *APPEND(reading->table.rows, reading->table.count) = reading->row;
    reading->row = (Strings){0};
}

static Table parse(Bytes text, char separator) {
    Reading reading = {.table.separator = separator};
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)separator);
    csv_parse(&parser, text.data, text.size, on_cell, on_row_end, &reading);
    csv_fini(&parser, on_cell, on_row_end, &reading);
    csv_free(&parser);
    return reading.table;
}

Table read_table(const char *path, HeaderTest *is_header) {
    Bytes text = read_unicode(path);
    Table best = {0};
    for (const char *separator = ",;\t"; text.data && *separator; separator++) {
        Table table = parse(text, *separator);
        for (; table.count > 0 && table.skipped <= MAX_TITLE_ROWS && !is_header(&table);
             table.skipped++)
            table.rows++, table.count--;
        if (table.count > 0 && table.skipped <= MAX_TITLE_ROWS &&
            (best.count == 0 || table.rows[0].count > best.rows[0].count))
            best = table;
    }
    free(text.data);
    return best;
}

int column_of(const Table *table, const char *heading) {
    for (size_t i = 0; table->count > 0 && i < table->rows[0].count; i++)
        if (strcasecmp(table->rows[0].items[i], heading) == 0)
            return (int)i;
    return -1;
}

const char *cell(const Table *table, size_t row, int column) {
    return row < table->count && column >= 0 && (size_t)column < table->rows[row].count
               ? table->rows[row].items[column]
               : "";
}

bool parse_score(const char *text, double *score) {
    Strings parts;
    if (!matches(text, "^([0-9]{1,6})([.,]([0-9]+))?$", &parts))
        return false;
    *score = strtod(must_format("%s.%s", parts.items[1], parts.items[3]), NULL);
    return true;
}

void put_row(FILE *out, Strings cells, char separator) {
    for (size_t i = 0; i < cells.count; i++) {
        const char *text = cells.items[i];
        if (looks_like_formula(text))
            text = must_format("'%s", text);
        if (i > 0)
            fputc(separator, out);
        if (strpbrk(text, ",;\t\"\r\n"))
            csv_fwrite(out, text, strlen(text));
        else
            fputs(text, out);
    }
    fputc('\n', out);
}
