#include "number_columns.h"

#include <string.h>
#include <strings.h>

/* A cell kept for a message that only later lines can justify. Line 0 means that there is none. */
typedef struct {
    FilePlace place;
    LineCell cell;
} NotedCell;

/* What a line holds, before the separator of the numbers is known. */
typedef struct {
    size_t cells, words, numbers, gaps;
    NotedCell first;
    char separator;
    bool starts_with_tab;
} LineSurvey;

/* The comments in which Octave's `save` says what follows. */
typedef struct {
    size_t variables, name_line;
    LineCell name;
} OctaveNotes;

typedef struct {
    NumberSource *source;
    char separator;    /* 0 until the first row of numbers */
    size_t indent;     /* the tabs before that row */
    LineSurvey title;  /* the last line above it */
    char decimal_mark; /* 0 until a number has one */
    bool mark_is_sure; /* some number has it where it cannot group thousands */
    NotedCell first_marked;
    size_t empty_quotes_line; /* the first line that is "" alone */
    OctaveNotes octave;
} Reader;

static bool fail_not_a_number(const Reader *reader, FilePlace place, const char *text) {
    if (!*text)
        return source_fail(reader->source, place, EMPTY_CELL);
    if (cell_marks_a_gap(text))
        return source_fail(
            reader->source, place,
            "\"%s\" is not a number but a missing one; fill it in, or remove the row", text);
    bool may_be_title = reader->source->table->rows == 0;
    const char *advice = "write a finite one in plain characters, like -1234.5 or 1.2e-3";
    if (cell_resembles_number(text) && strpbrk(text, " ,;"))
        advice = "use one separator throughout, no thousands separators, and decimal commas only "
                 "between semicolons or tabs";
    else if (!cell_resembles_number(text) && may_be_title)
        advice = "mend it, or remove the column if it holds row labels or notes";
    return source_fail(reader->source, place, "\"%s\" is not a number; %s%s", text, advice,
                       may_be_title ? ". If this line is a title, start it with \"# \"" : "");
}

/* A file has one decimal mark. If it has both, one of them groups thousands. */
static bool note_decimal_mark(Reader *reader, FilePlace place, const LineCell *cell, char mark) {
    if (!reader->decimal_mark) {
        reader->decimal_mark = mark;
        reader->first_marked = (NotedCell){place, *cell};
    }
    if (mark != reader->decimal_mark)
        return source_fail(
            reader->source, place,
            "\"%s\" and \"%s\" on line %zu mix points and commas; use one decimal mark and "
            "no thousands separators",
            cell->text, reader->first_marked.cell.text, reader->first_marked.place.line);
    reader->mark_is_sure |= !cell_may_group_thousands(cell->text);
    return true;
}

static bool read_value(Reader *reader, FilePlace place, const LineCell *cell) {
    LineCell with_point = *cell;
    char *comma = strchr(with_point.text, ',');
    if (comma && reader->separator != ' ')
        *comma = '.';
    if (!cell_number(with_point.text, &(double){0}))
        return fail_not_a_number(reader, place, cell->text);
    bool separator_can_group = reader->separator == ',' || reader->separator == ' ';
    const char *mark = strpbrk(cell->text, ".,");
    double value;
    return source_number(reader->source, place, with_point.text, &value) &&
           (!separator_can_group || source_check_grouping(reader->source, place, cell->text)) &&
           (!mark || note_decimal_mark(reader, place, cell, *mark)) &&
           source_add_value(reader->source, place, value);
}

static bool read_row(Reader *reader, const char *line) {
    NumberSource *source = reader->source;
    FilePlace place = {source->line_number, 0};
    /* Tabs before every row indent the table. Before some, they stand for empty cells. */
    size_t indent = strspn(line, "\t");
    if (reader->separator == '\t' && indent != reader->indent)
        return source_fail(
            source, (FilePlace){indent > reader->indent ? place.line : source->table->lines[0], 1},
            EMPTY_CELL);
    LineCell cell;
    for (CellWalk walk = {.rest = line, reader->separator}; cells_next(&walk, &cell);) {
        place.column++;
        if (!read_value(reader, place, &cell))
            return false;
    }
    if (cells_split_numbers(line, reader->separator))
        return source_fail(source, (FilePlace){place.line, 0}, UNEVEN_SPACING);
    return source_end_row(source, place.line);
}

