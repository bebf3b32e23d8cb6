/* The commands of `grade`, which only make runs. */
#include "judge.h"

#include <stdlib.h>
#include <string.h>

static const char USAGE[] = "usage: grade judge|fits WORK LAB FILE CONTRACT_OBJECT\n"
                            "       grade lab|score|failure WORK VERDICT...\n"
                            "       grade check WORK REPORT VERDICT...";

static json_t *load_verdicts(char **paths) {
    json_t *verdicts = json_array();
    for (; *paths; paths++) {
        json_error_t error;
        if (json_array_append_new(verdicts, json_load_file(*paths, 0, &error)) != 0)
            die("cannot read %s: %s; 'make clean' starts afresh", *paths, error.text);
    }
    note_hold_ups(verdicts);
    return verdicts;
}

/* Whether a task can be linked into the lab's program. */
static int show_fit(const Choices *choices, const TaskEntry *task) {
    const char *fault = compile_fault(task, choices->gpu ? "gpu" : "sim");
    if (fault)
        fprintf(stderr, "%s does not compile:\n%s", task->path, fault);
    return fault != NULL;
}

/* The arguments for debug.sh go to standard output, and all else to standard error. */
static int show_failure(const json_t *verdict) {
    if (!json_object_get(verdict, "case")) {
        fprintf(stderr, "There is no case to run: %s %s.\n%s", text_field(verdict, "file"),
                has_state(verdict, STATE_NOT_STARTED) ? "is not started" : "cannot be built",
                text_field(verdict, "feedback"));
        return EXIT_FAILURE;
    }
    if (has_passed(verdict))
        fprintf(stderr, "%s has passed, so this is its first case.\n", text_field(verdict, "file"));
    printf("%s %d %d %d\n", text_field(verdict, "function"), number_field(verdict, "pass"),
           number_field(verdict, "case"), number_field(verdict, "failing_call"));
    return EXIT_SUCCESS;
}

static int run_on_task(const char *command, const Choices *choices, char **arguments) {
    TaskEntry task = find_task(choices, arguments[0], arguments[1]);
    task.contract_object = arguments[2];
    if (strcmp(command, "fits") == 0)
        return show_fit(choices, &task);
    return json_dumpf(judge_task(choices, &task), stdout, JSON_INDENT(1)) != 0 ||
           fflush(stdout) != 0;
}

int main(int argc, char **argv) {
    if (argc < 4)
        die("%s", USAGE);
    const char *command = argv[1];
    Choices choices = read_choices(argv[2]);
    if (argc == 6 && (strcmp(command, "judge") == 0 || strcmp(command, "fits") == 0))
        return run_on_task(command, &choices, argv + 3);
    if (strcmp(command, "lab") == 0)
        return show_lab(&choices, load_verdicts(argv + 3));
    if (strcmp(command, "failure") == 0)
        return show_failure(json_array_get(load_verdicts(argv + 3), 0));
    if (strcmp(command, "score") == 0) {
        print_scores(&choices, load_verdicts(argv + 3));
        return EXIT_SUCCESS;
    }
    if (strcmp(command, "check") != 0)
        die("%s", USAGE);
    json_t *verdicts = load_verdicts(argv + 4);
    bool passed = show_check(&choices, verdicts);
    write_reports(&choices, verdicts, argv[3]);
    return !passed;
}
