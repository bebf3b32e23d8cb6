/* `make check`: scores, reports, and tasks that go wrong in every way. */
#include "workbook.h"

#include <jansson.h>
#include <stdlib.h>

#define SCALE "lab04-vector-calculator/scale.cu"
#define BEFORE_LAUNCH(code) "s|^    scale_kernel<<<|" code "\\n&|"

static Outcome check_scale(const char *edit) {
    return make("check LAB=04 TASK=scale SRC=%s", edited_solution(SCALE, edit));
}

static json_t *results(void) {
    json_t *loaded = json_load_file(formatted("%s/build/report/results.json", scratch()), 0, NULL);
    cr_assert(loaded);
    return loaded;
}

static double total_of(const char *key) {
    double total = 0;
    size_t index = 0;
    json_t *test = NULL;
    json_t *tests = json_object_get(results(), "tests");
    json_array_foreach (tests, index, test)
        total += json_number_value(json_object_get(test, key));
    return total;
}

static double points_of_required_labs(void) {
    return 100 * strtod(shell("grep -Lx elective labs/*/tasks.txt | wc -l").output, NULL);
}

Test(check, gives_the_solutions_every_point) {
    Outcome graded = make("check SRC=solutions");
    EXPECT_STATUS(graded, 0);
    EXPECT_SILENT_ON(graded, "warn");
    cr_expect_eq(total_of("score"), points_of_required_labs());
    EXPECT_SILENT_ON(shell("cat %s/build/report/junit.xml", scratch()), "<failure");
}

Test(check, gives_the_skeletons_none) {
    shell("mkdir %s/work && for lab in $(ls labs); do cp -r tests/$lab/skeleton %s/work/$lab; done",
          scratch(), scratch());
    Outcome graded = make("check SRC=%s/work", scratch());
    EXPECT_FAILURE(graded);
    EXPECT_SAYS(graded, "not started");
    EXPECT_SILENT_ON(graded, "does not compile");
    EXPECT_SILENT_ON(graded, " wrong ");
    EXPECT_STATUS(shell("cat %s/build/staged/*/*/*.sim.log | grep .", scratch()), 1);
    cr_expect_eq(total_of("score"), 0);
    cr_expect_eq(total_of("max_score"), points_of_required_labs());
}

Test(check, lets_a_task_that_does_not_compile_fail_alone) {
    const char *work = edited_solution(SCALE, "s/factor \\* a/factr * a/");
    shell("cp solutions/lab04-vector-calculator/elementwise.cu %s/lab04-vector-calculator", work);
    Outcome graded = make("check LAB=04 SRC=%s", work);
    EXPECT_FAILURE(graded);
    EXPECT_SAYS(graded, "does not compile");
    EXPECT_SAYS(graded, SCALE ":12: error: identifier \"factr\" is undefined");
    cr_expect_eq(total_of("score"), 50);
    EXPECT_SAYS(shell("cat %s/build/report/junit.xml", scratch()), "&#34;factr&#34;");
}

Test(check, names_the_line_of_a_crash) {
    Outcome graded = check_scale(BEFORE_LAUNCH("*(volatile int *)(size_t)(n > 99999999) = 1;"));
    EXPECT_SAYS(graded, SCALE ":16: Segmentation fault");
    cr_expect_eq(total_of("score"), 0);
}

Test(check, names_the_line_of_a_hang) {
    Outcome graded = check_scale(BEFORE_LAUNCH("for (volatile int spin = n == 256; spin;) {}"));
    EXPECT_SAYS(graded, "it hangs");
    EXPECT_SAYS(graded, SCALE ":16 after");
    cr_expect_eq(total_of("score"), 10); /* only a plain size hangs */
}

Test(check, takes_no_silent_exit_for_a_pass) {
    Outcome graded = check_scale(BEFORE_LAUNCH("_Exit(0);"));
    EXPECT_SAYS(graded, "exit(0)");
    cr_expect_eq(total_of("score"), 0);
    graded = check_scale("$a static int early = (exit(0), 1);");
    EXPECT_SAYS(graded, "before any call, fails:\n  it ended the program with exit(0)");
    cr_expect_eq(total_of("score"), 0);
}