static LineSurvey survey_line(const char *line, size_t line_number) {
    LineSurvey survey = {.starts_with_tab = *line == '\t', .separator = cells_separator(line)};
    LineCell cell;
    for (CellWalk walk = {.rest = line, survey.separator}; cells_next(&walk, &cell);) {
        if (survey.cells++ == 0)
            survey.first = (NotedCell){{line_number, 1}, cell};
        if (cell_resembles_number(cell.text))
            survey.numbers++;
        else if (cell_marks_a_gap(cell.text))
            survey.gaps++;
        else if (*cell.text)
            survey.words++;
    }
    return survey;
}

/* "Table 1" is a title. "1 x 3", "a 2 3" and "NA NA" are rows with a fault. */
static bool is_title(const LineSurvey *line) {
    return line->words > 0 && line->words + line->gaps >= line->numbers &&
           !cell_resembles_number(line->first.cell.text);
}

static bool heads_an_index(const char *heading) {
    static const char *const headings[] = {"", "#", "i", "id", "idx", "index", "no", "nr", "row"};
    for (size_t i = 0; i < sizeof headings / sizeof *headings; i++)
        if (strcasecmp(heading, headings[i]) == 0)
            return true;
    return false;
}

static bool fail_row_names(const Reader *reader, size_t line) {
    return source_fail(reader->source, (FilePlace){line, 1},
                       "this column seems to hold row names, since line %zu has no heading for it; "
                       "remove it (in R: row.names = FALSE), or start that line with \"# \" if it "
                       "is a title",
                       reader->title.first.place.line);
}

/* Whether the line starts as "1" 2.5 does: R quotes a row's name, and no number. */
static bool starts_with_row_name(const char *line) {
    size_t digits = *line == '"' ? strspn(line + 1, "0123456789") : 0;
    return digits > 0 && line[1 + digits] == '"' && !strchr(line + digits + 2, '"');
}

static size_t count_of(const char *line, char wanted) {
    size_t count = 0;
    for (; *line; line++)
        count += *line == wanted;
    return count;
}

/* The first row of numbers shows what the line above it was. */
static bool check_title(Reader *reader, const LineSurvey *row, const char *line) {
    const LineSurvey *title = &reader->title;
    bool fits = title->cells == row->cells, is_one_short = title->cells + 1 == row->cells;
    if (fits && title->numbers > 0)
        return fail_not_a_number(reader, title->first.place, title->first.cell.text);
    bool blank_corner = title->starts_with_tab && !row->starts_with_tab && is_one_short;
    if (blank_corner || (fits && title->cells > 1 && heads_an_index(title->first.cell.text)))
        return source_fail(
            reader->source, title->first.place,
            "by its heading, \"%s\", this column numbers the rows; remove it, or rename it "
            "if it is data",
            blank_corner ? "" : title->first.cell.text);
    if (title->cells > 0 && is_one_short && starts_with_row_name(line))
        return fail_row_names(reader, row->first.place.line);
    /* Separators at the ends of a row only pad it, unless a heading stands above the gap. */
    if (title->cells > row->cells && title->separator != ' ' &&
        count_of(line, title->separator) + 1 >= title->cells && row->words + row->gaps == 0) {
        size_t column = row->starts_with_tab && !title->starts_with_tab ? 1 : row->cells + 1;
        return source_fail(reader->source, (FilePlace){row->first.place.line, column}, EMPTY_CELL);
    }
    if (fits)
        reader->source->table->first_heading = title->first.cell;
    return true;
}

/* Unquoted, R's and pandas's row names show only by counting the rows, under too few headings. */
static bool has_counted_rows(const Reader *reader) {
    const NumberTable *table = reader->source->table;
    const LineSurvey *title = &reader->title;
    bool counts = table->rows > 1 && (table->values[0] == 0 || table->values[0] == 1) &&
                  title->cells > 0 && title->cells + 1 == table->cols && title->numbers == 0 &&
                  title->first.place.line + 1 == table->lines[0] && table->title_lines == 1 &&
                  !strchr(title->first.cell.text, ' ') &&
                  (title->cells == 1 || title->separator == reader->separator);
    for (size_t row = 1; counts && row < table->rows; row++)
        counts = table->values[row * table->cols] == table->values[0] + (float)row;
    return counts;
}

