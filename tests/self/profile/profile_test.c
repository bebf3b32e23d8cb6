/* The summary and the page, for the scenes of faults.cu, and the command that makes them. */
#include "workbook.h"

#include <math.h>
#include <stdlib.h>

static const char FAULTS[] = "tests/self/profile/faults.cu";

static Outcome summary_with(const char *scene, const char *gpu) {
    return shell("SIM_PROFILE=%1$s/estimates.json %2$s/self/faults %3$s; "
                 "%2$s/objects/profile-page %1$s '<i>' $? '%4$s' %1$s/profile.html",
                 scratch(), build_dir(), scene, gpu);
}

static Outcome summary_of(const char *scene) {
    return summary_with(scene, "");
}

static Outcome page(void) {
    return shell("cat %s/profile.html", scratch());
}

/* The number that follows the text. Milliseconds become microseconds. */
static double number_after(Outcome outcome, const char *text) {
    char *at = strstr(outcome.output, text);
    cr_assert(at, "no \"%s\" in:\n%s", text, outcome.output);
    double number = strtod(at + strlen(text), &at);
    return strncmp(at, " ms", strlen(" ms")) == 0 ? 1000 * number : number;
}

/* The first hint is this one, and promises about what the mended kernel's estimate shows. */
static void expect_hint(Outcome summary, const char *title, double mended_us) {
    double promised = number_after(summary, formatted("Try: %s (estimated speedup ", title)),
           gained = number_after(summary, "Duration ") / mended_us;
    cr_expect_eq(strstr(summary.output, "Try: ") + strlen("Try: "), strstr(summary.output, title));
    cr_expect(gained > 2 && fabs(log(promised / gained)) < log(1.6), "%g for %g:\n%s", promised,
              gained, summary.output);
}

Test(hints, a_stride_and_a_small_grid) {
    Outcome strided = summary_of("strided");
    double mended_us = number_after(strided, "by_rows<<<4096, 256>>>: ");
    expect_hint(strided, "Uncoalesced Global Accesses", mended_us);
    EXPECT_SAYS(strided, "faults.cu:9: out[at] = 2 * in[at];");
    EXPECT_SAYS(page(), "uncoalesced: 32.0 sectors/request");
    Outcome one_warp = summary_of("one-warp");
    expect_hint(one_warp, "Small Grid", mended_us);
    EXPECT_SAYS(one_warp, "Bound by    Latency");
    EXPECT_SAYS(one_warp, "1.56% achieved of 50% theoretical, limited by the 32 blocks");
}

Test(hints, bank_conflicts) {
    Outcome summary = summary_of("conflicts");
    expect_hint(summary, "Shared Memory Bank Conflicts",
                number_after(summary, "sum_rows<1><<<1024, (32, 32)>>>: "));
    Outcome mended = shell("sed -n '/id=\"k2\"/,$p' %s/profile.html", scratch());
    EXPECT_SAYS(mended, "sum_rows&#60;1&#62;");
    EXPECT_SILENT_ON(mended, "onflicts");
}

Test(hints, contended_atomics) {
    Outcome summary = summary_of("atomics");
    EXPECT_SAYS(summary, "Bound by    Atomics");
    EXPECT_SAYS(summary, "A block makes 256 atomic updates");
}

Test(hints, copies_that_dwarf_a_sound_kernel) {
    Outcome summary = summary_of("copies");
    cr_expect_gt(number_after(summary, "Try: Pageable Copies (estimated speedup "), 2);
    EXPECT_SILENT_ON(summary, "Uncoalesced");
    EXPECT_SILENT_ON(summary, "measured");
    EXPECT_SAYS(page(), "Memcpy HtoD: 1 in ");
    EXPECT_SAYS(page(), " at 0.25 FLOP/byte"); /* what is written stays in L2 */
}

Test(page, text_stays_text_and_nothing_is_fetched) {
    summary_of("strided");
    EXPECT_SAYS(page(), "<h1>Profile of &#60;i&#62;</h1>");
    EXPECT_SAYS(page(), "&#60;script&#62;strided");
    for (const char *const *word = (const char *[]){"<script", "src=", "url(", "nan", NULL}; *word;
         word++)
        EXPECT_SILENT_ON(page(), *word);
}

Test(page, measured_times_stand_beside_the_estimates) {
    scratch_file("measured", "999 _Z7by_rowsPKfPfi\n300 cudaMemcpy\n7.25 _Z7by_rowsPKfPfi\n"
                             "400 cudaMemcpy\n");
    Outcome summary = summary_with("copies", "Card 1");
    EXPECT_SAYS(summary, "measured on this machine's Card 1");
    EXPECT_SAYS(summary, " estimated, 7.25 µs measured");
    EXPECT_SAYS(page(), "estimated, <b>7.25 µs</b> measured");
    EXPECT_SAYS(shell("grep DtoH %s/profile.html", scratch()), " estimated, 400 µs measured");
}

Test(page, a_finding_fails_but_leaves_the_page) {
    Outcome summary = summary_of("race");
    EXPECT_FAILURE(summary);
    EXPECT_SAYS(summary, "[global-race]");
    EXPECT_SAYS(page(), "The program ended with status 1.");
    EXPECT_SAYS(page(), "no floating-point work");
}

Test(command, a_large_program_is_sampled) {
    Outcome summary =
        make("profile FILE=%s ARGS=large CARD=h200 REPORT='%s/my reports'", FAULTS, scratch());
    EXPECT_STATUS(summary, 0);
    EXPECT_SAYS(summary, "starts again with a sample");
    EXPECT_SAYS(summary, "Estimated for the NVIDIA H200");
    EXPECT_SAYS(shell("cat '%s/my reports/profile.html'", scratch()), "its results are wrong");
}

Test(command, a_task_is_profiled_once_it_is_started) {
    Outcome summary = make("profile LAB=04 TASK=scale SRC=solutions");
    EXPECT_STATUS(summary, 0);
    EXPECT_SAYS(summary, "Profile of vector_scale, n = 67108864");
    EXPECT_SAYS(summary, "Bound by    DRAM");
    Outcome skeleton = make("profile LAB=04 TASK=scale");
    EXPECT_FAILURE(skeleton);
    EXPECT_SAYS(skeleton, "vector_scale: not started");
    cr_expect_neq(shell("ls %s/build/report/profile.html", scratch()).status, 0);
}
