/* From a grader's records to a task's state, score and feedback. */
#include "judge.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* The share of a task's points for each part, in tenths. */
static const int TENTHS[] = {[PART_PLAIN] = 4, [PART_AWKWARD] = 3, [PART_CLEAN] = 3};

/* What one run of a grader came to. */
typedef struct {
    bool finished[PASS_COUNT];
    bool failed[PART_COUNT];
    json_t *failures[PART_COUNT]; /* the smallest of each */
    json_t *telling;              /* the smallest failure that has a likely cause */
    json_t *findings;             /* distinct, and without `unsupported` */
    json_t *marker, *unsupported;
    char *noise;
} Run;

static void add_finding(Run *run, json_t *finding) {
    if (strcmp(text_field(finding, "kind"), "unsupported") == 0) {
        run->unsupported = finding;
        return;
    }
    size_t index = 0;
    json_t *known = NULL;
    json_array_foreach (run->findings, index, known)
        if (strcmp(text_field(known, "kind"), text_field(finding, "kind")) == 0 &&
            strcmp(text_field(known, "file"), text_field(finding, "file")) == 0 &&
            number_field(known, "line") == number_field(finding, "line"))
            return;
    json_array_append(run->findings, finding);
}

static json_t *smaller(json_t *a, json_t *b) {
    return !a || (b && number_field(b, "size") < number_field(a, "size")) ? b : a;
}

static Run run_on(const Choices *choices, const TaskEntry *task, const char *back_end) {
    Run run = {.findings = json_array()};
    json_t *records = run_grader(choices, task, back_end, &run.noise);
    size_t index = 0;
    json_t *record = NULL;
    json_array_foreach (records, index, record) {
        if (strstr(text_field(record, "details"), LIKELY_CAUSE))
            run.telling = smaller(run.telling, record);
        const char *event = text_field(record, "event");
        unsigned part = (unsigned)number_field(record, "part") % PART_COUNT;
        if (strcmp(event, "finding") == 0)
            add_finding(&run, record);
        else if (strcmp(event, "failure") == 0)
            run.failures[part] = smaller(run.failures[part], record);
        else if (strcmp(event, "marker") == 0)
            run.marker = record;
        else
            run.finished[(unsigned)number_field(record, "pass") % PASS_COUNT] = true;
    }
    /* Only a pass that is seen to reach its end earns anything. */
    run.failed[PART_PLAIN] = run.failures[PART_PLAIN] || !run.finished[PASS_PLAIN];
    run.failed[PART_AWKWARD] = run.failures[PART_AWKWARD] || !run.finished[PASS_AWKWARD];
    run.failed[PART_CLEAN] = run.failures[PART_CLEAN] || json_array_size(run.findings) > 0 ||
                             !run.finished[PASS_UNOPTIMISED] || !run.finished[PASS_MEANS] ||
                             !run.finished[PASS_ERRORS];
    run.failed[PART_RULES] = run.failures[PART_RULES] != NULL;
    return run;
}

/* The failure to show: a broken rule, or else the smallest case with a wrong result. */
static json_t *main_failure(const Run *run) {
    if (run->failures[PART_RULES])
        return run->failures[PART_RULES];
    return smaller(run->failures[PART_PLAIN], run->failures[PART_AWKWARD]);
}

/* Code that gets nothing right earns nothing for being clean. */
static int tenths_earned(const Run *run) {
    if (run->failed[PART_RULES] || (run->failed[PART_PLAIN] && run->failed[PART_AWKWARD]))
        return 0;
    int tenths = 0;
    for (Part part = 0; part < PART_RULES; part++)
        tenths += run->failed[part] ? 0 : TENTHS[part];
    return tenths;
}

typedef struct {
    const Choices *choices;
    const TaskEntry *task;
    json_t *verdict;
    FILE *feedback;
} Judgement;

static void set_text(const Judgement *judgement, const char *key, const char *text) {
    json_object_set_new(judgement->verdict, key, json_text(text));
}

static void decide(const Judgement *judgement, const char *state, int tenths,
                   const char *headline) {
    set_text(judgement, "state", state);
    set_text(judgement, "headline", must_format("%.*s", (int)strcspn(headline, "\n"), headline));
    json_object_set_new(judgement->verdict, "score",
                        json_integer(judgement->task->points * tenths / 10));
}

static void choose_debug_case(const Judgement *judgement, const json_t *record) {
    static const char *const KEYS[] = {"pass", "case", "failing_call"};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++)
        json_object_set_new(judgement->verdict, KEYS[i],
                            json_integer(number_field(record, KEYS[i])));
}

static void explain_silence(FILE *out, const Run *run) {
    fputs("The program ended before the grader had finished; does code outside the task's function "
          "exit, crash or hang?\n",
          out);
    print_indented(out, run->noise, 4);
}

