#include "verdict.h"

#include "builds.h"
#include "feedback.h"
#include "run.h"
#include "speed.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const TaskEntry *task;
    json_t *verdict;
    FILE *feedback;
} Judgement;

static void set_text(const Judgement *judgement, const char *key, const char *text) {
    json_object_set_new(judgement->verdict, key, json_text(text));
}

static void decide(const Judgement *judgement, const char *state, double score,
                   const char *headline) {
    set_text(judgement, "state", state);
    set_text(judgement, "headline", must_format("%.*s", (int)strcspn(headline, "\n"), headline));
    json_object_set_new(judgement->verdict, "score", json_points(score));
}

static void choose_debug_case(const Judgement *judgement, const json_t *record) {
    json_object_set_new(judgement->verdict, "debug",
                        json_pack("{s:s, s:i, s:i, s:i}", "test", text_field(record, "test"),
                                  "case", number_field(record, "case"), "pass",
                                  number_field(record, "pass"), "failing_call",
                                  number_field(record, "failing_call")));
}

/* Rounded down to a tenth of a point. */
static double score_of(const LabTask *task, const Outcome *outcome) {
    double per_cent = 0;
    for (Share share = 0; share < SHARE_COUNT; share++)
        per_cent += task->shares[share] * part_earned(outcome, share);
    return floor(task->points * per_cent / 10 + 1e-6) / 10;
}

static void judge_wrong(const Judgement *judgement, const Outcome *outcome) {
    const LabTask *listed = &judgement->task->listed;
    size_t index = 0;
    json_t *finding = NULL;
    json_array_foreach (outcome->findings, index, finding)
        json_array_append_new(json_object_get(judgement->verdict, "findings"),
                              json_pack("{s:s, s:s, s:i, s:s}", "kind", text_field(finding, "kind"),
                                        "file", text_field(finding, "file"), "line",
                                        number_field(finding, "line"), "summary",
                                        text_field(finding, "summary")));
    const json_t *lead = explain_outcome(judgement->feedback, outcome);
    if (!outcome->failures[COST_ALL])
        print_shares(judgement->feedback, listed, outcome);
    bool is_only_slow = field_is(lead, "event", "timed"); /* no debugger helps with that */
    if (!is_only_slow) {
        print_trace_command(judgement->feedback, judgement->task);
        print_repeat_command(judgement->feedback, judgement->task);
    }
    choose_debug_case(judgement, is_only_slow ? outcome->first_case : lead);
    decide(judgement, STATE_WRONG, score_of(listed, outcome), headline_of(lead, listed));
}

static void judge_not_started(const Judgement *judgement, const json_t *marker) {
    const char *file = text_field(marker, "file"), *name = last_component(file);
    if (strcmp(name, judgement->task->listed.name) == 0) {
        fputs(first_todo(judgement->task, number_field(marker, "line")), judgement->feedback);
        decide(judgement, STATE_NOT_STARTED, 0, "");
        return;
    }
    fprintf(judgement->feedback,
            "%s:%d: this task uses %s, which is not started; finish that first\n", file,
            number_field(marker, "line"), name);
    decide(judgement, STATE_NOT_STARTED, 0, must_format("held up by %s", name));
}

static void judge_by(const Judgement *judgement, const Outcome *outcome) {
    if (outcome->marker) {
        judge_not_started(judgement, outcome->marker);
    } else if (outcome->unsupported && !outcome->failures[COST_ALL] &&
               json_array_size(outcome->findings) == 0) {
        fputs(text_field(outcome->unsupported, "report"), judgement->feedback);
        decide(judgement, STATE_NEEDS_GPU, 0, text_field(outcome->unsupported, "summary"));
        set_text(judgement, "flag", "the simulator cannot run it, so it has no points yet");
        choose_debug_case(judgement, outcome->unsupported);
    } else if (!is_faultless(outcome)) {
        judge_wrong(judgement, outcome);
    } else {
        print_output(judgement->feedback, outcome->printed);
        if (outcome->picture)
            set_text(judgement, "picture", text_field(outcome->picture, "picture"));
        decide(judgement, STATE_PASSED,
               outcome->shortfall > 0 ? score_of(&judgement->task->listed, outcome)
                                      : judgement->task->listed.points,
               "");
        choose_debug_case(judgement, outcome->first_case);
    }
}

