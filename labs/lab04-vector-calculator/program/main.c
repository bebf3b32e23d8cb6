/* Lab 04's program: a calculator over two vectors, driven by a menu or by its arguments. */
#include "arguments.h"
#include "buffers.h"
#include "calculator.h"
#include "lab_program.h"
#include "menu.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char help[] =
    "Usage: make run LAB=04 ARGS='[LENGTH | FILE | FILE FILE] [OPERATION...] [--print]'\n"
    "Calculates with two vectors, a and b. With no OPERATION it opens a menu.\n"
    "\n"
    "  LENGTH     generate a[j] = 2j + 3 and b[j] = j mod 7 + 1: 0 to 1000000000 elements, or to\n"
    "             4000000 on the simulator. By default 10000000, or 1000 on the simulator\n"
    "  FILE       read a and b, of up to 1000000 elements, from two rows or two columns\n"
    "  FILE FILE  read a from one file and b from the other, each one row or one column\n"
    "  OPERATION  add, subtract, multiply, divide, scale FACTOR, print, or all\n"
    "  --print    print long vectors in full\n";

enum { DEFAULT_LENGTH = 10000000, DEFAULT_SIMULATED_LENGTH = 1000 };

static const float factor_for_all = 2.5f;

typedef struct {
    bool all;
    Operation operation;
    float factor;
} Command;

/* The arguments, sorted by kind. They are all read before anything runs. */
typedef struct {
    Command *commands;
    int command_count;
    const char *sources[2]; /* a length, or one or two paths */
    int source_count;
} Request;

static bool is_number(const char *word) {
    double number;
    return parse_decimal(word, &number);
}

static void add_source(Request *request, const char *word) {
    if (!is_number(word) && !strpbrk(word, "./") && access(word, F_OK) != 0)
        refuse_input("\"%s\" is not an operation, a length or a file; see --help", word);
    if (request->source_count == 2 ||
        (request->source_count == 1 && (is_number(word) || is_number(request->sources[0]))))
        refuse_input("\"%s\" is one argument too many: give a LENGTH, or one or two files", word);
    request->sources[request->source_count++] = word;
}

static Request read_request(const Arguments *arguments) {
    Request request = {.commands = host_array((size_t)arguments->count, sizeof(Command))};
    for (int i = 0; i < arguments->count; i++) {
        const char *word = arguments->words[i];
        Command command = {.all = strcmp(word, "all") == 0};
        if (!command.all && !operation_find(word, &command.operation)) {
            add_source(&request, word);
            continue;
        }
        if (command.operation == SCALE) {
            if (++i == arguments->count)
                refuse_input("FACTOR is missing; write for instance: scale 2.5");
            if (!parse_factor(arguments->words[i], &command.factor))
                refuse_input("FACTOR must be a number that a float holds, such as 2.5, not \"%s\"",
                             arguments->words[i]);
        }
        request.commands[request.command_count++] = command;
    }
    return request;
}

static Vectors choose_vectors(const Request *request) {
    const char *const *sources = request->sources;
    if (request->source_count == 0)
        return vectors_generate(backend_is_simulator() ? DEFAULT_SIMULATED_LENGTH : DEFAULT_LENGTH);
    if (request->source_count == 2)
        return vectors_load_each(sources[0], sources[1]);
    if (!is_number(sources[0]))
        return vectors_load_pair(sources[0]);
    long long length = argument_whole("LENGTH", sources[0], 0, MAX_LENGTH);
    program_limit_size("LENGTH", length, MAX_SIMULATED_LENGTH);
    return vectors_generate((size_t)length);
}

static void run_all(Calculator *calculator) {
    calculator_run(calculator, PRINT, 0);
    for (Operation operation = ADD; operation <= SCALE; operation++)
        calculator_run(calculator, operation, factor_for_all);
    printf("To open the menu: make run LAB=04\n");
}

int main(int argc, char **argv) {
    Arguments arguments = arguments_start(argc, argv, help);
    bool print = arguments_take_flag(&arguments, "--print");
    arguments_expect_at_most(&arguments, arguments.count);
    Request request = read_request(&arguments);
    Calculator calculator = {.vectors = choose_vectors(&request), .print_in_full = print};

    program_print_backend();
    printf("Vectors of length %zu\n", calculator.vectors.n);
    if (request.command_count == 0)
        menu_run(&calculator);
    for (int i = 0; i < request.command_count; i++) {
        Command command = request.commands[i];
        if (command.all)
            run_all(&calculator);
        else
            calculator_run(&calculator, command.operation, command.factor);
    }
    vectors_free(&calculator.vectors);
    free(request.commands);
    return calculator.any_wrong ? 1 : 0;
}
