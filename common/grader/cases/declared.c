/* Trying a case of a task that suite.h has declared. */
#include "suite.h"

#include "base/process.h"
#include "cases/compare.h"
#include "cases/observe.h"
#include "cases/picture.h"
#include "cases/series.h"

#include <stdlib.h>
#include <string.h>

/* An array parameter, or the value returned. */
typedef struct {
    const Parameter *parameter;
    Expected expected; /* its `values` are the array that the grader's functions see */
    size_t count;
    void *given; /* an input's values */
} Argument;

static const Declaration *declaration;
static const char *cases;

static Parameter parameters[MAX_PARAMETERS + 1];
static size_t parameter_count;
static Argument arguments[MAX_PARAMETERS + 1];
static size_t argument_count;
static char *case_seen; /* by the grader's functions: its arrays are on this host */

// NOLINTBEGIN(bugprone-macro-parentheses)
#define FOR_EACH_ARGUMENT(argument)                                                                \
    for (Argument *argument = arguments; (argument) < arguments + argument_count; (argument)++)
// NOLINTEND(bugprone-macro-parentheses)

static bool has_role(const Argument *argument, unsigned role) {
    return argument->parameter->role & role;
}

static size_t bytes_of(const Argument *argument) {
    return is_vast(argument->count) ? 0 : argument->count * argument->parameter->bytes;
}

static void point(void *x, const Argument *argument, const void *array) {
    if (!has_role(argument, IS_RESULT))
        memcpy((char *)x + argument->parameter->offset, &array, sizeof array);
}

static void *copy_of(const void *bytes, size_t count) {
    return memcpy(scratch_array(count, 1), bytes, count);
}

/* A timed case is large, and its values need only look random. */
static void fill_input(const Element *element, char *values, size_t count) {
    enum { TIMED_PERIOD = 100003 };
    size_t drawn = trial.pass == PASS_TIMED && count > TIMED_PERIOD ? TIMED_PERIOD : count;
    fill_randomly(element, values, drawn);
    for (size_t done = drawn; done < count; done += drawn)
        memcpy(values + done * element->bytes, values,
               (drawn < count - done ? drawn : count - done) * element->bytes);
}

static void make_arguments(void) {
    parameter_count = declaration->describe(case_seen, parameters);
    argument_count = 0;
    for (const Parameter *p = parameters; p < parameters + parameter_count; p++) {
        if (!p->role)
            continue;
        Argument *argument = &arguments[argument_count++];
        *argument = (Argument){
            p, {.element = element_of(p->type, p->kind, p->bytes)}, parameter_length(p), NULL};
        argument->expected.columns = p->dimension_count == 2 ? p->dimensions[2] : 0;
        void *values =
            p->role & IS_RESULT ? case_seen + p->offset : scratch_array(bytes_of(argument), 1);
        if (p->role & IS_INPUT)
            fill_input(&argument->expected.element, values, bytes_of(argument) / p->bytes);
        argument->expected.values = values;
        point(case_seen, argument, values);
    }
}

static Argument *first_with_role(unsigned role) {
    FOR_EACH_ARGUMENT (argument)
        if (has_role(argument, role))
            return argument;
    die("%s cannot work in place: it needs an input and an output", declaration->function);
}

static void place_arguments(void *call, const CaseOptions *options) {
    FOR_EACH_ARGUMENT (argument) {
        const Parameter *p = argument->parameter;
        if (p->role & IS_RESULT)
            continue;
        if (p->role & IS_INPUT)
            argument->given = trial.pass == PASS_TIMED
                                  ? (void *)argument->expected.values
                                  : copy_of(argument->expected.values, bytes_of(argument));
        if (options->in_place && argument == first_with_role(IS_OUTPUT))
            continue;
        size_t shift = p->role & ON_HOST ? 0 : (size_t)options->shifts[argument - arguments];
        argument->expected.buffer = place_buffer(
            (Buffer){p->dimension_count ? p->name : must_format("*%s", p->name),
                     argument->expected.element, argument->count, .on_host = p->role & ON_HOST,
                     .is_pinned = p->role & IS_PINNED, .may_change = p->role & IS_OUTPUT,
                     .margin = shift * p->bytes % MAX_MARGIN, .before = argument->given,
                     .extents = p->dimensions + 1, .extent_count = p->dimension_count});
        if (p->role == IS_OUTPUT && p->dimension_count == 0)
            watch_output(argument->expected.buffer->pointer);
    }
    if (options->in_place) {
        Expected *output = &first_with_role(IS_OUTPUT)->expected;
        output->buffer = first_with_role(IS_INPUT)->expected.buffer;
        output->buffer->may_change = true;
        output->element = output->buffer->element;
    }
    FOR_EACH_ARGUMENT (argument)
        if (argument->expected.buffer)
            point(call, argument, argument->expected.buffer->pointer);
}

