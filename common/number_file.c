#include "number_file.h"

#include "arguments.h"
#include "buffers.h"
#include "number_cells.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Line 0 is the file as a whole, and column 0 the line as a whole. */
typedef struct {
    size_t line, column;
} FilePlace;

/* A cell kept for a message that only later lines can justify. Line 0 means that there is none. */
typedef struct {
    FilePlace place;
    LineCell cell;
} NotedCell;

/* What a line holds, before the separator of the numbers is known. */
typedef struct {
    size_t cells, words, numbers;
    NotedCell first;
    bool starts_with_tab;
} LineSurvey;

typedef struct {
    const char *path;
    FILE *file;
    char *line;
    size_t line_room, line_number;
    NumberTable *table;
    size_t values, value_room, most_values;
    char separator;    /* 0 until the first row of numbers */
    LineSurvey title;  /* the last line above that row */
    char decimal_mark; /* 0 until a number has one */
    bool mark_is_sure; /* some number has it where it cannot group thousands */
    NotedCell first_marked;
} Reader;

/* Sets the table's error, and returns false for the caller to pass on. */
__attribute__((format(printf, 3, 4))) static bool fail(const Reader *reader, FilePlace place,
                                                       const char *format, ...) {
    char line[32] = "", column[32] = "", cause[400];
    if (place.line)
        snprintf(line, sizeof line, ":%zu", place.line);
    if (place.column)
        snprintf(column, sizeof column, " column %zu:", place.column);
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    snprintf(reader->table->error, sizeof reader->table->error, "%.500s%s:%s %s", reader->path,
             line, column, cause);
    return false;
}

/* Reads up to LF, CR or CR LF. Returns false at the end of the file, and on failure. */
static bool read_line(Reader *reader) {
    FilePlace place = {++reader->line_number, 0};
    size_t length = 0;
    int byte;
    while ((byte = getc(reader->file)) != EOF && byte != '\n' && byte != '\r') {
        if (iscntrl(byte) && byte != '\t')
            return fail(reader, place,
                        "byte 0x%02x is not plain text; save a workbook or a UTF-16 file as CSV in "
                        "UTF-8",
                        (unsigned)byte);
        if (length + 1 == reader->line_room)
            reader->line = host_array_resize(reader->line, reader->line_room *= 2, 1);
        reader->line[length++] = (char)byte;
    }
    if (byte == '\r' && (byte = getc(reader->file)) != '\n')
        ungetc(byte, reader->file);
    if (ferror(reader->file))
        return fail(reader, (FilePlace){0}, "cannot read it: %s", strerror(errno));
    reader->line[length] = '\0';
    return byte != EOF || length > 0;
}

static bool fail_not_a_number(const Reader *reader, FilePlace place, const char *text) {
    if (!*text)
        return fail(reader, place, "the cell is empty; every row needs a number in every column");
    const char *advice = "write a finite one in plain characters, like -1234.5 or 1.2e-3";
    if (cell_resembles_number(text) && strpbrk(text, " ,;"))
        advice = "use one separator throughout, no thousands separators, and decimal commas only "
                 "between semicolons or tabs";
    else if (!cell_resembles_number(text) && reader->table->rows == 0)
        advice = "mend it, or remove the column if it holds row labels or notes";
    bool may_be_title = reader->table->rows == 0;
    return fail(reader, place, "\"%s\" is not a number; %s%s", text, advice,
                may_be_title ? ". If this line is a title, start it with \"# \"" : "");
}

/* A file has one decimal mark. If it has both, one of them groups thousands. */
static bool note_decimal_mark(Reader *reader, FilePlace place, const LineCell *cell, char mark) {
    if (!reader->decimal_mark) {
        reader->decimal_mark = mark;
        reader->first_marked = (NotedCell){place, *cell};
    }
    if (mark != reader->decimal_mark)
        return fail(reader, place,
                    "\"%s\" and \"%s\" on line %zu mix points and commas; use one decimal mark and "
                    "no thousands separators",
                    cell->text, reader->first_marked.cell.text, reader->first_marked.place.line);
    reader->mark_is_sure |= !cell_may_group_thousands(cell->text);
    return true;
}

static bool read_value(Reader *reader, FilePlace place, const LineCell *cell) {
    const char *text = cell->text;
    LineCell with_point = *cell;
    char *comma = strchr(with_point.text, ',');
    if (comma && reader->separator != ' ')
        *comma = '.';
    double value;
    if (!parse_decimal(with_point.text, &value))
        return fail_not_a_number(reader, place, text);
    if (isinf((float)value))
        return fail(reader, place, "\"%s\" is too large for a float, which ends at 3.4e38", text);
    bool separator_can_group = reader->separator == ',' || reader->separator == ' ';
    if (separator_can_group && place.column > 1 && text[0] == '0' &&
        isdigit((unsigned char)text[1]))
        return fail(reader, place,
                    "\"%s\" looks like the end of the number before it; remove thousands "
                    "separators and leading zeros, and write decimals with a point",
                    text);
    const char *mark = strpbrk(text, ".,");
    if (mark && !note_decimal_mark(reader, place, cell, *mark))
        return false;

    NumberTable *table = reader->table;
    if (reader->values == reader->most_values)
        return fail(reader, place, "the file goes past the limit of %zu numbers",
                    reader->most_values);
    if (reader->values == reader->value_room) {
        reader->value_room = 2 * reader->value_room + 16;
        table->values = host_array_resize(table->values, reader->value_room, sizeof(float));
        table->lines = host_array_resize(table->lines, reader->value_room, sizeof(size_t));
    }
    table->values[reader->values++] = (float)value;
    return true;
}