static void judge_wrong(const Judgement *judgement, const Run *run) {
    FILE *out = judgement->feedback;
    json_t *failure = main_failure(run);
    json_t *first_finding = json_array_get(run->findings, 0);
    json_t *findings = json_object_get(judgement->verdict, "findings");
    size_t index = 0;
    json_t *finding = NULL;
    json_array_foreach (run->findings, index, finding) {
        fprintf(out, "%s  seen in %s\n\n", text_field(finding, "report"),
                text_field(finding, "call"));
        json_array_append_new(
            findings, json_pack("{s:s, s:s, s:i, s:s}", "kind", text_field(finding, "kind"), "file",
                                text_field(finding, "file"), "line", number_field(finding, "line"),
                                "summary", text_field(finding, "summary")));
    }
    if (failure)
        print_failure(out, failure);
    if (run->telling && run->telling != failure && !first_finding && !run->failed[PART_RULES])
        fprintf(out, "A larger case, %s, tells more.\n  %s\n", text_field(run->telling, "call"),
                strstr(text_field(run->telling, "details"), LIKELY_CAUSE));
    if (run->failures[PART_CLEAN])
        print_failure(out, run->failures[PART_CLEAN]);
    failure = failure ? failure : run->failures[PART_CLEAN];
    if (!failure && !first_finding)
        explain_silence(out, run);
    if (first_finding && !run->failed[PART_PLAIN] && !run->failed[PART_AWKWARD] &&
        !main_failure(run) && strcmp(text_field(first_finding, "kind"), "leak") != 0)
        fputs("The results came out right, and may on a GPU too, but nothing promises that.\n",
              out);
    print_repeat_command(out, judgement->choices, judgement->task);

    bool leads_with_finding = first_finding && !run->failed[PART_RULES];
    choose_debug_case(judgement, leads_with_finding ? first_finding : failure);
    decide(judgement, STATE_WRONG, tenths_earned(run),
           leads_with_finding ? must_format("line %d: %s [%s]", number_field(first_finding, "line"),
                                            text_field(first_finding, "summary"),
                                            text_field(first_finding, "kind"))
           : failure          ? text_field(failure, "what")
                              : "it stopped the grader");
}

static void judge_not_started(const Judgement *judgement, const json_t *marker) {
    const TaskEntry *task = judgement->task;
    const char *file = text_field(marker, "file");
    const char *name = strrchr(file, '/') ? strrchr(file, '/') + 1 : file;
    if (strcmp(name, task->name) == 0) {
        fputs(first_todo(task, number_field(marker, "line")), judgement->feedback);
        decide(judgement, STATE_NOT_STARTED, 0, "");
        return;
    }
    fprintf(judgement->feedback,
            "%s:%d: this task uses %s, which is not started; finish that first\n", file,
            number_field(marker, "line"), name);
    decide(judgement, STATE_NOT_STARTED, 0, must_format("held up by %s", name));
}

static void judge_on_simulator(const Judgement *judgement) {
    Run run = run_on(judgement->choices, judgement->task, "sim");
    if (run.marker) {
        judge_not_started(judgement, run.marker);
    } else if (run.unsupported && !run.failed[PART_RULES] && json_array_size(run.findings) == 0) {
        fputs(text_field(run.unsupported, "report"), judgement->feedback);
        decide(judgement, STATE_NEEDS_GPU, 0, text_field(run.unsupported, "summary"));
        set_text(judgement, "flag", "the simulator cannot run it, so it has no points yet");
        choose_debug_case(judgement, run.unsupported);
    } else if (tenths_earned(&run) < 10) {
        judge_wrong(judgement, &run);
    } else {
        decide(judgement, STATE_PASSED, 10, "");
        choose_debug_case(judgement, NULL);
    }
}

/* With no findings to go by, right results stand for the clean part too. */
static void judge_by_gpu_alone(const Judgement *judgement, Run *run) {
    fseek(judgement->feedback, 0, SEEK_SET);
    json_object_del(judgement->verdict, "flag");
    run->failed[PART_CLEAN] = run->failed[PART_PLAIN] || run->failed[PART_AWKWARD];
    fputs("The simulator cannot run this challenge, so its results on the GPU decide.\n",
          judgement->feedback);
    if (run->marker)
        judge_not_started(judgement, run->marker);
    else if (tenths_earned(run) < 10)
        judge_wrong(judgement, run);
    else
        decide(judgement, STATE_PASSED, 10, "");
}