static const char *shown_value(const Parameter *p) {
    if (p->kind == KIND_STRUCT)
        return p->name;
    Element element = element_of(p->type, p->kind, p->bytes);
    long double value = value_at(&element, case_seen + p->offset, 0);
    Strings constants = split(p->constants ? p->constants : "", ", ");
    if (value >= 0 && value < constants.count)
        return constants.items[(size_t)value];
    return must_format(p->kind == KIND_REAL ? "%s=%Lg" : "%s=%.0Lf", p->name, value);
}

static char *shown_call(const CaseOptions *options) {
    Strings shown = {0};
    const Argument *argument = arguments;
    for (const Parameter *p = parameters; p < parameters + parameter_count && p->role != IS_RESULT;
         p++) {
        const Buffer *buffer = p->role ? argument++->expected.buffer : NULL;
        const char *name = buffer ? buffer->name + (buffer->name[0] == '*') : shown_value(p);
        add_string(&shown, buffer && buffer->margin
                               ? must_format("%s+%zu", name, buffer->margin / p->bytes)
                               : name);
    }
    const char *name = declaration->options->name;
    return must_format("%s(%s)%s%s%s", name ? name : declaration->function, join(shown, ", "),
                       options->in_place ? ", in place" : "", options->note ? ", " : "",
                       options->note ? options->note : "");
}

static Argument *argument_at(const void *array) {
    FOR_EACH_ARGUMENT (argument)
        if (argument->expected.values == array ||
            (uintptr_t)array - (uintptr_t)argument->expected.values < bytes_of(argument) ||
            (argument->expected.buffer && argument->expected.buffer->after == array))
            return argument;
    die("the grader of %s asks about something that is none of its arrays", declaration->function);
}

bool is_second_call(void) {
    return trial.pass == PASS_AGAIN;
}

double *tolerances_of(const void *output) {
    Argument *argument = argument_at(output);
    Expected *expected = &argument->expected;
    if (!expected->tolerances)
        expected->tolerances =
            scratch_array(argument->count * expected->element.number_count, sizeof(double));
    size_t offset = (uintptr_t)output - (uintptr_t)expected->values;
    return (double *)expected->tolerances +
           (offset < bytes_of(argument) ? index_at(&expected->element, offset) : 0);
}

const void *as_given(const void *array) {
    return argument_at(array)->expected.buffer->pointer;
}

/* The grader's functions start from the inputs, and from outputs of zeros. */
static void reset_outputs(void) {
    FOR_EACH_ARGUMENT (argument) {
        if (!has_role(argument, IS_OUTPUT | IS_RESULT))
            continue;
        void *values = (void *)argument->expected.values;
        if (argument->given)
            memcpy(values, argument->given, bytes_of(argument));
        else
            memset(values, 0, bytes_of(argument));
    }
}

void could_be(const char *cause) {
    FOR_EACH_ARGUMENT (argument)
        *APPEND(argument->expected.mistakes, argument->expected.mistake_count) =
            (Mistake){copy_of(argument->expected.values, bytes_of(argument)), cause};
    reset_outputs();
}

/* `mistakes` may call the reference, so what that left is set aside meanwhile. */
static void add_mistakes(void) {
    Expected *kept = scratch_array(argument_count, sizeof *kept);
    FOR_EACH_ARGUMENT (argument) {
        kept[argument - arguments] = argument->expected;
        kept[argument - arguments].values = copy_of(argument->expected.values, bytes_of(argument));
        argument->expected.tolerances = NULL;
    }
    reset_outputs();
    declaration->options->mistakes(copy_of(case_seen, declaration->case_bytes));
    FOR_EACH_ARGUMENT (argument) {
        memcpy((void *)argument->expected.values, kept[argument - arguments].values,
               bytes_of(argument));
        argument->expected.tolerances = kept[argument - arguments].tolerances;
    }
}

