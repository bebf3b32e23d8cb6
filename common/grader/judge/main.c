/* The commands of `grade`, which only make runs. It never loads a student's code. */
#include "builds.h"
#include "exports.h"
#include "run.h"
#include "status.h"
#include "verdict.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char USAGE[] = "usage: grade judge|fits|trace WORK OBJECTS LAB FILE\n"
                            "       grade cases WORK OBJECTS LAB FILE CRITERION_OPTION...\n"
                            "       grade debug WORK OBJECTS LAB FILE BACK_END [PROGRAM]\n"
                            "       grade lab|score WORK VERDICT...\n"
                            "       grade status WORK LABS VERDICT...\n"
                            "       grade next LABS LAB\n"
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

static int show_fault(const TaskEntry *task, const char *fault) {
    if (fault)
        fprintf(stderr, "%s does not compile:\n%s", task->path, fault);
    return fault != NULL;
}

/* Without a program, it only says whether there is a case to run. With no back end, it traces. */
static int debug(const TaskEntry *task, const char *back_end, char **program) {
    char *path =
        must_format("%s/%s/%s.verdict", task->choices.work, task->lab_name, task->listed.stem);
    json_t *verdict = json_array_get(load_verdicts((char *[]){path, NULL}), 0);
    if (!json_object_get(verdict, "debug")) {
        fprintf(stderr, "There is no case to run: %s %s.\n%s", task->path,
                has_state(verdict, STATE_NOT_STARTED) ? "is not started" : "cannot be built",
                text_field(verdict, "feedback"));
        return EXIT_FAILURE;
    }
    if (*program)
        debug_with_suite(task, back_end, json_object_get(verdict, "debug"), program);
    if (has_passed(verdict))
        fprintf(stderr, "%s has passed, so this is its first case.\n", task->path);
    if (!back_end)
        trace_with_suite(task, json_object_get(verdict, "debug"));
    return EXIT_SUCCESS;
}

static int run_on_task(const char *command, char **arguments) {
    TaskEntry task = find_task(arguments[0], arguments[1], arguments[2], arguments[3]);
    char **rest = arguments + 4;
    const char *back_end = task.choices.gpu ? "gpu" : "sim";
    if (strcmp(command, "fits") == 0) /* into the lab's program or its benchmark */
        return show_fault(&task, compile_fault(&task, back_end));
    if (strcmp(command, "cases") == 0)
        return show_fault(&task, build_fault(&task, back_end)) ||
               !show_suite(&task, back_end, rest);
    if (strcmp(command, "debug") == 0 && *rest)
        return debug(&task, *rest, rest + 1);
    if (strcmp(command, "trace") == 0)
        return debug(&task, NULL, rest);
    if (json_dumpf(judge_task(&task), stdout, JSON_INDENT(1) | POINTS_PRECISION) != 0 ||
        fflush(stdout) != 0)
        die("cannot write the verdict on %s: %s", task.path, strerror(errno));
    return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    if (argc >= 6 && matches(argv[1], "^(judge|fits|cases|debug|trace)$", NULL))
        return run_on_task(argv[1], argv + 2);
    if (argc < 4 || !matches(argv[1], "^(lab|score|check|status|next)$", NULL))
        die("%s", USAGE);
    if (strcmp(argv[1], "next") == 0) {
        show_next_lab(argv[2], argv[3]);
        return EXIT_SUCCESS;
    }
    Choices choices = read_choices(argv[2]);
    if (strcmp(argv[1], "status") == 0) {
        show_status(&choices, argv[3], load_verdicts(argv + 4));
        return EXIT_SUCCESS;
    }
    if (strcmp(argv[1], "lab") == 0)
        return show_lab(&choices, load_verdicts(argv + 3));
    if (strcmp(argv[1], "score") == 0) {
        print_scores(&choices, load_verdicts(argv + 3));
        return EXIT_SUCCESS;
    }
    json_t *verdicts = load_verdicts(argv + 4);
    bool passed = show_check(&choices, verdicts);
    write_reports(&choices, verdicts, argv[3]);
    return !passed;
}