/* Octave saves a range, or a sparse, diagonal or integer matrix, as numbers that are not its own.
 */
static bool read_comment(Reader *reader, const char *text) {
    OctaveNotes *octave = &reader->octave;
    FilePlace place = {reader->source->line_number, 0};
    if (strncmp(text, "name: ", 6) == 0) {
        octave->name_line = place.line;
        octave->name = cell_of(text + 6, strlen(text + 6));
        return true;
    }
    bool is_type =
        octave->name_line && octave->name_line + 1 == place.line && strncmp(text, "type: ", 6) == 0;
    if (is_type && octave->variables++ == 0)
        reader->source->table->first_name = octave->name;
    bool is_coded = is_type && (strstr(text, "range") || strstr(text, "sparse") ||
                                strstr(text, "diagonal") || strstr(text, "permutation"));
    if (!is_coded && !(octave->variables > 0 && strncmp(text, "ndims: ", 7) == 0))
        return true;
    return source_fail(reader->source, place,
                       "after \"%.40s\" Octave does not list the numbers as a table; write them "
                       "with save -ascii or csvwrite",
                       text);
}

static bool take_line(Reader *reader) {
    NumberSource *source = reader->source;
    const char *line = source->line, *text = line + strspn(line, " \t");
    /* A comment needs its space: "#N/A" and "#DIV/0!" are cells. */
    if (strcmp(text, "#") == 0 || strncmp(text, "# ", 2) == 0)
        return read_comment(reader, text + strspn(text, "# "));
    if (strcmp(line, "\"\"") == 0 && !reader->empty_quotes_line)
        reader->empty_quotes_line = source->line_number;
    if (!text[strspn(text, " \t,;\"")])
        return true;

    if (!reader->separator) {
        LineSurvey survey = survey_line(line, source->line_number);
        if (is_title(&survey)) {
            reader->title = survey;
            reader->empty_quotes_line = 0;
            source->table->title_lines++;
            return true;
        }
        if (!check_title(reader, &survey, line))
            return false;
        bool is_padded_cell = survey.cells == 1 && survey.separator == ' ' && strchr(line, '\t');
        reader->separator = is_padded_cell ? '\t' : survey.separator;
        reader->indent = strspn(line, "\t");
    }
    return read_row(reader, line);
}

/* What shows only once every row is known. */
static bool check_table(const Reader *reader) {
    const NumberSource *source = reader->source;
    const NumberTable *table = source->table;
    if (table->rows == 0 && reader->title.numbers > 0)
        return fail_not_a_number(reader, reader->title.first.place, reader->title.first.cell.text);
    if (table->rows == 0)
        return source_fail(source, (FilePlace){0}, "the file has no row of numbers");
    if (table->cols == 1 && reader->empty_quotes_line)
        return source_fail(source, (FilePlace){reader->empty_quotes_line, 1}, EMPTY_CELL);
    if (has_counted_rows(reader))
        return fail_row_names(reader, table->lines[0]);
    if (reader->octave.variables > 1 && reader->octave.variables != table->rows)
        return source_fail(source, (FilePlace){reader->octave.name_line, 0}, SEVERAL_ARRAYS);

    char usual_mark = reader->separator == ';' ? ',' : '.';
    if (reader->decimal_mark && reader->decimal_mark != usual_mark && !reader->mark_is_sure)
        return source_fail(
            source, reader->first_marked.place,
            "in \"%s\" the '%c' may mark decimals or thousands; write '%c' for decimals, "
            "and nothing for thousands",
            reader->first_marked.cell.text, reader->decimal_mark, usual_mark);
    return true;
}

bool columns_read_table(NumberSource *source, OtherFormatTest *is_other_format) {
    Reader reader = {.source = source};
    while (source_next_line(source)) {
        if (!reader.separator && is_other_format(source->line))
            return true;
        if (!take_line(&reader))
            return false;
    }
    return !*source->table->error && check_table(&reader);
}
