/* The recorded times must be those of the launches that programs/ makes today. */
#include "cuda_program.h"

#include <jansson.h>
#include <stdlib.h>

#define FOLDER "tests/self/timing/"
#define PROGRAM "timing/programs/launches"
#define RECORD_AGAIN "run " FOLDER "record.sh on that card"

enum { MAX_ROWS = 256, COPY_SIZES = 9 };
/* The first columns of a recording. The program prints those before KERNEL. */
enum { JOB, VERSION, HALF, KERNEL, GRID, BLOCK, NS, LEAST_NS, MOST_NS, COLUMNS };

static const char *const CARDS[] = {"h100", "h200"};
enum { CARD_COUNT = sizeof CARDS / sizeof *CARDS };

typedef struct {
    const char *cells[MAX_ROWS][COLUMNS];
    int count;
} Rows;

static Rows rows_of(Outcome outcome, int columns) {
    cr_assert_eq(outcome.status, 0, "status %d:\n%s", outcome.status, outcome.output);
    Rows rows = {0};
    for (char *line = NULL; (line = strsep(&outcome.output, "\n")) && *line; rows.count++) {
        cr_assert_lt(rows.count, MAX_ROWS);
        const char **row = rows.cells[rows.count];
        for (int column = 0; column < columns; column++) {
            cr_assert_not_null(line, "too few columns after: %s", row[0]);
            row[column] = strsep(&line, "\t");
        }
    }
    return rows;
}

static Outcome list(const char *pattern) {
    return shell("%s/self/" PROGRAM " --list '%s'", build_dir(), pattern);
}

static Rows recording(const char *card) {
    return rows_of(shell("sed '/^#/d; /^job/d' " FOLDER "recorded/%s.txt", card), COLUMNS);
}

static const char *name_of(const char *const *row) {
    return formatted("%s/%s (%s)", row[JOB], row[VERSION], row[HALF]);
}

static bool same(const Rows *rows, int one, int other, int column) {
    return strcmp(rows->cells[one][column], rows->cells[other][column]) == 0;
}

Test(recordings, hold_a_time_for_each_launch_and_no_other) {
    Rows listed = rows_of(list("*"), KERNEL);
    for (int card = 0; card < CARD_COUNT; card++) {
        Rows recorded = recording(CARDS[card]);
        cr_assert_eq(recorded.count, listed.count, "%s has %d launches, not %d: " RECORD_AGAIN,
                     CARDS[card], recorded.count, listed.count);
        for (int i = 0; i < recorded.count; i++) {
            const char *const *row = recorded.cells[i];
            cr_assert_str_eq(name_of(row), name_of(listed.cells[i]), "%s has %s in place of %s",
                             CARDS[card], name_of(row), name_of(listed.cells[i]));
            double median = strtod(row[NS], NULL);
            double least = strtod(row[LEAST_NS], NULL);
            cr_expect(0 < least && least <= median && median <= strtod(row[MOST_NS], NULL),
                      "%s has no sound time for %s", CARDS[card], name_of(row));
        }
    }
}

Test(recordings, come_from_the_present_sources) {
    Outcome now = shell("sh " FOLDER "fingerprints.sh");
    EXPECT_STATUS(now, 0);
    for (int card = 0; card < CARD_COUNT; card++) {
        Outcome then = shell("grep '^# Source:' " FOLDER "recorded/%s.txt", CARDS[card]);
        EXPECT_STATUS(then, 0);
        for (char *line = NULL; (line = strsep(&then.output, "\n")) && *line;)
            cr_expect(strstr(now.output, formatted("%s\n", line)),
                      "%s is stale: " RECORD_AGAIN "\n%s", CARDS[card], line);
    }
}

Test(recordings, come_from_the_card_they_are_named_for) {
    for (int card = 0; card < CARD_COUNT; card++) {
        const char *name = CARDS[card];
        Outcome unnamed = shell("cd " FOLDER "recorded && for file in %s.txt %s-transfers.txt; do "
                                "grep -qi '^# Card: .*%s' $file || echo $file; done",
                                name, name, name);
        cr_expect_str_empty(unnamed.output, "not from an %s: %s", name, unnamed.output);
    }
}

Test(recordings, hold_every_kind_and_size_of_copy) {
    for (int card = 0; card < CARD_COUNT; card++) {
        Outcome copies = shell("grep -e -to- " FOLDER "recorded/%s-transfers.txt", CARDS[card]);
        cr_expect_eq(rows_of(copies, 4).count, 4 * COPY_SIZES, "%s", CARDS[card]);
    }
}

Test(halves, are_about_equal_and_share_no_kernel) {
    Rows rows = recording(CARDS[0]);
    int fitted = 0;
    for (int i = 0; i < rows.count; i++) {
        fitted += strcmp(rows.cells[i][HALF], "fit") == 0;
        for (int before = 0; before < i; before++) {
            if (same(&rows, i, before, KERNEL))
                cr_assert(same(&rows, i, before, HALF), "both have %s", rows.cells[i][KERNEL]);
            if (same(&rows, i, before, JOB) && same(&rows, i, before, VERSION))
                cr_assert_fail("two launches are called %s", name_of(rows.cells[i]));
        }
    }
    cr_expect_leq(abs(2 * fitted - rows.count), rows.count / 10, "%d are to fit", fitted);
}

Test(launches, run_the_recorded_kernels_with_no_finding_at_a_small_scale) {
    const char *path = formatted("%s/profile.json", scratch());
    Outcome outcome = run_cuda_program(formatted("SIM_PROFILE=%s", path), PROGRAM, "--small");
    EXPECT_STATUS(outcome, 0);
    cr_expect_str_eq(outcome.output, list("*").output, "more than names:\n%s", outcome.output);

    const json_t *launches = json_object_get(json_load_file(path, 0, NULL), "launches");
    Rows recorded = recording(CARDS[0]);
    cr_assert_eq(json_array_size(launches), (size_t)recorded.count);
    for (int i = 0; i < recorded.count; i++) {
        const char *ran = json_string_value(json_object_get(json_array_get(launches, i), "kernel"));
        cr_expect_str_eq(formatted("%.*s", (int)strcspn(ran, "<"), ran), recorded.cells[i][KERNEL],
                         "%s ran %s", name_of(recorded.cells[i]), ran);
    }
}

Test(launches, are_selected_by_name) {
    cr_expect_str_eq(list("copy-2M/float4").output, "copy-2M\tfloat4\theld-out\n");
    cr_expect_eq(rows_of(list("copy-2M/*"), KERNEL).count, 3);
    Outcome none = list("absent");
    EXPECT_FAILURE(none);
    EXPECT_SAYS(none, "no launch matches absent");
}

Test(transfers, run_with_no_finding_at_a_small_scale) {
    Outcome outcome = run_cuda_program("", PROGRAM, "--transfers --small");
    EXPECT_STATUS(outcome, 0);
    EXPECT_SAYS(outcome, "device-to-pinned\t16384\t");
    EXPECT_SILENT_ON(outcome, "warning");
}
