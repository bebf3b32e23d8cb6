/* From measurements to ratios, table, CSV and plots. */
#include "plot.h"
#include "results.h"
#include "shell.h"

#include <math.h>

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

static Outcome contents(const char *name) {
    return shell("cat %s/%s", scratch(), name);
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
    cr_expect_float_eq(share_of_ceiling(&standings.results[MINE][0], &DEVICE), 0.25, 1e-12);
    cr_expect_float_eq(share_of_ceiling(&standings.results[MINE][1], &DEVICE), 0.5, 1e-12);
    cr_expect(isnan(share_of_ceiling(&(Result){RIGHT, .ms = 1}, &DEVICE)));
}

Test(report, table_and_csv) {
    Standings standings = made_up();
    FILE *file = create_file(scratch(), "both", ".txt");
    print_standings(file, &standings, &DEVICE);
    write_csv(file, &standings, 1, &DEVICE);
    close_file(file, scratch());
    Outcome text = shell("tr -s ' ' <%s/both.txt", scratch());
    EXPECT_SAYS(text, " 1024 mine 2 5 1.500x 50.0% 1e-07\n");
    EXPECT_SAYS(text, " 64 broken wrong: its relative error is 0.5\n");
    EXPECT_SILENT_ON(text, "1024 broken");
    EXPECT_SAYS(text, "lab00-sample,\"mine\",1024,right,1e-07,2,5,50,1.5,0.5\n");
    EXPECT_SAYS(text, "lab00-sample,\"broken\",64,wrong,0.5,,,,,\n");
}

Test(report, plots_show_only_what_was_right) {
    Standings standings = made_up();
    write_charts(scratch(), &standings, 1, &DEVICE);
    const char *const names[] = {"lab00-sample.svg", "lab00-sample-error.svg", "roofline.svg"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        Outcome svg = contents(names[i]);
        EXPECT_SAYS(svg, ">mine<");
        EXPECT_SAYS(svg, "Card &#60;1&#62; &#38; co, CUDA 13.0");
        EXPECT_SILENT_ON(svg, "broken");
        EXPECT_SILENT_ON(svg, "nan");
        EXPECT_SILENT_ON(svg, "inf");
    }
}

Test(report, nothing_right_means_no_plot) {
    Standings standings = made_up();
    memset(standings.results, 0, sizeof standings.results);
    write_charts(scratch(), &standings, 1, &DEVICE);
    cr_expect_str_empty(shell("ls %s", scratch()).output);
}

static Outcome draw(bool y_is_linear) {
    Line line = {.name = "line"};
    const double points[][2] = {{1, 1}, {4, 10}, {8, 0}, {8, NAN}, {16, 100}};
    for (size_t i = 0; i < sizeof points / sizeof *points; i++)
        add_point(&line, points[i][0], points[i][1]);
    Plot plot = {"title", "subtitle", "x", .y_name = "y", .y_is_linear = y_is_linear};
    add_line(&plot, &line);
    FILE *file = create_file(scratch(), "plot", ".svg");
    write_svg(file, &plot);
    close_file(file, scratch());
    return contents("plot.svg");
}

/* The frame runs from x = 76 to 590, and from y = 384 up to 64. */
Test(plot, points_lie_where_the_axes_say) {
    Outcome logarithmic = draw(false), linear = draw(true);
    EXPECT_SAYS(logarithmic, "M76.0 384.0L333.0 224.0L590.0 64.0\"");
    EXPECT_SAYS(linear, "M76.0 380.8L333.0 352.0L590.0 64.0\"");
    EXPECT_SAYS(linear, ">80</text>");
}
