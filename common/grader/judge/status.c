#include "status.h"

#include "base/colour.h"
#include "base/lab.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name, *command; /* lab02-matmul, lab02 */
    Lab lab;
    int tasks, passed;
    double points, score;
    bool is_started;
    const char *next_task, *next_state; /* the first to mend, or else to start */
} Standing;

typedef struct {
    Standing *labs; /* in the suggested order */
    size_t count;
} Course;

static int by_order(const void *a, const void *b) {
    const Standing *first = a, *second = b;
    return first->lab.order != second->lab.order ? first->lab.order - second->lab.order
                                                 : strcmp(first->name, second->name);
}

static const json_t *verdict_on(const json_t *verdicts, const char *lab, const char *task) {
    for (size_t i = 0; i < json_array_size(verdicts); i++) {
        const json_t *verdict = json_array_get(verdicts, i);
        if (field_is(verdict, "lab", lab) && field_is(verdict, "task", task))
            return verdict;
    }
    return NULL;
}

static Standing standing_in(const char *name, const json_t *verdicts) {
    Standing standing = {name, must_format("%.*s", (int)strcspn(name, "-"), name),
                         .lab = read_lab(name)};
    bool has_one_to_mend = false;
    for (size_t i = 0; i < standing.lab.task_count; i++) {
        const LabTask *task = &standing.lab.tasks[i];
        if (task->is_challenge)
            continue;
        const json_t *verdict = verdict_on(verdicts, name, task->name);
        bool is_started = verdict && !has_state(verdict, STATE_NOT_STARTED);
        standing.tasks++;
        standing.passed += has_passed(verdict);
        standing.points += task->points;
        standing.score += real_field(verdict, "score");
        standing.is_started |= is_started;
        if (has_passed(verdict) || has_one_to_mend || (standing.next_task && !is_started))
            continue;
        has_one_to_mend = is_started;
        standing.next_task = task->name;
        standing.next_state = !is_started                        ? STATE_NOT_STARTED
                              : has_state(verdict, STATE_PASSED) ? "fails on the GPU"
                                                                 : text_field(verdict, "state");
    }
    return standing;
}

static Course read_course(const char *labs, const json_t *verdicts) {
    Strings names = split(labs, " ");
    Course course = {must_calloc(names.count, sizeof(Standing)), names.count};
    for (size_t i = 0; i < names.count; i++)
        course.labs[i] = standing_in(names.items[i], verdicts);
    qsort(course.labs, course.count, sizeof(Standing), by_order);
    return course;
}

static void print_standing(const Standing *standing) {
    enum { BAR = 10 };
    const char *topic = strchrnul(standing->name, '-');
    int filled = standing->tasks ? BAR * standing->passed / standing->tasks : BAR;
    printf("  %s  %-20s [", standing->command, topic + (*topic != '\0'));
    print_in(stdout, GREEN, "%.*s", filled, "##########");
    printf("%.*s] %3g / %g  ", BAR - filled, "..........", standing->score, standing->points);
    if (!standing->next_task)
        print_in(stdout, GREEN, "done");
    else if (!standing->is_started)
        print_in(stdout, FAINT, STATE_NOT_STARTED);
    else
        print_in(stdout, strcmp(standing->next_state, STATE_NOT_STARTED) ? RED : YELLOW, "%s: %s",
                 standing->next_task, standing->next_state);
    putchar('\n');
}

static void print_labs(Course course, bool are_elective, const char *heading) {
    for (const Standing *lab = course.labs; lab < course.labs + course.count; lab++) {
        if (lab->lab.is_elective != are_elective)
            continue;
        print_in(stdout, BOLD, "%s", heading);
        heading = "";
        print_standing(lab);
    }
}

/* A lab in hand comes first, then a required one, and then the elective after the furthest lab that
 * was begun. So a beginner starts at the very first, and nobody is sent back to an elective. */
static const Standing *next_lab(Course course) {
    const Standing *in_hand = NULL, *required = NULL, *onward = NULL;
    bool has_begun = false; /* a later lab */
    for (size_t i = course.count; i-- > 0;) {
        const Standing *lab = &course.labs[i];
        bool is_passed_over = lab->lab.is_elective && has_begun;
        has_begun |= lab->is_started;
        if (!lab->next_task)
            continue;
        in_hand = lab->is_started && !is_passed_over ? lab : in_hand;
        required = lab->lab.is_elective ? required : lab;
        onward = is_passed_over && onward ? onward : lab;
    }
    return in_hand ? in_hand : required && has_begun ? required : onward;
}

static bool has_required_work(Course course) {
    for (size_t i = 0; i < course.count; i++)
        if (course.labs[i].next_task && !course.labs[i].lab.is_elective)
            return true;
    return false;
}

static void print_next(const Standing *next) {
    fputs("\nNext: ", stdout);
    print_in(stdout, BOLD, "make %s", next->command);
    printf("  %s%s\n", printable(next->lab.title), next->lab.is_elective ? " (an elective)" : "");
}

void show_status(const Choices *choices, const char *labs, const json_t *verdicts) {
    Course course = read_course(labs, verdicts);
    puts(describe_run(choices));
    print_labs(course, false, "\nThe labs, in the suggested order:\n");
    print_labs(course, true, "\nElectives:\n");
    const Standing *next = next_lab(course);
    if (!next) {
        print_in(stdout, GREEN, "\nEvery lab is done.\n");
        return;
    }
    if (!has_required_work(course))
        print_in(stdout, GREEN, "\nEvery required lab is done.\n");
    print_next(next);
    printf("Your file is %s/%s/%s, and the lesson is handouts/labs/%s.md.\n",
           printable(choices->source), next->name, next->next_task, next->name);
}

void show_next_lab(const char *labs, const char *finished) {
    Course course = read_course(labs, NULL);
    const Standing *required = NULL, *any = NULL;
    for (size_t i = course.count; i-- > 0 && strcmp(course.labs[i].name, finished) != 0;) {
        any = &course.labs[i];
        required = any->lab.is_elective ? required : any;
    }
    if (any)
        print_next(required ? required : any);
    else
        puts("\nThat was the last lab.");
    puts("make status shows the whole course.");
}