/* A GPU changes no core task's points, which must be the same on every machine. */
static void judge_on_gpu(const Judgement *judgement) {
    const TaskEntry *task = judgement->task;
    FILE *out = judgement->feedback;
    const char *fault = compile_fault(task, "gpu");
    fault = fault ? fault : link_fault(task, "gpu");
    Run run = fault ? (Run){0} : run_on(judgement->choices, task, "gpu");
    bool passed =
        !fault && !run.failed[PART_PLAIN] && !run.failed[PART_AWKWARD] && !run.failed[PART_RULES];
    set_text(judgement, "gpu", passed ? "passed" : "failed");
    if (has_state(judgement->verdict, STATE_WRONG))
        return;
    if (task->is_challenge && !fault && has_state(judgement->verdict, STATE_NEEDS_GPU)) {
        judge_by_gpu_alone(judgement, &run);
        return;
    }
    if (passed) {
        if (has_state(judgement->verdict, STATE_NEEDS_GPU))
            fputs("Its results on this GPU are right; the instructor decides its points.\n", out);
        return;
    }
    fprintf(out, "It fails on the GPU (%s):\n", judgement->choices->gpu);
    if (fault)
        fputs(fault, out);
    else if (main_failure(&run))
        print_failure(out, main_failure(&run));
    else
        explain_silence(out, &run);
    print_repeat_command(out, judgement->choices, task);
    choose_debug_case(judgement, main_failure(&run));
    set_text(judgement, "headline", "it fails on the GPU");
    set_text(judgement, "flag", "it fails on the GPU");
}

/* Lists the sibling tasks that the file includes, and says whether it includes a solution. */
static bool check_includes(const Judgement *judgement) {
    char solutions[PATH_MAX];
    char source[PATH_MAX];
    bool may_copy = !realpath("solutions", solutions) ||
                    !realpath(judgement->choices->source, source) ||
                    strncmp(source, solutions, strlen(solutions)) == 0;
    json_t *paths = included_files(judgement->task);
    size_t index = 0;
    json_t *entry = NULL;
    json_array_foreach (paths, index, entry) {
        const char *path = json_string_value(entry);
        char real[PATH_MAX];
        if (!may_copy && realpath(path, real) && strncmp(real, solutions, strlen(solutions)) == 0 &&
            real[strlen(solutions)] == '/')
            return true;
        if (strncmp(path, judgement->choices->work, strlen(judgement->choices->work)) == 0 &&
            strstr(path, "/text/") && strcmp(basename(path), judgement->task->name) != 0)
            json_array_append_new(json_object_get(judgement->verdict, "includes"),
                                  json_text(basename(path)));
    }
    return false;
}

static void judge(const Judgement *judgement) {
    const TaskEntry *task = judgement->task;
    FILE *out = judgement->feedback;
    if (task->is_missing) {
        fprintf(out, "%s: there is no such file; its skeleton is tests/%s/skeleton/%s\n",
                task->path, task->lab, task->name);
        decide(judgement, STATE_NOT_STARTED, 0, "the file is missing");
        return;
    }
    if (check_includes(judgement)) {
        fprintf(out, "%s: error: it includes the reference solution\n", task->path);
        decide(judgement, STATE_WRONG, 0, "it includes the reference solution");
        set_text(judgement, "flag", "it includes the reference solution");
        return;
    }
    const char *fault = compile_fault(task, "sim");
    fault = fault ? fault : link_fault(task, "sim");
    if (fault && task->is_challenge && judgement->choices->gpu && !compile_fault(task, "gpu") &&
        !link_fault(task, "gpu")) { /* it is written for a later generation than the simulator's */
        decide(judgement, STATE_NEEDS_GPU, 0, "");
        judge_on_gpu(judgement);
        return;
    }
    if (fault) {
        const char *error = strstr(fault, "error: ");
        fputs(fault, out);
        decide(judgement, STATE_NO_COMPILE, 0, error ? error + strlen("error: ") : "");
        return;
    }
    judge_on_simulator(judgement);
    if (has_state(judgement->verdict, STATE_NOT_STARTED))
        return;
    if (judgement->choices->gpu)
        judge_on_gpu(judgement);
    const char *warnings = compiler_messages(task, "sim");
    if (warnings[0])
        fprintf(out, "The compiler warns, which costs no points:\n%s", warnings);
}

json_t *judge_task(const Choices *choices, const TaskEntry *task) {
    char *feedback = NULL;
    size_t length = 0;
    const char *function = task->is_header ? must_format("run_%s", task->stem) : task->functions[0];
    Judgement judgement = {choices, task,
                           json_pack("{s:s, s:o, s:s, s:o, s:i, s:s, s:[], s:[]}", "lab", task->lab,
                                     "title", json_text(task->title), "task", task->name, "file",
                                     json_text(task->path), "points", task->points, "function",
                                     function, "findings", "includes"),
                           open_memstream(&feedback, &length)};
    json_object_set_new(judgement.verdict, "challenge", json_boolean(task->is_challenge));
    json_object_set(judgement.verdict, "challenges", task->challenges);
    judge(&judgement);
    fclose(judgement.feedback);
    feedback[length] = '\0'; /* it may have been begun again */
    set_text(&judgement, "feedback", feedback);
    return judgement.verdict;
}
