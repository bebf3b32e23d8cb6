/* The course's policy, applied: who was how late, and what that costs. */
#include "records.h"
#include "spelling.h"
#include "table.h"
#include "times.h"

#include "base/process.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_spelt(const char *text, const char *wanted) {
    char *spelling = composed(text);
    bool same = strcmp(spelling, wanted) == 0;
    free(spelling);
    return same;
}

static bool names_person(const Rule *rule, const Record *record) {
    return is_spelt(record->name, rule->student) || is_spelt(record->person, rule->student) ||
           strcmp(record->who, rule->student) == 0;
}

/* Gives the record's timing what the rule says. */
static void apply_rule(const Rule *rule, Timing *timing, time_t due) {
    if (rule->kind == RULE_EXCUSED)
        timing->is_excused = true;
    else if (rule->kind == RULE_SUBMITTED)
        timing->submitted = rule->time;
    else if (!due)
        die("%s: an extension needs the lab's due date", rule->place);
    else
        timing->extension = rule->time ? rule->time : due + (time_t)rule->number * DAY;
}

/* Moodle counts from its own extension, or else from its due date, which is taken to be ours. */
static void date_overdue_work(LabRecords *lab, time_t due) {
    for (Record *record = lab->records; due && record < lab->records + lab->count; record++) {
        Timing *timing = &record->timing;
        if (timing->overdue && !timing->submitted)
            timing->submitted = (timing->extension ? timing->extension : due) + timing->overdue;
    }
}

static void apply_rules(const Policy *policy, LabRecords *lab, time_t due, Strings *problems) {
    for (const Rule *rule = policy->rules; rule < policy->rules + policy->rule_count; rule++) {
        bool is_for_all = strcmp(rule->lab, "all") == 0;
        if (!rule->student || !is_about(rule, lab->key) ||
            (is_for_all && rule->kind == RULE_EXTENSION && !due))
            continue;
        Strings people = {0};
        bool is_applied = false;
        for (Record *record = lab->records; record < lab->records + lab->count; record++) {
            if (names_person(rule, record))
                add_string(&people, record->name);
            else if (!is_spelt(record->group, rule->student))
                continue;
            apply_rule(rule, &record->timing, due);
            is_applied = true;
        }
        if (people.count > 1)
            die("%s: '%s' may be %s; write one of those", rule->place, printable(rule->student),
                join(people, " or "));
        if (!is_applied && problems)
            ADD_NOTE(problems, "%s: not applied: lab %s has no student '%s'", rule->place, lab->key,
                     rule->student);
    }
}

static Standing standing_of(const Policy *policy, const LabRecords *lab, const Record *record,
                            time_t due, int slip_days_left) {
    const Timing *timing = &record->timing;
    Standing standing = {.is_late = timing->is_marked_late, .is_excused = timing->is_excused};
    if (!due || record->is_absent)
        return standing;
    if (timing->submitted) {
        /* The deadline's own minute is in time. */
        time_t over = timing->submitted - (timing->extension ? timing->extension : due) - 59;
        standing.days_late = over > 0 ? (int)((over + DAY - 1) / DAY) : 0;
        standing.is_late = over > 0;
    }
    /* No slip day is spent where it would save nothing. */
    if (!standing.is_late || standing.is_excused || record->is_final || record->earned == 0 ||
        !lateness_costs(policy))
        return standing;
    standing.is_undated = !timing->submitted;
    int days = standing.days_late > slip_days_left ? standing.days_late - slip_days_left : 0;
    bool is_cut_off = policy->cutoff >= 0 && days > policy->cutoff;
    double penalty = round(days * policy->penalty * lab->points) / 100;
    standing.penalty = is_cut_off ? record->earned : fmin(penalty, record->earned);
    if (standing.penalty < record->earned)
        standing.slip_days = standing.days_late - days;
    return standing;
}

static time_t due_date(const Policy *policy, const LabRecords *lab) {
    const Rule *rule = lab_rule(policy, RULE_DUE, lab->key);
    return rule ? rule->time : 0;
}