/* Turns the call's own struct into one whose arrays hold what the task left in them. */
static void read_results(char *call) {
    FOR_EACH_ARGUMENT (argument) {
        Expected *expected = &argument->expected;
        if (has_role(argument, IS_RESULT)) {
            expected->buffer = scratch_array(1, sizeof(Buffer));
            *expected->buffer = (Buffer){"the value returned", expected->element, 1,
                                         .after = call + argument->parameter->offset};
            expected->buffer->before =
                memset(scratch_array(1, bytes_of(argument)), 0xA5, bytes_of(argument));
        } else if (has_role(argument, IS_OUTPUT)) {
            read_back(expected->buffer);
        }
        point(call, argument,
              has_role(argument, IS_OUTPUT) ? expected->buffer->after : expected->values);
    }
}

/* With no reference, this still shows whether the host has computed them. */
static void take_outputs_as_right(void) {
    FOR_EACH_ARGUMENT (argument) {
        if (!has_role(argument, IS_OUTPUT))
            continue;
        argument->expected.values = argument->expected.buffer->after;
        compare_output(&argument->expected, NULL);
    }
}

static void try_case(size_t index) {
    const TaskOptions *task = declaration->options;
    size_t bytes = declaration->case_bytes;
    case_seen = copy_of(cases + index * bytes, bytes);
    make_arguments();
    if (task->fill && trial.pass != PASS_SAMPLED)
        task->fill(case_seen);
    char *call = copy_of(case_seen, bytes);
    place_arguments(call, (const CaseOptions *)case_seen);
    call_begins("%s", shown_call((const CaseOptions *)case_seen));
    if (task->follows_streams && is_ordinary_pass())
        sim_set_estimating(SIM_ESTIMATES_ON);
    if (((const CaseOptions *)case_seen)->drawn && trial.pass == PASS_FIRST)
        picture_begins();
    declaration->call(call);
    call_ends();
    if (trial.pass == PASS_UNOPTIMISED)
        return;

    read_results(call);
    if (task->check && is_ordinary_pass()) {
        record("checking", json_object());
        task->check(call);
    }
    if (task->reference)
        task->reference(case_seen);
    else if (rules_apply())
        take_outputs_as_right();
    /* The value returned comes first, since it may say that the rest is of no use. */
    for (unsigned role = IS_RESULT; role && task->reference;
         role = role == IS_RESULT ? IS_OUTPUT : 0)
        FOR_EACH_ARGUMENT (argument)
            if (has_role(argument, role))
                compare_output(&argument->expected, task->mistakes ? add_mistakes : NULL);
    if (task->rules && rules_apply())
        task->rules(call);
}

static Pass first_pass(size_t index) {
    const char *x = cases + index * declaration->case_bytes;
    if (((const CaseOptions *)x)->timed)
        return PASS_TIMED;
    Parameter all[MAX_PARAMETERS + 1];
    for (size_t i = declaration->describe(x, all); i-- > 0;)
        if (all[i].role && is_vast(parameter_length(&all[i])))
            return PASS_SAMPLED;
    return ((const CaseOptions *)x)->gpu_only ? PASS_AGAIN : PASS_FIRST;
}

void try_declared(const Declaration *declared, const void *table, size_t count) {
    declaration = declared;
    cases = table;
    const TaskOptions *task = declared->options;
    if (!task->reference && !task->check && !task->rules)
        die("TASK(%s) needs a .reference or a .check, or any result would pass",
            declared->function);
    Terms terms = {.does_arithmetic = task->does_arithmetic,
                   .may_call_libraries = task->may_call_libraries,
                   .may_download = task->may_download};
    for (size_t i = declared->describe(table, parameters); i-- > 0;)
        terms.takes_host_pointers |= parameters[i].role & ON_HOST && parameters[i].role & IS_OUTPUT;
    run_series(&(Series){terms, count, try_case, first_pass});
}
