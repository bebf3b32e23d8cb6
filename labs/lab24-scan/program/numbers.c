#include "numbers.h"

#include "buffers.h"
#include "lab_program.h"
#include "number_file.h"
#include "random.h"

#include <limits.h>
#include <math.h>

enum { MAX_NUMBERS = 100000000, MAX_FROM_A_FILE = 10000000, MAX_SIMULATED = 500000 };
enum { SHOWN_FIRST = 8, SHOWN_LAST = 3 };

static Numbers read_numbers(const char *path) {
    NumberTable table =
        number_file_load(path, backend_is_simulator() ? MAX_SIMULATED : MAX_FROM_A_FILE);
    size_t n = table.rows * table.cols;
    Numbers numbers = {host_array(n, sizeof(long long)), n, LLONG_MAX};
    long long greatest = LLONG_MIN;
    for (size_t i = 0; i < n; i++) {
        double value = table.doubles[i];
        size_t line = table.lines[i / table.cols];
        if (value != floor(value) || value < INT_MIN || value > UINT_MAX)
            refuse_input("%s:%zu: %.15g is not a whole number of 32 bits, signed or unsigned", path,
                         line, value);
        long long whole = numbers.values[i] = (long long)value;
        numbers.least = whole < numbers.least ? whole : numbers.least;
        greatest = whole > greatest ? whole : greatest;
        if (greatest - numbers.least > UINT_MAX)
            refuse_input("%s:%zu: %lld and %lld are too far apart for keys of 32 bits", path, line,
                         numbers.least, greatest);
    }
    number_table_free(&table);
    return numbers;
}

Numbers numbers_from(const Arguments *arguments) {
    double size;
    if (arguments->count > 0 && !parse_decimal(arguments->words[0], &size))
        return read_numbers(arguments->words[0]);
    long long n = backend_is_simulator() ? 1000 : 10000000;
    if (arguments->count > 0)
        n = argument_whole("N", arguments->words[0], 1, MAX_NUMBERS);
    program_limit_size("N", n, MAX_SIMULATED);
    Numbers numbers = {host_array((size_t)n, sizeof(long long)), (size_t)n, -99};
    Random random = {1};
    for (size_t i = 0; i < numbers.n; i++)
        numbers.values[i] = numbers.least + (long long)(random_next(&random) % 199);
    return numbers;
}

void print_numbers(const char *name, const long long *values, size_t n, bool in_full) {
    printf("%s (%zu):", name, n);
    for (size_t i = 0; i < n; i++) {
        if (in_full || n <= SHOWN_FIRST + SHOWN_LAST + 1 || i < SHOWN_FIRST || i >= n - SHOWN_LAST)
            printf(" %lld", values[i]);
        else if (i == SHOWN_FIRST)
            printf(" ...");
    }
    printf("\n");
}

void save_numbers(const char *path, const long long *values, size_t n) {
    FILE *file = output_create(path);
    for (size_t i = 0; i < n; i++)
        fprintf(file, "%lld\n", values[i]);
    output_finish(file, path);
}