static int compare_labs(const void *first, const void *second, void *policy) {
    const LabRecords *a = first, *b = second;
    double gap = difftime(due_date(policy, a), due_date(policy, b));
    return gap != 0 ? (gap > 0) - (gap < 0) : strcmp(a->key, b->key);
}

/* Canvas marks all late work. Elsewhere, no times at all must not pass for punctuality. */
static void check_times(const Policy *policy, const LabRecords *lab, Strings *problems) {
    bool has_times = false, has_late_work = false;
    for (const Record *record = lab->records; record < lab->records + lab->count; record++) {
        has_times |= record->timing.submitted || record->platform == CANVAS;
        has_late_work |= record->timing.is_marked_late;
    }
    if (due_date(policy, lab) && !has_times)
        ADD_NOTE(problems,
                 "lab %s has a due date, but nothing says when any of its work came; give ROSTER a "
                 "column 'submitted'",
                 lab->key);
    if (!due_date(policy, lab) && has_late_work)
        ADD_NOTE(problems, "lab %s has no due date in %s, so its late work costs nothing", lab->key,
                 policy->path);
}

void settle_term(const Policy *policy, Term *term, const char *wanted, Strings *problems) {
    qsort_r(term->labs, term->count, sizeof(LabRecords), compare_labs, (void *)policy);
    json_t *spent = json_object(); /* slip days, by who; -1 once that is not known */
    for (LabRecords *lab = term->labs; lab < term->labs + term->count; lab++) {
        Strings *notes = !wanted || strcmp(wanted, lab->key) == 0 ? problems : NULL;
        time_t due = due_date(policy, lab);
        date_overdue_work(lab, due);
        apply_rules(policy, lab, due, notes);
        if (notes && lateness_costs(policy))
            check_times(policy, lab, notes);
        for (Record *record = lab->records; record < lab->records + lab->count; record++) {
            int before = number_field(spent, record->who);
            Standing *standing = &record->standing;
            *standing =
                standing_of(policy, lab, record, due, before < 0 ? 0 : policy->slip_days - before);
            standing->waits_for_earlier = before < 0 && standing->penalty > 0;
            if (before >= 0 && policy->slip_days > before && standing->is_undated)
                json_object_set_new(spent, record->who, json_integer(-1));
            else if (standing->slip_days > 0)
                json_object_set_new(spent, record->who, json_integer(before + standing->slip_days));
            standing->slip_days_left =
                before < 0 ? 0 : policy->slip_days - before - standing->slip_days;
        }
    }
    json_decref(spent);
}

/* Slip days go to the labs in the order of their due dates, so the earlier ones must be at hand. */
static void check_earlier_labs(Class *class, const Term *term, time_t due) {
    const Policy *policy = &class->settings->policy;
    for (const Rule *rule = policy->rules; rule < policy->rules + policy->rule_count; rule++) {
        bool is_found = rule->kind != RULE_DUE || rule->time >= due;
        for (size_t i = 0; i < term->count; i++)
            is_found |= is_about(rule, term->labs[i].key);
        if (!is_found)
            ADD_NOTE(&class->problems,
                     "lab %s was due earlier, but its grades do not lie beside TO; no slip day is "
                     "counted as spent on it",
                     rule->lab);
    }
}

void apply_policy(Class *class) {
    const Settings *settings = class->settings;
    LabRecords own = records_of(class);
    Term term = {0};
    time_t due = due_date(&settings->policy, &own);
    if (settings->policy.slip_days > 0 && due) {
        add_labs(&term, path_in(settings->to, ".."), own.key);
        check_earlier_labs(class, &term, due);
    }
    *APPEND(term.labs, term.count) = own;
    settle_term(&settings->policy, &term, own.key, &class->problems);
    for (size_t i = 0; i < class->count; i++)
        class->students[i].standing = own.records[i].standing;
    for (size_t i = 0; i < term.count; i++)
        free(term.labs[i].records);
    free(term.labs);
}
