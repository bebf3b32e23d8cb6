#include "judge.h"

#include "base/colour.h"

#include <string.h>

bool has_state(const json_t *verdict, const char *state) {
    return field_is(verdict, "state", state);
}

bool has_passed(const json_t *verdict) {
    return has_state(verdict, STATE_PASSED) && !field_is(verdict, "gpu", "failed");
}

void add_to_leaderboard(json_t *results, const char *task, const char *state, double speed) {
    if (!json_object_get(results, "leaderboard"))
        json_object_set_new(results, "leaderboard", json_array());
    bool counts = state && strcmp(state, STATE_PASSED) == 0;
    json_array_append_new(json_object_get(results, "leaderboard"),
                          json_pack("{s:o, s:o}", "name",
                                    json_sprintf("%s: estimated speed, %% of the solution's", task),
                                    "value", json_points(counts ? speed : 0)));
}

double sum_of(const json_t *verdicts, const char *key) {
    double sum = 0;
    for (size_t i = 0; i < json_array_size(verdicts); i++)
        sum += real_field(json_array_get(verdicts, i), key);
    return sum;
}

char *describe_run(const Choices *choices) {
    char *back_end =
        choices->gpu ? must_format("simulator and GPU (%s)", choices->gpu) : "simulator";
    return must_format("Back end: %s. Folder: %s. Seed: %s.%s%s", back_end,
                       printable(choices->source), choices->seed,
                       *choices->nvcc_flags ? " NVCCFLAGS: " : "", printable(choices->nvcc_flags));
}

static bool same_lab(const json_t *a, const json_t *b) {
    return strcmp(text_field(a, "lab"), text_field(b, "lab")) == 0;
}

static bool includes(const json_t *verdict, const json_t *other) {
    const json_t *names = json_object_get(verdict, "includes");
    for (size_t i = 0; i < json_array_size(names); i++)
        if (json_equal(json_array_get(names, i), json_object_get(other, "task")))
            return same_lab(verdict, other);
    return false;
}

void note_hold_ups(json_t *verdicts) {
    size_t index = 0;
    json_t *verdict = NULL;
    json_array_foreach (verdicts, index, verdict) {
        for (size_t i = 0; i < index && !has_passed(verdict); i++) {
            const json_t *earlier = json_array_get(verdicts, i);
            if (has_passed(earlier) || has_state(verdict, STATE_NOT_STARTED) ||
                !includes(verdict, earlier))
                continue;
            json_object_set_new(
                verdict, "feedback",
                json_sprintf("This task includes your %s, which has not passed and may be "
                             "what holds it up: mend that first.\n%s",
                             text_field(earlier, "task"), text_field(verdict, "feedback")));
        }
    }
}

static Colour colour_of(const json_t *verdict) {
    return has_passed(verdict)                     ? GREEN
           : has_state(verdict, STATE_NOT_STARTED) ? FAINT
           : has_state(verdict, STATE_NEEDS_GPU)   ? YELLOW
                                                   : RED;
}

static void print_row(const json_t *verdict) {
    enum { HEADLINE_BYTES = 90 };
    const char *headline = text_field(verdict, "headline");
    int shown = (int)strnlen(headline, HEADLINE_BYTES);
    while (headline[shown] && shown > 0 && headline[shown] != ' ')
        shown--;
    printf("  %-15s ", text_field(verdict, "task"));
    print_in(stdout, colour_of(verdict), "%-16s", text_field(verdict, "state"));
    printf(" %3g / %g%s%.*s%s\n", real_field(verdict, "score"), real_field(verdict, "points"),
           *headline ? "  " : "", shown, headline, headline[shown] ? " ..." : "");
}

static void print_challenges(const json_t *verdict) {
    const json_t *stems = json_object_get(verdict, "challenges");
    if (json_is_true(json_object_get(verdict, "challenge"))) {
        puts("  (a challenge: its points are apart from the lab's 100)");
        return;
    }
    for (size_t i = 0; i < json_array_size(stems); i++)
        printf("%s TASK=%s%s", i ? "," : "  (challenges, graded when named:",
               json_string_value(json_array_get(stems, i)),
               i + 1 == json_array_size(stems) ? ")\n" : "");
}

void print_scores(const Choices *choices, const json_t *verdicts) {
    puts(describe_run(choices));
    size_t index = 0;
    json_t *verdict = NULL;
    json_array_foreach (verdicts, index, verdict) {
        if (index == 0 || !same_lab(verdict, json_array_get(verdicts, index - 1)))
            print_in(stdout, BOLD, "\n%s  %s\n", text_field(verdict, "lab"),
                     text_field(verdict, "title"));
        print_row(verdict);
        if (!same_lab(verdict, json_array_get(verdicts, index + 1)))
            print_challenges(verdict);
    }
    printf("\nScore: %g / %g\n", sum_of(verdicts, "score"), sum_of(verdicts, "points"));
    json_array_foreach (verdicts, index, verdict)
        if (*text_field(verdict, "flag"))
            printf("For the instructor: %s: %s.\n", text_field(verdict, "file"),
                   text_field(verdict, "flag"));
}

static void print_feedback(const json_t *verdict, const char *heading) {
    print_in(stdout, BOLD, "\n--- %s: %s ---\n", heading, text_field(verdict, "file"));
    print_report(stdout, text_field(verdict, "feedback"));
}

int show_lab(const Choices *choices, const json_t *verdicts) {
    print_scores(choices, verdicts);
    const json_t *to_mend = NULL;
    const json_t *to_start = NULL;
    const json_t *drawn = NULL; /* the last that has passed */
    for (size_t i = json_array_size(verdicts); i-- > 0;) {
        const json_t *verdict = json_array_get(verdicts, i);
        if (!drawn && *text_field(verdict, "picture"))
            drawn = verdict;
        if (has_state(verdict, STATE_NOT_STARTED))
            to_start = verdict;
        else if (!has_passed(verdict))
            to_mend = verdict;
        else if (*text_field(verdict, "feedback"))
            print_feedback(verdict, "Passed");
    }
    if (drawn && !to_mend)
        printf("\n--- Passed: %s ---\n%s", text_field(drawn, "file"), text_field(drawn, "picture"));
    if (to_mend || to_start) {
        print_feedback(to_mend ? to_mend : to_start, to_mend ? "First to mend" : "Next task");
        return to_mend ? LAB_WRONG : LAB_UNFINISHED;
    }
    print_in(stdout, GREEN, "\nNothing is left to mend here.\n");
    return LAB_PASSED;
}

bool show_check(const Choices *choices, const json_t *verdicts) {
    bool passed = true;
    size_t index = 0;
    json_t *verdict = NULL;
    json_array_foreach (verdicts, index, verdict) {
        passed &= has_passed(verdict);
        if (!has_passed(verdict) && !has_state(verdict, STATE_NOT_STARTED))
            print_feedback(verdict, text_field(verdict, "state"));
    }
    if (!passed)
        putchar('\n');
    print_scores(choices, verdicts);
    return passed;
}
