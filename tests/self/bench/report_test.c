/* From measurements to ratios, table, CSV and plots. */
#include "results.h"
#include "shell.h"

#include <math.h>
#include <stdlib.h>

static const Device DEVICE = {true, "Card <1> & co", "CUDA 13.0", .bytes_per_second = 1e12,
                              .flops_per_second = 1e13};

enum { MINE, BROKEN, SLOW_LIBRARY, QUICK_LIBRARY, STEPS };

/* Arithmetic bounds the larger size, at 1 ms, and memory the smaller, at 0.1 ms. */
static Standings made_up(void) {
    const Work small = {1e8, 1e8}, large = {1e10, 1e8};
    return (Standings){
        .contest = {.name = "lab00-sample",
                    .title = "A sample",
                    .size_name = "n",
                    .sizes = {64, 1024},
                    .measure = SHOW_FLOPS,
                    .plots_error = true,
                    .steps = {{.name = "mine", .task = "mine.cu"},
                              {.name = "broken", .task = "broken.cu"},
                              {.name = "slow library"},
                              {.name = "quick library"}}},
        .size_count = 2,
        .step_count = STEPS,
        .results = {
            [MINE] = {{RIGHT, small, .ms = 0.4}, {RIGHT, large, 1e-7, .ms = 2}},
            [BROKEN] = {{WRONG, small, .error = 0.5}},
            [SLOW_LIBRARY] = {{RIGHT, small, 1e-7, .ms = 0.8}, {RIGHT, large, 1e-7, .ms = 8}},
            [QUICK_LIBRARY] = {{WRONG, small, .error = NAN}, {RIGHT, large, 1e-7, .ms = 3}},
        }};
}

Test(figures, the_ratio_is_to_the_quickest_library_that_was_right) {
    Standings standings = made_up();
    cr_expect_float_eq(ratio_to_library(&standings, MINE, 1), 1.5, 1e-12);
    cr_expect_float_eq(ratio_to_library(&standings, MINE, 0), 2, 1e-12);
    cr_expect(isnan(ratio_to_library(&standings, BROKEN, 0)));
    standings.step_count = SLOW_LIBRARY;
    cr_expect(isnan(ratio_to_library(&standings, MINE, 1)));
}

Test(figures, the_share_is_of_whichever_ceiling_binds) {
    Standings standings = made_up();
    cr_expect_float_eq(share_of_ceiling(&standings.contest, &standings.results[MINE][0], &DEVICE),
                       0.25, 1e-12);
    cr_expect_float_eq(share_of_ceiling(&standings.contest, &standings.results[MINE][1], &DEVICE),
                       0.5, 1e-12);
    cr_expect(isnan(share_of_ceiling(&standings.contest, &(Result){RIGHT, .ms = 1}, &DEVICE)));
    cr_expect(isnan(share_of_ceiling(&(Contest){.has_other_ceiling = true},
                                     &standings.results[MINE][0], &DEVICE)));
}

Test(report, table_and_csv) {
    Standings standings = made_up();
    FILE *file = fopen(scratch_file("both.txt", ""), "w");
    print_standings(file, &standings, &DEVICE);
    write_csv(file, &standings, 1, &DEVICE);
    fclose(file);
    Outcome text = shell("tr -s ' ' <%s/both.txt", scratch());
    EXPECT_SAYS(text, " 1024 mine 2 5 1.500x 50.0% 1e-07\n");
    EXPECT_SAYS(text, " 64 broken wrong: its relative error is 0.5\n");
    EXPECT_SILENT_ON(text, "1024 broken");
    EXPECT_SAYS(text, "lab00-sample,\"mine\",1024,right,1e-07,2,5,50,1.5,0.5\n");
    EXPECT_SAYS(text, "lab00-sample,\"broken\",64,wrong,0.5,,,,,\n");
}

static void save_plot_data(const Standings *standings) {
    FILE *file = fopen(scratch_file("my `reports`/bench/plots.dat", ""), "w");
    write_plot_data(file, standings, 1, &DEVICE);
    fclose(file);
}

static Outcome make_plots(void) {
    return shell("make plots BUILD_DIR=%s REPORT='%s/my `reports`'", build_dir(), scratch());
}

/* Draws, and gives the names of the plots. */
static const char *draw(const Standings *standings) {
    save_plot_data(standings);
    Outcome drawn = make_plots();
    EXPECT_STATUS(drawn, 0);
    EXPECT_SILENT_ON(drawn, "arning");
    return shell("cd %s/my*/bench && LC_ALL=C ls | grep svg | xargs", scratch()).output;
}

static Outcome plot(const char *name) {
    return shell("cat %s/my*/bench/%s.svg", scratch(), name);
}

