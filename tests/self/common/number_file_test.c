/* The reader gives the right numbers, or a message with the place and the cause. */
#include "number_file.h"
#include "random.h"
#include "shell.h"

#include <math.h>
#include <stdio.h>

#define MARKET "%%MatrixMarket matrix "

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
        "\t1.5\t-2\t3\n\t4\t0.25\t6000\n",
        "[-] [kg] [mm]\n1.5 -2 3\n4 0.25 6000\n",
        "x[0],x[1],x[2]\n1.5,-2,3\n4,0.25,6000\n",
        "0.15D+01 −2 3\n4 25d−2 6.0D3\n",
        "# name: A\n# type: matrix\n# rows: 2\n# columns: 3\n 1.5 -2 3\n 4 0.25 6000\n",
        "[[1.5, -2, 3], [4, 0.25, 6000]]",
        "[[1.5,-2,3],\n[4,0.25,\n6000],]\n",
        "[\n  [\n    1.5,\n    -2,\n    3\n  ],\n  [4, 0.25, 6000]\n]\n",
        "The result\n[[ 1.5 -2.\n   3. ]\n [ 4.  0.25\n 6.e+03]]\n",
        "array([[ 1.5, -2. ,  3. ],\r\n [4., .25, 6000.]],\r\n shape=(2, 3), dtype=float32)\r\n",
        "tensor([[1.5, -2, 3], [4, 0.25, 6000]], device='cuda:0')\n",
        "A = [1.5 -2 3; % first\n 4 0.25 6000;];\n",
        "Float32[1.5 -2.0 3.0; 4.0 0.25 6000.0]",
        "a = [1.5, -2, 3]\nb = [np.int64(4), np.float64(0.25), 6000]\n",
        (MARKET "array real general\n%\n2 3\n1.5\n4\n-2\n.25\n3\n6e3\n"),
        (MARKET "Coordinate Real General\r\n2 3 7\r\n2 3 6D3\r\n1 1 1\r\n\r\n1 2 -2\r\n1 3 3\r\n"
                "% more\r\n2 1 4\r\n2 2 .25\r\n1 1 .5"),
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

Test(number_file, a_triangle_is_mirrored) {
    expect_table(MARKET "array real symmetric\n3 3\n4\n1\n0\n3\n5\n2\n", 3, 3,
                 (float[]){4, 1, 0, 1, 3, 5, 0, 5, 2});
    expect_table(MARKET "array integer skew-symmetric\n3 3\n1\n2\n3\n", 3, 3,
                 (float[]){0, -1, -2, 1, 0, -3, 2, 3, 0});
    expect_table(MARKET "coordinate pattern symmetric\n2 2 2\n1 2\n2 2\n", 2, 2,
                 (float[]){0, 1, 1, 1});
}

