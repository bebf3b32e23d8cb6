/* The reader gives the right numbers, or a message with the place and the cause. */
#include "number_file.h"
#include "random.h"
#include "shell.h"

#include <math.h>
#include <stdio.h>

enum { MOST_VALUES = 100 };

static void expect_table(const char *text, size_t rows, size_t cols, const float *values) {
    NumberTable table;
    bool read = number_file_read(scratch_file("table", text), MOST_VALUES, &table);
    cr_assert(read, "%s\nin:\n%s", table.error, text);
    cr_assert(table.rows == rows && table.cols == cols, "%zu x %zu from:\n%s", table.rows,
              table.cols, text);
    for (size_t i = 0; i < rows * cols; i++)
        cr_assert_eq(table.values[i], values[i], "value %zu is %g in:\n%s", i, table.values[i],
                     text);
    number_table_free(&table);
}

static void expect_refusal(const char *path, const char *message) {
    NumberTable table;
    cr_assert_not(number_file_read(path, MOST_VALUES, &table), "read, instead of: %s", message);
    cr_expect(strstr(table.error, formatted("%s%s", path, message)), "\"%s\"\nlacks \"%s\"",
              table.error, message);
    cr_expect_null(table.values);
}

Test(number_file, reads_one_table_in_every_usual_form) {
    static const char *const forms[] = {
        "1.5 -2 3\n4 0.25 6000\n",
        "  1.5   -2  +3.\n4 \t .25 6e3",
        "1.5\t-2\t3\t\n4\t0.25\t6000\t\n",
        "1,5\t-2\t3\n4\t0,25\t6000\n",
        "1.5,-2,3\r\n4,0.25,6000\r\n",
        "1.5,-2,3\r4,0.25,6000\r",
        "1.5, -2, 3\n4,\t0.25, 6.0E+03\n",
        "1,5;-2;3\n4;0,25;6000\n",
        "1.5; -2; 3;;\n;;;;\n4; 0.25; 6000;;\n",
        "\"1,5\",\"-2\",3\n4,\"0,25\",6000,\"\"\n",
        "\357\273\2771.5,-2,3\n\n  \n,,\n4,0.25,6000\n\n",
        "Table 1\n1.5 -2 3\n4 0.25 6000\n",
        "Matrix 2 x 3\n\n1.5 -2 3\n4 0.25 6000\n",
        "\"Run 7; final, checked\",,\nx1,x2,\"x, \"\"3\"\"\"\n1.5,-2,3\n4,0.25,6000\n",
        "sep=;\nGr\366\337e;H\366he;Tiefe\n1,5;-2;3\n4;0,25;6000\n",
        "# 2 3\n1.5 -2 3\n#\n# the second row\n4 0.25 6000\n",
    };
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++)
        expect_table(forms[i], 2, 3, (float[]){1.5f, -2, 3, 4, 0.25f, 6000});
}

Test(number_file, three_decimals_are_read_where_the_mark_is_clear) {
    const float expected[] = {1.234f, 2.5f};
    expect_table("1,234;2,500\n", 1, 2, expected);
    expect_table("1.234,2.500\n", 1, 2, expected);
    expect_table("1,234\t2,5\n", 1, 2, expected);
    expect_table("1.234;2.5\n", 1, 2, expected);
}

Test(number_file, reports_where_rows_were_and_what_it_passed_over) {
    NumberTable table;
    cr_assert(
        number_file_read(scratch_file("t", "Results\r\nx,y\r\n\r\n1,2\r\n\r\n3,4"), 4, &table));
    cr_expect_eq(table.lines[0], 4);
    cr_expect_eq(table.lines[1], 6);
    cr_expect_eq(table.title_lines, 2);
    cr_expect_str_eq(table.first_heading.text, "x");
    number_table_free(&table);
}