/* A GPU changes no core task's points, which must be the same on every machine. */
static void judge_on_gpu(const Judgement *judgement) {
    const TaskEntry *task = judgement->task;
    FILE *out = judgement->feedback;
    const char *fault = build_fault(task, "gpu");
    Outcome outcome = outcome_of(fault ? NULL : run_suite(task, "gpu"));
    bool passed = !fault && is_faultless(&outcome),
         needs_gpu = has_state(judgement->verdict, STATE_NEEDS_GPU);
    set_text(judgement, "gpu", passed ? "passed" : "failed");
    if (task->listed.is_challenge && !fault && needs_gpu) {
        fseek(out, 0, SEEK_SET);
        json_object_del(judgement->verdict, "flag");
        fputs("The simulator cannot run this challenge, so its results on the GPU decide.\n", out);
        judge_by(judgement, &outcome);
    } else if (passed && needs_gpu) {
        fputs("Its results on this GPU are right; the instructor decides its points.\n", out);
    } else if (!passed && !has_state(judgement->verdict, STATE_WRONG)) {
        fprintf(out, "It fails on the GPU (%s):\n%s", task->choices.gpu, fault ? fault : "");
        if (!fault)
            choose_debug_case(judgement, explain_outcome(out, &outcome));
        print_repeat_command(out, task);
        set_text(judgement, "headline", "it fails on the GPU");
        set_text(judgement, "flag", "it fails on the GPU");
    }
}

static bool lies_in_solutions(const char *path) {
    char *solutions = realpath("solutions", NULL), *real = realpath(path, NULL);
    bool lies_there = solutions && real && starts_with(path_in(real, ""), path_in(solutions, ""));
    free(solutions);
    free(real);
    return lies_there;
}

/* Lists the sibling tasks that the file includes, and says whether it includes a solution. */
static bool check_includes(const Judgement *judgement) {
    const TaskEntry *task = judgement->task;
    Strings paths = included_files(task);
    bool may_copy = lies_in_solutions(task->choices.source);
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i], *name = last_component(path);
        if (!may_copy && lies_in_solutions(path))
            return true;
        if (starts_with(path, task->choices.work) && strstr(path, "/text/") &&
            strcmp(name, task->listed.name) != 0)
            json_array_append_new(json_object_get(judgement->verdict, "includes"), json_text(name));
    }
    return false;
}

static void judge(const Judgement *judgement) {
    const TaskEntry *task = judgement->task;
    FILE *out = judgement->feedback;
    if (!read_bytes(task->path).data) {
        fprintf(out, "%s: there is no such file; its skeleton is tests/%s/skeleton/%s\n",
                task->path, task->lab_name, task->listed.name);
        decide(judgement, STATE_NOT_STARTED, 0, "the file is missing");
        return;
    }
    if (check_includes(judgement)) {
        fprintf(out, "%s: error: it includes the reference solution\n", task->path);
        decide(judgement, STATE_WRONG, 0, "it includes the reference solution");
        set_text(judgement, "flag", "it includes the reference solution");
        return;
    }
    const char *fault = build_fault(task, "sim");
    if (fault && task->listed.is_challenge && task->choices.gpu && !build_fault(task, "gpu")) {
        decide(judgement, STATE_NEEDS_GPU, 0,
               ""); /* it is for a later generation than the simulator's */
        judge_on_gpu(judgement);
        return;
    }
    if (fault) {
        const char *error = strstr(fault, "error: ");
        fputs(fault, out);
        decide(judgement, STATE_NO_COMPILE, 0, error ? error + strlen("error: ") : "");
        return;
    }
    Outcome outcome = outcome_of(run_suite(task, "sim"));
    apply_speed_terms(&task->listed, &outcome);
    judge_by(judgement, &outcome);
    if (has_state(judgement->verdict, STATE_NOT_STARTED))
        return;
    report_speed(judgement->verdict, out, task, &outcome);
    if (task->choices.gpu)
        judge_on_gpu(judgement);
    const char *warnings = compiler_messages(task, "sim");
    if (warnings[0])
        fprintf(out, "The compiler warns, which costs no points:\n%s", warnings);
}

json_t *judge_task(const TaskEntry *task) {
    json_t *challenges = json_array();
    for (size_t i = 0; i < task->lab.task_count; i++)
        if (task->lab.tasks[i].is_challenge)
            json_array_append_new(challenges, json_string(task->lab.tasks[i].stem));
    Bytes feedback = {0};
    Judgement judgement = {
        task,
        json_pack("{s:s, s:o, s:s, s:o, s:o, s:b, s:o, s:[], s:[]}", "lab", task->lab_name, "title",
                  json_text(task->lab.title), "task", task->listed.name, "file",
                  json_text(task->path), "points", json_points(task->listed.points), "challenge",
                  task->listed.is_challenge, "challenges", challenges, "findings", "includes"),
        open_memstream(&feedback.data, &feedback.size)};
    judge(&judgement);
    fclose(judgement.feedback);
    feedback.data[feedback.size] = '\0'; /* it may have been begun again */
    set_text(&judgement, "feedback", feedback.data);
    return judgement.verdict;
}