Test(number_file, a_sparse_matrix_never_becomes_dense) {
    static const char *const forms[] = {
        MARKET "coordinate real symmetric\n2000000000 2000000000 2\n3 1 7\n2 2 5\n",
        "0 0 7\n0 5 0\n7 0 0\n"};
    for (size_t i = 0; i < 2; i++) {
        NumberEntries matrix;
        cr_assert(number_entries_read(scratch_file("m", forms[i]), 2000000000, &matrix), "%s",
                  matrix.error);
        cr_assert_eq(matrix.count, 3);
        cr_expect_eq(matrix.rows, i ? 3 : 2000000000);
        const NumberEntry expected[] = {{0, 2, 7}, {1, 1, 5}, {2, 0, 7}};
        cr_expect_arr_eq(matrix.entries, expected, sizeof expected);
        number_entries_free(&matrix);
        cr_expect_not(number_entries_read(scratch_file("m", forms[i]), 8, &matrix));
        cr_expect(strstr(matrix.error, "past the limit of 8 numbers"), "%s", matrix.error);
    }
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
        {"–1 –2\n3 4\n", ":1: column 1: \"–1\" is not a number"},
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
        {"a,b\n1,\n2,\n", ":2: column 2: the cell is empty"},
        {"a\tb\n\t1\n\t2\n", ":2: column 1: the cell is empty"},
        {"1\t\t3\n4\t5\t\n", ":1: column 2: the cell is empty"},
        {"\t2\t3\n4\t5\t\n", ":1: column 1: the cell is empty"},
        {"1\t\n\t2\n", ":2: column 1: the cell is empty"},
        {"x\n1\n\"\"\n3\n", ":3: column 1: the cell is empty"},
        {"x\n\"\"\n3\n", ":2: column 1: the cell is empty"},
        {"a,b\nNA,NA\n2,5\n", ":2: column 1: \"NA\" is not a number but a missing one"},
        {"a,b,c\nNA,5,\n1,2,3\n", ":2: column 1: \"NA\""},
        {"#N/A\n1\n", ":1: column 1: \"#N/A\""},
        {"\"x\"\n\"4\" 1.5\n\"9\" 2.5\n", ":2: column 1: this column seems to hold row names"},
        {"x;y\n1;5;6\n2;7;8\n", ":2: column 1: this column seems to hold row names"},
        {"     x\n0  1.5\n1  2.5\n", ":2: column 1: this column seems to hold row names"},
        {"# name: a\n# type: double_range\n# base, limit, increment\n1 5 1\n",
         ":2: after \"type: double_range\" Octave"},
        {"# name: a\n# type: diagonal matrix\n1\n2\n", ":2: after"},
        {"# name: a\n# type: int32 matrix\n# ndims: 2\n 1 2\n", ":3: after"},
        {"# name: a\n# type: matrix\n1\n2\n# name: b\n# type: matrix\n3\n4\n", ":5: of several"},
        {"[1 2 ... 8 9]", ":1: column 3: \"...\" stands for numbers that were left out"},
        {"[[1 2]\n [3]]", ":2: this row has 1 number, but line 1 has 2"},
        {"[[1 2]\n [3 4]", ":1: the bracket that opens here is never closed"},
        {"[[[1 2]]]", ":1: only a list of numbers"},
        {"[[1], 2]", ":1: numbers and rows are mixed"},
        {"[[1], []]", ":1: this row is empty"},
        {"[1,,2]", ":1: column 2: the cell is empty"},
        {"[1,5 2,5]", ":1: uneven spacing"},
        {"[1 nan]", ":1: column 2: \"nan\" is not a number"},
        {"[1 2]'", ":1: \"'\" stands outside the brackets"},
        {"[1] 5 6 7", ":1: \"5 6 7\" stands outside the brackets"},
        {"[1;2]\n[3;4]", ":2: of several arrays"},
        {MARKET "coordinate complex general\n1 1 1\n1 1 2 3\n", ":1: this kind of Matrix Market"},
        {MARKET "coordinate real general\n2 2\n", ":2: the size is due here"},
        {MARKET "coordinate real general\n2 2 1\n0 1 5\n",
         ":3: column 1: a row must be a whole number from 1 to 2"},
        {MARKET "coordinate real general\n2 2 1\n1 1\n", ":3: by the file's first line"},
        {MARKET "coordinate real general\n2 2 2\n1 1 5\n", ":2: this announces 2 entries, but"},
        {MARKET "array real general\n1 1\n5\n6\n", ":4: this is one more than the 1 entries"},
        {MARKET "array real symmetric\n1 2\n5\n6\n", ":2: a symmetric matrix cannot be 1 x 2"},
        {MARKET "coordinate real symmetric\n2 2 2\n2 1 5\n1 2 5\n",
         ":4: this entry and that on line 3"},
        {MARKET "coordinate real general\n11 10 0\n",
         ":2: this 11 x 10 matrix of 0 entries goes past"},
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
    expect_refusal(path, ":1: byte 0x00 is not plain text; unpack");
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
    static const char alphabet[] = "0011223459..,,;;  \t\n\n\r\"-e#x\377[[]]";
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