Test(plots, show_only_what_was_right) {
    Standings standings = made_up();
    cr_expect_str_eq(draw(&standings), "lab00-sample-error.svg lab00-sample.svg roofline.svg\n");
    const char *const names[] = {"lab00-sample", "lab00-sample-error", "roofline"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        Outcome svg = plot(names[i]);
        EXPECT_SAYS(svg, ">mine<");
        EXPECT_SAYS(svg, "Card &lt;1> &amp; co, CUDA 13.0");
        EXPECT_SILENT_ON(svg, "broken");
    }
    EXPECT_SAYS(plot("lab00-sample"), ">quick library<");
    EXPECT_SILENT_ON(plot("roofline"), "library");
}

Test(plots, nothing_right_means_no_plot) {
    Standings standings = made_up();
    memset(standings.results, 0, sizeof standings.results);
    cr_expect_str_eq(draw(&standings), "\n");
}

Test(plots, one_size_of_an_exact_timed_step_is_enough) {
    Standings standings = made_up();
    standings.contest.measure = SHOW_TIME;
    standings.size_count = standings.step_count = 1;
    cr_expect_str_eq(draw(&standings), "lab00-sample-error.svg lab00-sample.svg\n");
    EXPECT_SAYS(plot("lab00-sample"), ">ms<");
    EXPECT_SILENT_ON(plot("lab00-sample"), "ceiling</text>");
}

Test(plots, text_stays_text) {
    static const char TEXT[] = "a_b^2, it's \"x\" `echo y` @z #1 \\n";
    Standings standings = made_up();
    standings.contest.title = standings.contest.size_name = TEXT;
    standings.contest.steps[MINE].name = TEXT;
    draw(&standings);
    int count = 0;
    for (const char *at = plot("lab00-sample").output; (at = strstr(at, TEXT)); at++)
        count += strncmp(at + strlen(TEXT), "</title>", strlen("</title>")) != 0;
    cr_expect_eq(count, 3);
}

/* The marks of the first line, as shares of the frame, which is 78 to 418 by 304 to 66. */
static void expect_mark(const char *name, int number, double across, double up) {
    char *place = strstr(plot(name).output, "gnuplot_plot_1");
    for (int i = 0; i < number; i++) {
        cr_assert(place && (place = strstr(place, "<use ")), "%s", name);
        place = strchr(place, '(') + 1;
    }
    cr_expect_float_eq((strtod(place, &place) - 78) / (418 - 78), across, 0.01, "%s", name);
    cr_expect_float_eq((304 - strtod(place + 1, NULL)) / (304 - 66), up, 0.01, "%s", name);
}

Test(plots, points_lie_where_the_axes_say) {
    Standings standings = made_up();
    draw(&standings);
    double margin = log(1.5) / log(1.5 * 16 * 1.5);
    expect_mark("lab00-sample", 1, margin, 0.25 / 10.5); /* TFLOP/s, under a ceiling of 10 */
    expect_mark("lab00-sample", 2, 1 - margin, 5 / 10.5);
    expect_mark("lab00-sample-error", 2, 1 - margin, 10.0 / 11);          /* from 1e-17 to 1e-6 */
    expect_mark("roofline", 1, log2(100 * 16) / 16, log10(5 / 0.01) / 3); /* from 0.01 to 10 */
}

Test(plots, need_a_run) {
    Outcome refused = make_plots();
    EXPECT_FAILURE(refused);
    EXPECT_SAYS(refused, "which 'make bench' writes");
}

Test(plots, a_benchmark_goes_without_if_gnuplot_cannot_be_had) {
    const char *program = scratch_file("program", "");
    shell("touch -d yesterday %s && chmod +x %s", program, scratch_file("bin/gnuplot", "exit 1\n"));
    Standings standings = made_up();
    save_plot_data(&standings);
    const char *after_bench = formatted("PATH=%1$s/bin:$PATH FETCH=no sh common/bench/plot.sh "
                                        "%1$s/toolchain.mk %1$s/my* %2$s",
                                        scratch(), program);
    Outcome without = shell("%s", after_bench);
    EXPECT_STATUS(without, 0);
    cr_expect_str_eq(without.output,
                     formatted("No plots, for want of gnuplot. Where it can be had: "
                               "make plots REPORT='%s/my `reports`'\n",
                               scratch()));
    cr_expect_str_empty(shell("touch -d tomorrow %s && %s", program, after_bench).output);
}

Test(recorded, a_library_is_recalled_from_the_csv_of_a_gpu) {
    Standings measured = made_up(), standings = made_up();
    FILE *file = fopen(scratch_file("card.csv", ""), "w");
    write_csv(file, &measured, 1, &DEVICE);
    fclose(file);
    const char *as_saved = shell("sed 's/\"//g; s/$/\\r/' %s/card.csv", scratch()).output;
    recall_step(&standings, QUICK_LIBRARY, as_saved);
    cr_expect_eq(standings.results[QUICK_LIBRARY][0].state, NOT_TRIED); /* it was wrong there */
    cr_expect_eq(standings.results[QUICK_LIBRARY][1].state, RECORDED);
    cr_expect_float_eq(ratio_to_library(&standings, MINE, 1), 1.5, 1e-12);
    recall_step(&standings, QUICK_LIBRARY, "");
    cr_expect_eq(standings.results[QUICK_LIBRARY][1].state, NOT_RECORDED);
}
