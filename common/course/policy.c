#include "policy.h"
#include "spelling.h"
#include "table.h"
#include "times.h"

#include "base/process.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

#define WORD "([^ ]+)"
#define TIME "([0-9]+-[0-9]+-[0-9]+([ T][0-9]+:[0-9:]+)?)"

static const struct {
    const char *word, *pattern, *example;
} FORMS[] = {
    [RULE_DUE] = {"due", "^" WORD " " TIME "()$", "02 2030-03-01 23:59"},
    [RULE_WEIGHT] = {"weight", "^" WORD " ([0-9.,]+)( ?%)?()$", "02 20"},
    [RULE_EXTENSION] = {"extension", "^" WORD " (" TIME "|[0-9]+ days?) (.+)$",
                        "02 3 days STUDENT, or: extension 02 2030-03-04 23:59 STUDENT"},
    [RULE_SUBMITTED] = {"submitted", "^" WORD " " TIME " (.+)$", "02 2030-03-02 09:30 STUDENT"},
    [RULE_EXCUSED] = {"excused", "^" WORD " ()(.+)$", "02 STUDENT"},
};

char *lab_key(const char *subject) {
    Strings parts;
    if (!matches(subject, "^(lab)?([0-9]{1,3})(-[^ /]*)?([ /]([^ /.]+)(\\.[a-z]+)?)?$", &parts))
        return NULL;
    return must_format("%02ld%s%s", strtol(parts.items[2], NULL, 10), *parts.items[5] ? "/" : "",
                       parts.items[5]);
}

bool is_about(const Rule *rule, const char *lab) {
    return strcmp(rule->lab, lab) == 0 || strcmp(rule->lab, "all") == 0;
}

const Rule *lab_rule(const Policy *policy, RuleKind kind, const char *lab) {
    for (size_t i = 0; i < policy->rule_count; i++)
        if (policy->rules[i].kind == kind && is_about(&policy->rules[i], lab))
            return &policy->rules[i];
    return NULL;
}

bool lateness_costs(const Policy *policy) {
    return policy->penalty > 0 || policy->cutoff >= 0;
}

static const char *read_lab_word(const Rule *rule, const char *word) {
    bool may_be_all = rule->kind == RULE_EXCUSED || (rule->kind == RULE_EXTENSION && !rule->time);
    if (may_be_all && strcmp(word, "all") == 0)
        return word;
    char *key = lab_key(word);
    glob_t found = {0};
    if (!key || glob(must_format("labs/lab%.*s-*/tasks.txt", (int)strcspn(key, "/"), key), 0, NULL,
                     &found) != 0)
        die("%s: there is no lab '%s'", rule->place, printable(word));
    globfree(&found);
    return key;
}

static void read_rule(Policy *policy, RuleKind kind, const char *rest, const char *place) {
    Strings parts;
    Rule rule = {kind, place, .student = NULL};
    bool is_sound = matches(rest, FORMS[kind].pattern, &parts);
    const char *value = is_sound ? parts.items[2] : "";
    if (strchr(value, '-'))
        is_sound = (rule.time = read_time(value)) != 0;
    else if (*value)
        is_sound = parse_score(split(value, " ").items[0], &rule.number);
    if (!is_sound)
        die("%s: write it as: %s %s", place, FORMS[kind].word, FORMS[kind].example);
    rule.lab = read_lab_word(&rule, parts.items[1]);
    const char *student = parts.items[parts.count - 1];
    if (*student)
        rule.student = composed(matches(student, "^\"(.+)\"$", &parts) ? parts.items[1] : student);
    else if (lab_rule(policy, kind, rule.lab))
        die("%s: this is given already, at %s", place, lab_rule(policy, kind, rule.lab)->place);
    *APPEND(policy->rules, policy->rule_count) = rule;
}

static double read_amount(const char *word, const char *rest, const char *place) {
    bool is_penalty = strcmp(word, "penalty") == 0;
    Strings parts;
    double amount = 0;
    if (!matches(rest, is_penalty ? "^([0-9.,]+)( ?%)?( (a|per) day)?$" : "^([0-9]+)( days?)?$",
                 &parts) ||
        !parse_score(parts.items[1], &amount) || (is_penalty && amount > 100))
        die("%s: write it as: %s %s", place, word, is_penalty ? "10% a day" : "3");
    return amount;
}

static void read_line(Policy *policy, Strings words, const char *place, Strings *said) {
    const char *word = words.items[0];
    char *rest = join((Strings){words.items + 1, words.count - 1}, " ");
    for (RuleKind kind = 0; kind < COUNT_OF(FORMS); kind++) {
        if (strcmp(word, FORMS[kind].word) == 0) {
            read_rule(policy, kind, rest, place);
            return;
        }
    }
    if (has_string(*said, word))
        die("%s: %s is given twice", place, word);
    add_string(said, word);
    if (strcmp(word, "penalty") == 0)
        policy->penalty = read_amount(word, rest, place);
    else if (strcmp(word, "slip-days") == 0)
        policy->slip_days = (int)read_amount(word, rest, place);
    else if (strcmp(word, "cutoff") == 0)
        policy->cutoff = (int)read_amount(word, rest, place);
    else
        die("%s: a line starts with due, weight, penalty, cutoff, slip-days, extension, submitted "
            "or excused, or with # for a comment; not with '%s'",
            place, printable(word));
}

Policy read_policy(const char *path) {
    Policy policy = {.cutoff = -1};
    if (!*path && !exists("course.txt"))
        return policy;
    policy.path = *path ? path : "course.txt";
    char *text = read_typed(policy.path).data;
    if (!text)
        die("COURSE names no file: %s", policy.path);
    with_plain_spaces(text);
    Strings said = {0};
    for (int number = 1; *text; number++) {
        int length = (int)strcspn(text, "\r\n");
        Strings words = split(must_format("%.*s", length, text), " \t");
        for (size_t i = 0; i < words.count; i++)
            if (words.items[i][0] == '#' && (i == 0 || !words.items[i][1]))
                words.count = i;
        if (words.count > 0)
            read_line(&policy, words, must_format("%s:%d", policy.path, number), &said);
        text += length;
        text += starts_with(text, "\r\n") ? 2 : *text != '\0';
    }
    return policy;
}
