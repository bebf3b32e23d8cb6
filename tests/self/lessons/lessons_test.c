/* Each lab's program shows the counter that the lab is about, and the line that costs most. */
#include "workbook.h"

#include <stdio.h>

static Outcome run_lab(const char *lab, const char *arguments) {
    Outcome outcome = make("run LAB=%s SRC=solutions %s", lab, arguments);
    EXPECT_STATUS(outcome, 0);
    return outcome;
}

/* The line under the first `counter` names a source line, which must hold `code`. */
static void expect_worst_line(Outcome outcome, const char *counter, const char *code) {
    const char *shown = strstr(outcome.output, counter);
    cr_assert_not_null(shown, "no \"%s\" in:\n%s", counter, outcome.output);
    char file[200];
    char line[10];
    cr_assert_eq(sscanf(shown, "%*[^\n] worst line: %199[^:]:%9[0-9]", file, line), 2, "%s", shown);
    Outcome source = shell("sed -n %sp %s", line, file);
    EXPECT_SAYS(source, code);
}

Test(lessons, the_inverse_shows_its_transfers) {
    Outcome outcome = run_lab("01", "");
    EXPECT_SAYS(outcome, "bytes across the bus: 16 to the device");
    EXPECT_SAYS(outcome, "library calls: 2");
}

Test(lessons, matmul_shows_bytes_per_flop_and_bank_conflicts) {
    const char *profile = formatted("%s/my profile.json", scratch());
    Outcome outcome = run_lab("02", formatted("ARGS=64 PROFILE='%s'", profile));
    expect_worst_line(outcome, "bytes loaded per flop: 4.00", "sum += ");
    EXPECT_SAYS(outcome, "bank conflicts: 0 in ");
    Outcome kernels = shell("grep '\"kernel\":' '%s' | cut -d '\"' -f 4 | uniq", profile);
    cr_expect_str_eq(kernels.output, "naive_kernel\ntiled_kernel\n");

    Outcome down_columns = run_lab("02", "ARGS='64 64 64 32 1'");
    expect_worst_line(down_columns, "sectors per request: 16.50 in loads, 32.00", "sum += ");
}

Test(lessons, structs_show_twice_the_sectors_of_planes) {
    Outcome outcome = run_lab("03", "");
    expect_worst_line(outcome, "sectors per request: 8.00 in loads", ".re");
    EXPECT_SAYS(outcome, "sectors per request: 4.00 in loads");
}

Test(lessons, the_calculator_shows_that_no_sector_is_wasted) {
    Outcome outcome = run_lab("04", "ARGS='1024 add'");
    expect_worst_line(outcome, "sectors per request: 4.00 in loads, 4.00 in stores", "a[");
    EXPECT_SAYS(outcome, "with 256 sectors, none of them wasted");
}

Test(lessons, the_scalar_product_shows_atomics_and_lock_attempts) {
    Outcome outcome = run_lab("05", "");
    expect_worst_line(outcome, "atomics: 4, of which 0 are lock attempts", "atomicAdd");
    outcome.output = strstr(outcome.output, "dot_mutex:");
    cr_assert_not_null(outcome.output);
    expect_worst_line(outcome, "are lock attempts", "atomicCAS");
}

Test(lessons, a_profile_never_replaces_a_source_file) {
    const char *source = scratch_file("mine.cu", "my work\n");
    Outcome outcome = make("run LAB=04 SRC=solutions ARGS=add PROFILE=%s", source);
    EXPECT_FAILURE(outcome);
    EXPECT_SAYS(outcome, "PROFILE would overwrite");
    cr_expect_str_eq(shell("cat %s", source).output, "my work\n");
}
