#include "table.h"
#include "spelling.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_TITLE_ROWS = 10 };

static bool looks_like_formula(const char *text) {
    return matches(text, "^'*[ \t\r\n]*[-=+@]", NULL) && !matches(text, "^-[0-9.,]*$", NULL);
}

static void on_cell(void *data, size_t size, void *context) {
    char *text = with_plain_spaces(must_format("%.*s", (int)size, data ? (char *)data : ""));
    for (size_t end = strlen(text); end > 0 && text[end - 1] == ' ';)
        text[--end] = '\0';
    bool is_guarded = text[0] == '\'' && looks_like_formula(text);
    Table *table = context;
    add_string(&table->rows[table->count - 1], text + (is_guarded ? 1 : strspn(text, " ")));
}

static void begin_row(int terminator, void *context) {
    (void)terminator;
    Table *table = context;
    *APPEND(table->rows, table->count) = (Strings){0};
}

static Table parse(Bytes text, char separator) {
    Table table = {.separator = separator};
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)separator);
    begin_row(0, &table);
    csv_parse(&parser, text.data, text.size, on_cell, begin_row, &table);
    csv_fini(&parser, on_cell, begin_row, &table);
    csv_free(&parser);
    table.count--; /* the last was only begun */
    return table;
}

Table read_table(const char *path, HeaderTest *is_header) {
    Bytes text = read_typed(path);
    Table best = {0};
    for (const char *separator = ",;\t"; text.data && *separator; separator++) {
        if (*separator != ',' && !strchr(text.data, *separator))
            continue;
        Table table = parse(text, *separator);
        for (; table.count > 0 && table.skipped <= MAX_TITLE_ROWS && !is_header(&table);
             table.skipped++)
            table.rows++, table.count--;
        if (table.count > 0 && table.skipped <= MAX_TITLE_ROWS &&
            (best.count == 0 || table.rows[0].count > best.rows[0].count))
            best = table;
    }
    free(text.data);
    best.path = path;
    return best;
}

int column_of(const Table *table, const char *heading) {
    for (size_t i = 0; table->count > 0 && i < table->rows[0].count; i++)
        if (strcasecmp(table->rows[0].items[i], heading) == 0)
            return (int)i;
    return -1;
}

int first_column(const Table *table, const char *headings) {
    Strings words = split(headings, " ");
    int column = -1;
    for (size_t i = 0; i < words.count && column < 0; i++)
        column = column_of(table, words.items[i]);
    free_strings(words);
    return column;
}

bool has_scores(const Table *table) {
    return column_of(table, "student") >= 0 && column_of(table, "score") >= 0;
}

const char *cell(const Table *table, size_t row, int column) {
    return row < table->count && column >= 0 && (size_t)column < table->rows[row].count
               ? table->rows[row].items[column]
               : "";
}

const char *field(const Table *table, size_t row, const char *heading) {
    return cell(table, row, column_of(table, heading));
}

char *place_of_row(const Table *table, size_t row) {
    return must_format("%s, row %zu", table->path, row + 1 + table->skipped);
}

bool parse_score(const char *text, double *score) {
    if (strlen(text) > 40 || !matches(text, "^[0-9]{1,6}([.,][0-9]+)?$", NULL))
        return false;
    char digits[41];
    snprintf(digits, sizeof digits, "%s", text);
    if (strchr(digits, ','))
        *strchr(digits, ',') = '.';
    *score = strtod(digits, NULL);
    return true;
}

/* As many digits as POINTS_PRECISION: all that were meant, and none of a sum's rounding. */
char *score_text(double score) {
    return must_format("%.10g", score);
}

Table table_headed(const char *headings) {
    Table table = {.separator = ','};
    *APPEND(table.rows, table.count) = split(headings, " ");
    return table;
}

Bytes table_text(Table table) {
    Bytes text = {0};
    FILE *out = open_memstream(&text.data, &text.size);
    for (const Strings *row = table.rows; row < table.rows + table.count; row++) {
        for (size_t i = 0; i < row->count; i++) {
            const char *value = row->items[i];
            if (looks_like_formula(value))
                value = must_format("'%s", value);
            if (strpbrk(value, ",;\t\"\r\n"))
                csv_fwrite(out, value, strlen(value));
            else
                fputs(value, out);
            fputc(i + 1 < row->count ? table.separator : '\n', out);
        }
    }
    fclose(out);
    return text;
}