Test(number_file, names_the_place_and_the_cause) {
    static const struct {
        const char *text, *message;
    } cases[] = {
        {"", ": the file has no row of numbers"},
        {"a,b\n", ": the file has no row of numbers"},
        {"1 2 3\n\n4 5\n", ":3: this row has 2 numbers, but line 1 has 3"},
        {"1,5;2\n3,5\n", ":2: this row has 1 number, but line 1 has 2"},
        {"1 2\n3 four\n", ":2: column 2: \"four\" is not a number"},
        {"1 2\ntotal\n", ":2: column 1: \"total\" is not a number"},
        {"1,,3\n", ":1: column 2: the cell is empty"},
        {"l 2\n3 4\n", ":1: column 1: \"l\" is not a number"},
        {"1O 2O\n3 4\n", ":1: column 1: \"1O\" is not a number"},
        {"1 x y\n4 5 6\n", ":1: column 2: \"x\" is not a number"},
        {"−1 −2\n3 4\n", ":1: column 1: \"−1\" is not a number"},
        {"#DIV/0!,2\n3,4\n", ":1: column 1: \"#DIV/0!\" is not a number"},
        {"a 1 2 3\nb 4 5 6\n", ":1: column 1: \"a\" is not a number"},
        {"a,1\nb,2\n", ":2: column 1: \"b\" is not a number"},
        {",a\n0,1.5\n1,2.5\n", ":1: column 1: by its heading, \"\", this column numbers the rows"},
        {"\ta\n0\t1.5\n1\t2.5\n", ":1: column 1: by its heading"},
        {"Index;a\n1;7\n2;8\n", ":1: column 1: by its heading, \"Index\""},
        {"nan\n1\n", ":1: column 1: \"nan\" is not a number"},
        {"1 -inf\n", ":1: column 2: \"-inf\" is not a number"},
        {"1 0x10\n", ":1: column 2: \"0x10\" is not a number"},
        {"1 4e38\n", ":1: column 2: \"4e38\" is too large for a float"},
        {"1 -1e999\n", ":1: column 2: \"-1e999\" is too large for a float"},
        {"1,5 2,5\n", ":1: column 2: \"5 2\" is not a number; use one separator"},
        {"1 2\n1,5 2,5\n", ":2: column 1: \"1,5\" is not a number; use one separator"},
        {"1,5, 2,5\n", ":1: uneven spacing hides where the numbers end"},
        {"1 234\t5 678\n", ":1: uneven spacing hides where the numbers end"},
        {"1,000,2,000\n", ":1: column 2: \"000\" looks like the end of the number before it"},
        {"\"1,234\",7\n", ":1: column 1: in \"1,234\" the ',' may mark decimals or thousands"},
        {"7\t1,234\n", ":1: column 2: in \"1,234\" the ',' may mark decimals or thousands"},
        {"7;1.234\n", ":1: column 2: in \"1.234\" the '.' may mark decimals or thousands"},
        {"2,5;1.234\n", ":1: column 2: \"1.234\" and \"2,5\" on line 1 mix points and commas"},
        {"1.234,5;2\n", ":1: column 1: \"1.234,5\" is not a number"},
        {"PK\3\4", ":1: byte 0x03 is not plain text"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_refusal(scratch_file("table", cases[i].text), cases[i].message);
}

Test(number_file, refuses_what_is_not_a_small_text_file) {
    expect_refusal(formatted("%s/missing", scratch()), ": cannot open it: No such file");
    expect_refusal(scratch(), ": cannot read it: Is a directory");

    char *path = formatted("%s/made", scratch());
    shell("printf '\\377\\3761\\000\\n\\000' > %s", path);
    expect_refusal(path, ":1: byte 0x00 is not plain text; save a workbook or a UTF-16 file");
    shell("seq %d > %s", MOST_VALUES + 1, path);
    expect_refusal(path, ":101: column 1: the file goes past the limit of 100 numbers");
    expect_refusal(scratch_file("long", formatted("0.%0300d\n", 1)), ":1: column 1: \"0.000");
}

#define PICK(random, choices) (choices)[random_next(random) % (sizeof(choices) / sizeof *(choices))]

/* Writes the table in a form drawn at random. */
static char *write_table(Random *random, const float *values, size_t rows, size_t cols) {
    static const char *const separators[] = {" ", "   ", "\t", ",", ", ", ";", " ; "};
    static const char *const line_ends[] = {"\n", "\r\n", "\r", "\n\n", " \n"};
    static const char *const starts[] = {"", "\357\273\277", "My data\n", "\n# saved 3 May\n"};
    static const char *const quotes[] = {"", "", "\""};
    const char *separator = PICK(random, separators), *line_end = PICK(random, line_ends);
    const char *quote = PICK(random, quotes), *text = PICK(random, starts);
    bool decimal_comma = cols > 1 && strpbrk(separator, ";\t") && random_next(random) % 2;
    for (size_t i = 0; i < rows * cols; i++) {
        char *number = formatted("%.8e", values[i]);
        if (decimal_comma)
            *strchr(number, '.') = ',';
        text = formatted("%s%s%s%s%s", text, quote, number, quote,
                         (i + 1) % cols ? separator : line_end);
    }
    return formatted("%s", text);
}

Test(number_file, random_tables_come_back_exactly) {
    Random random = {5};
    for (int round = 0; round < 300; round++) {
        size_t rows = 1 + random_next(&random) % 4, cols = 1 + random_next(&random) % 4;
        float values[16] = {0};
        for (size_t i = 0; i < rows * cols; i++)
            values[i] =
                (float)(random_between(&random, -1, 1) * pow(10, random_between(&random, -30, 30)));
        expect_table(write_table(&random, values, rows, cols), rows, cols, values);
    }
}

Test(number_file, random_text_gives_finite_numbers_or_a_message) {
    static const char alphabet[] = "0011223459..,,;;  \t\n\n\r\"-e#x\377";
    Random random = {6};
    int accepted = 0;
    for (int round = 0; round < 2000; round++) {
        char text[16] = "";
        for (size_t i = 0, length = random_next(&random) % sizeof text; i < length; i++)
            text[i] = PICK(&random, alphabet);
        char *path = scratch_file("table", text);
        NumberTable table;
        if (!number_file_read(path, MOST_VALUES, &table)) {
            cr_assert(strstr(table.error, path), "no message for:\n%s", text);
            continue;
        }
        accepted++;
        for (size_t i = 0; i < table.rows * table.cols; i++)
            cr_assert(isfinite(table.values[i]), "in:\n%s", text);
        number_table_free(&table);
    }
    cr_expect_gt(accepted, 100);
}
