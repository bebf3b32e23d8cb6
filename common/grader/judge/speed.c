#include "speed.h"

#include "feedback.h"

#include <math.h>

/* A timed case's results are not checked, so a share above this needs a look at what was done. */
enum { SUSPICIOUS_SHARE = 150 };

static bool was_timed(const Outcome *outcome) {
    return outcome->slowest && has_right_results(outcome) && !outcome->failures[COST_ALL];
}

/* In per cent, or NaN. The first part of a call can show that it is slow, but not that it is fast.
 */
static double speed_share(SpeedTerms terms, const Outcome *outcome) {
    if (!was_timed(outcome) || terms.solution_us <= 0)
        return NAN;
    double share = round(1000 * terms.solution_us / outcome->estimated_us) / 10;
    return outcome->cut_short && share >= terms.floor ? NAN : share;
}

static char *share_text(const Outcome *outcome, double share) {
    return share < 0.1 ? "under 0.1%"
                       : must_format("%s%g%%", outcome->cut_short ? "under " : "", share);
}

static void miss_rule(Outcome *outcome, json_t *timed, json_t *what) {
    if (outcome->failures[COST_RULE])
        return;
    outcome->failures[COST_RULE] = json_copy(timed);
    json_object_update_new(outcome->failures[COST_RULE],
                           json_pack("{s:i, s:o}", "cost", COST_RULE, "what", what));
}

void apply_speed_terms(const LabTask *task, Outcome *outcome) {
    SpeedTerms terms = task->speed;
    double share = speed_share(terms, outcome);
    if (share < terms.floor)
        miss_rule(outcome, outcome->slowest,
                  json_sprintf("too slow: an estimated %s of the solution's speed, and the floor "
                               "is %g%%",
                               share_text(outcome, share), terms.floor));
    else if (share < terms.full)
        outcome->shortfall = (terms.full - share) / (terms.full - terms.floor);
    else if (share > SUSPICIOUS_SHARE && outcome->moving_little)
        miss_rule(outcome, outcome->moving_little,
                  json_string("at the size that is timed, it leaves most of its arrays untouched"));
}

static const char *concern_about(SpeedTerms terms, const Outcome *outcome, double share) {
    if (!terms.is_asked || !is_faultless(outcome))
        return NULL;
    if (!outcome->slowest)
        return "its speed is not judged, since its grader has no case that is .timed";
    if (terms.solution_us <= 0)
        return "its speed is not judged, since the solution's is not known: run 'make retime'";
    if (outcome->cut_short)
        return must_format(
            "its speed is not judged, since a sample of its blocks could not be run: %s",
            text_field(outcome->cut_short, "fault"));
    if (share > SUSPICIOUS_SHARE)
        return "it seems far faster than the solution: see that it does all the work at the size "
               "that is timed, where results are not checked";
    return NULL;
}

void report_speed(json_t *verdict, FILE *feedback, const TaskEntry *task, const Outcome *outcome) {
    SpeedTerms terms = task->listed.speed;
    double share = speed_share(terms, outcome);
    const char *concern = concern_about(terms, outcome, share);
    if (concern)
        json_object_set_new(verdict, "flag", json_text(concern));
    if (was_timed(outcome) && !outcome->cut_short)
        json_object_set_new(verdict, "estimated_us",
                            json_points(round(100 * outcome->estimated_us) / 100));
    if (isnan(share))
        return;
    json_object_set_new(verdict, "speed", json_points(share));
    if (has_state(verdict, STATE_PASSED))
        json_object_set_new(
            verdict, "headline",
            json_sprintf("%s of the solution's speed (estimated)", share_text(outcome, share)));
    fprintf(feedback,
            "Speed: %s of the solution's, and the floor is %g%%.\n"
            "  Estimated on the %s: %.1f µs, against %.1f µs.\n",
            share_text(outcome, share), terms.floor, text_field(outcome->slowest, "card"),
            outcome->estimated_us, terms.solution_us);
    if (terms.full > 0)
        fprintf(feedback, "  Above the floor the points rise, and %g%% earns them all.\n",
                terms.full);
    print_profile_command(feedback, task);
}