static bool read_row(Reader *reader, const char *line) {
    NumberTable *table = reader->table;
    FilePlace whole_line = {reader->line_number, 0}, place = whole_line;
    LineCell cell;
    for (CellWalk walk = {line, reader->separator}; cells_next(&walk, &cell);) {
        place.column++;
        if (!read_value(reader, place, &cell))
            return false;
    }
    if (cells_split_numbers(line, reader->separator))
        return fail(reader, whole_line,
                    "uneven spacing hides where the numbers end; separate them all alike, with no "
                    "thousands separators, and write decimals with a point");
    if (table->rows > 0 && place.column != table->cols)
        return fail(reader, whole_line, "this row has %zu number%s, but line %zu has %zu",
                    place.column, place.column == 1 ? "" : "s", table->lines[0], table->cols);
    table->cols = place.column;
    table->lines[table->rows++] = reader->line_number;
    return true;
}

static LineSurvey survey_line(const char *line, size_t line_number) {
    LineSurvey survey = {.starts_with_tab = *line == '\t'};
    LineCell cell;
    for (CellWalk walk = {line, cells_separator(line)}; cells_next(&walk, &cell);) {
        if (survey.cells++ == 0)
            survey.first = (NotedCell){{line_number, 1}, cell};
        if (cell_resembles_number(cell.text))
            survey.numbers++;
        else if (*cell.text)
            survey.words++;
    }
    return survey;
}

/* "Table 1" is a title. "1 x 3" and "a 2 3" are rows with a fault. */
static bool is_title(const LineSurvey *line) {
    return line->words >= line->numbers && !cell_resembles_number(line->first.cell.text);
}

static bool heads_an_index(const char *heading) {
    static const char *const headings[] = {"", "#", "i", "id", "idx", "index", "no", "nr", "row"};
    for (size_t i = 0; i < sizeof headings / sizeof *headings; i++)
        if (strcasecmp(heading, headings[i]) == 0)
            return true;
    return false;
}

/* The first row of numbers shows what the line above it was. */
static bool check_title(Reader *reader, const LineSurvey *first_row) {
    const LineSurvey *title = &reader->title;
    bool fits = title->cells == first_row->cells;
    if (fits && title->numbers > 0)
        return fail_not_a_number(reader, title->first.place, title->first.cell.text);
    bool blank_corner = title->starts_with_tab && title->cells + 1 == first_row->cells;
    if (blank_corner || (fits && title->cells > 1 && heads_an_index(title->first.cell.text)))
        return fail(reader, title->first.place,
                    "by its heading, \"%s\", this column numbers the rows; remove it, or rename it "
                    "if it is data",
                    blank_corner ? "" : title->first.cell.text);
    if (fits)
        reader->table->first_heading = title->first.cell;
    return true;
}

static bool take_line(Reader *reader) {
    const char *line = reader->line;
    if (strncmp(line, "\xef\xbb\xbf", 3) == 0)
        line += 3; /* a byte-order mark */
    /* A comment needs its space: "#N/A" and "#DIV/0!" are cells. */
    const char *text = line + strspn(line, " \t,;\"");
    if (!*text || strcmp(line, "#") == 0 || strncmp(line + strspn(line, " \t"), "# ", 2) == 0)
        return true;

    if (!reader->separator) {
        LineSurvey survey = survey_line(line, reader->line_number);
        if (is_title(&survey)) {
            reader->title = survey;
            reader->table->title_lines++;
            return true;
        }
        if (!check_title(reader, &survey))
            return false;
        reader->separator = cells_separator(line);
    }
    return read_row(reader, line);
}

static bool read_table(Reader *reader) {
    while (read_line(reader) && take_line(reader)) {
    }
    if (*reader->table->error)
        return false;
    if (reader->table->rows == 0 && reader->title.numbers > 0)
        return fail_not_a_number(reader, reader->title.first.place, reader->title.first.cell.text);
    if (reader->table->rows == 0)
        return fail(reader, (FilePlace){0}, "the file has no row of numbers");

    char usual_mark = reader->separator == ';' ? ',' : '.';
    if (reader->decimal_mark && reader->decimal_mark != usual_mark && !reader->mark_is_sure)
        return fail(reader, reader->first_marked.place,
                    "in \"%s\" the '%c' may mark decimals or thousands; write '%c' for decimals, "
                    "and nothing for thousands",
                    reader->first_marked.cell.text, reader->decimal_mark, usual_mark);
    return true;
}

bool number_file_read(const char *path, size_t most_values, NumberTable *table) {
    *table = (NumberTable){0};
    Reader reader = {.path = path, .table = table, .most_values = most_values, .line_room = 128};
    reader.file = fopen(path, "rb");
    if (!reader.file)
        return fail(&reader, (FilePlace){0}, "cannot open it: %s", strerror(errno));
    reader.line = host_array(reader.line_room, 1);

    bool read = read_table(&reader);
    free(reader.line);
    fclose(reader.file);
    if (!read)
        number_table_free(table);
    return read;
}

NumberTable number_file_load(const char *path, size_t most_values) {
    NumberTable table;
    if (!number_file_read(path, most_values, &table))
        refuse_input("%s", table.error);
    printf("Read %zu x %zu numbers from %s", table.rows, table.cols, path);
    if (table.title_lines > 0)
        printf("; the text above line %zu is taken as a title or headings", table.lines[0]);
    printf("\n");
    return table;
}

void number_table_free(NumberTable *table) {
    free(table->values);
    free(table->lines);
    table->values = NULL;
    table->lines = NULL;
    table->rows = table->cols = 0;
}