Test(check, stops_a_task_that_prints_without_end) {
    Outcome graded = check_scale(BEFORE_LAUNCH("while (printf(\"%999d\\\\n\", 1)) {}"));
    EXPECT_SAYS(graded, "prints without end");
    cr_expect_lt(strlen(graded.output), 10000);
}

Test(check, explains_a_signature_that_misses_the_contract) {
    Outcome graded = check_scale("s/size_t n, int blocks/int n, int blocks/");
    EXPECT_SAYS(graded, "does not compile");
    EXPECT_SAYS(graded, "vector_scale");
    EXPECT_SAYS(graded, "contract");
    EXPECT_SILENT_ON(graded, "undefined reference");
}

Test(check, flags_what_the_simulator_cannot_run) {
    Outcome graded =
        check_scale(BEFORE_LAUNCH("cudaGraph_t graph; cudaGraphKernelNodeCopyAttributes(0, 0);"));
    EXPECT_FAILURE(graded);
    EXPECT_SAYS(graded, "needs a GPU");
    EXPECT_SAYS(graded, "For the instructor");
}

/* This driver names a card, and can run nothing. */
Test(check, keeps_the_points_and_flags_a_failure_on_the_gpu) {
    const char *driver = scratch_file(
        "driver.c",
        "int cuInit(unsigned flags) { return 0; }\n"
        "int cuDriverGetVersion(int *version) { *version = 99000; return 0; }\n"
        "int cuDeviceGet(int *device) { return *device = 0; }\n"
        "int cuDeviceGetName(char *name) { name[0] = 'X'; return name[1] = 0; }\n"
        "int cuDeviceGetAttribute(int *value, int which) { *value = 9 * (which == 75); return 0; "
        "}\n"
        "int cuGetErrorString(int error, const char **text) { *text = \"\"; return 0; }\n");
    EXPECT_STATUS(shell("gcc -shared -fPIC %s -o %s/libcuda.so.1", driver, scratch()), 0);
    setenv("LD_LIBRARY_PATH", scratch(), 1);
    Outcome graded = make("check LAB=04 TASK=scale SRC=solutions BACKEND=gpu");
    EXPECT_FAILURE(graded);
    EXPECT_SAYS(graded, "It fails on the GPU (X):\n");
    EXPECT_SAYS(graded, "cudaMalloc");
    EXPECT_SAYS(graded, "For the instructor");
    cr_expect_eq(total_of("score"), 50);
}

Test(check, takes_an_untidy_file_from_an_awkward_folder) {
    const char *folder = "my work (it's $HOME)";
    scratch_file("name", folder);
    shell("cd %s && mkdir -p \"$(cat name)/lab04-vector-calculator\" && "
          "{ printf '\\357\\273\\277// TODO \\351\\n#include \"mine.h\"\\n'; cat "
          "\"$OLDPWD\"/solutions/" SCALE "; } | "
          "sed 's/$/\\r/; s/factor \\* a/MINE * a/' >\"$(cat name)/" SCALE "\" && "
          "echo '#define MINE factor' >\"$(cat name)/lab04-vector-calculator/mine.h\"",
          scratch());
    const char *command =
        formatted("check LAB=04 TASK=scale SRC=\"%s/$(cat %s/name)\"", scratch(), scratch());
    Outcome graded = make("%s", command);
    EXPECT_STATUS(graded, 0);
    EXPECT_SAYS(graded, folder);

    shell("cd %s && echo '#define MINE 2' >\"$(cat name)/lab04-vector-calculator/mine.h\"",
          scratch());
    EXPECT_FAILURE(make("%s", command));
}

Test(check, finds_common_by_its_relative_path) {
    EXPECT_STATUS(check_scale("s|cuda_check.h|../../common/&|"), 0);
}

Test(check, tells_of_a_file_saved_as_utf16) {
    const char *work = student_file(SCALE, "");
    shell("iconv -f utf-8 -t utf-16 solutions/" SCALE " >%s/" SCALE, work);
    EXPECT_SAYS(make("check LAB=04 TASK=scale SRC=%s", work),
                SCALE ": error: the file is not plain text");
}

Test(check, never_stands_the_solution_in_for_a_missing_file) {
    shell("mkdir %s/work", scratch());
    Outcome graded = make("check LAB=01 SRC=%s/work", scratch());
    EXPECT_FAILURE(graded);
    EXPECT_SAYS(graded, "the file is missing");
    cr_expect_eq(total_of("score"), 0);
}
