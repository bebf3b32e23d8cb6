#include "outcome.h"

#include <string.h>

static json_t *smaller(json_t *a, json_t *b) {
    return !a || real_field(b, "size") < real_field(a, "size") ? b : a;
}

static bool is_simpler(const json_t *a, const json_t *b) {
    Share first = share_of_test(text_field(a, "test")),
          second = share_of_test(text_field(b, "test"));
    return first != second ? first < second : real_field(a, "size") < real_field(b, "size");
}

static bool is_same_finding(const json_t *a, const json_t *b) {
    return field_is(a, "kind", text_field(b, "kind")) &&
           field_is(a, "file", text_field(b, "file")) &&
           number_field(a, "line") == number_field(b, "line");
}

static void add_finding(json_t *findings, json_t *finding) {
    size_t place = 0;
    for (;
         place < json_array_size(findings) && !is_simpler(finding, json_array_get(findings, place));
         place++)
        if (is_same_finding(json_array_get(findings, place), finding))
            return;
    for (size_t later = json_array_size(findings); later-- > place;)
        if (is_same_finding(json_array_get(findings, later), finding))
            json_array_remove(findings, later);
    json_array_insert(findings, place, finding);
}

/* Returns whether it is a wrong result. */
static bool add_failure(Outcome *outcome, json_t *failure) {
    Cost cost = (Cost)number_field(failure, "cost");
    if (strstr(text_field(failure, "details"), LIKELY_CAUSE))
        outcome->telling = smaller(outcome->telling, failure);
    outcome->failures[cost] = smaller(outcome->failures[cost], failure);
    return cost == COST_RESULT;
}

static void add_timing(Outcome *outcome, json_t *timed) {
    outcome->estimated_us += real_field(timed, "us");
    if (real_field(timed, "us") >= real_field(outcome->slowest, "us"))
        outcome->slowest = timed;
    if (json_object_get(timed, "fault"))
        outcome->cut_short = timed;
    if (json_is_true(json_object_get(timed, "moves_little")))
        outcome->moving_little = timed;
}

/* `context` is the record of the call that was being checked, or else of the test's start. */
static json_t *failed_assertion(const json_t *assertion, const json_t *context) {
    json_t *failure =
        json_pack("{s:o, s:o, s:i, s:f}", "call",
                  json_sprintf("The test %s", text_field(context, "test")), "what",
                  json_sprintf("%s (%s:%d)", text_field(assertion, "what"),
                               text_field(assertion, "file"), number_field(assertion, "line")),
                  "cost", COST_RESULT, "size", 1e18);
    json_object_update(failure, (json_t *)context);
    return failure;
}

Outcome outcome_of(const json_t *records) {
    Outcome outcome = {.findings = json_array()};
    const json_t *test = NULL, *context = NULL;
    bool is_wrong = false;
    size_t index = 0;
    json_t *record = NULL;
    json_array_foreach (records, index, record) {
        const char *event = text_field(record, "event");
        if (strcmp(event, "began") == 0) {
            context = test = record;
            is_wrong = false;
            if (!outcome.first_case || is_simpler(record, outcome.first_case))
                outcome.first_case = record;
        } else if (strcmp(event, "finding") == 0 && field_is(record, "kind", "unsupported")) {
            outcome.unsupported = record;
        } else if (strcmp(event, "finding") == 0) {
            add_finding(outcome.findings, record);
        } else if (strcmp(event, "failure") == 0) {
            is_wrong |= add_failure(&outcome, record);
        } else if (strcmp(event, "checking") == 0 || strcmp(event, "closed") == 0) {
            context = strcmp(event, "checking") == 0 ? record : test;
        } else if (strcmp(event, "assertion") == 0) {
            is_wrong |= add_failure(&outcome, failed_assertion(record, context));
        } else if (strcmp(event, "advice") == 0) {
            outcome.advice = smaller(outcome.advice, record);
        } else if (strcmp(event, "printed") == 0) {
            outcome.printed = smaller(outcome.printed, record);
        } else if (strcmp(event, "picture") == 0) {
            outcome.picture = record;
        } else if (strcmp(event, "timed") == 0) {
            add_timing(&outcome, record);
        } else if (strcmp(event, "marker") == 0) {
            outcome.marker = record;
        } else if (strcmp(event, "hopeless") == 0) {
            is_wrong = true;
        } else if (strcmp(event, "ended") == 0 &&
                   (is_wrong || !json_is_true(json_object_get(record, "skipped")))) {
            Share share = share_of_test(text_field(record, "test"));
            outcome.tests[share]++;
            outcome.right[share] += !is_wrong;
        }
    }
    return outcome;
}

static bool are_all_right(const Outcome *outcome, Share share) {
    return outcome->right[share] == outcome->tests[share];
}

bool has_right_results(const Outcome *outcome) {
    return are_all_right(outcome, SHARE_PLAIN) && are_all_right(outcome, SHARE_AWKWARD);
}

static bool keeps_rules(const Outcome *outcome) {
    return has_right_results(outcome) && !outcome->failures[COST_RULE] &&
           are_all_right(outcome, SHARE_RULES);
}

/* Wrong results can hide a finding or a missed rule, so those shares wait until there are none. */
double part_earned(const Outcome *outcome, Share share) {
    if (outcome->failures[COST_ALL])
        return 0;
    if (share == SHARE_CLEAN)
        return has_right_results(outcome) && !outcome->failures[COST_CLEAN] &&
               json_array_size(outcome->findings) == 0;
    if (share == SHARE_RULES)
        return keeps_rules(outcome) ? 1 - outcome->shortfall : 0;
    return outcome->tests[share] ? (double)outcome->right[share] / outcome->tests[share]
                                 : has_right_results(outcome);
}

bool is_faultless(const Outcome *outcome) {
    return part_earned(outcome, SHARE_CLEAN) == 1 && keeps_rules(outcome);
}
