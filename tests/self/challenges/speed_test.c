/* A challenge's estimated speed: its floor, its share in the reports, and points that rise with it.
 */
#include "workbook.h"

#include <stdlib.h>

/* So many blocks loop over the vectors. They keep every rule, but may be too few to fill a GPU. */
static const char *looping(const char *blocks_and_threads) {
    return edited_solution(
        "lab04-vector-calculator/fast.cu",
        formatted("s/blockIdx.x \\* THREADS/blockIdx.x * blockDim.x/\n"
                  "s/if (i < count)/for (; i < count; i += (size_t)gridDim.x * blockDim.x)/\n"
                  "/unsigned blocks/d\ns/<<<blocks, THREADS>>>/<<<%s>>>/",
                  blocks_and_threads));
}

static Outcome results(void) {
    return shell("tr -d ' \\n' <%s/build/report/results.json", scratch());
}

Test(speed, a_small_grid_is_below_the_floor) {
    Outcome graded = make("check LAB=04 TASK=fast SRC=%s", looping("16, 64"));
    EXPECT_FAILURE(graded);
    EXPECT_SAYS(graded, "too slow: an estimated ");
    EXPECT_SAYS(graded, "of the solution's speed, and the floor is 15%");
    EXPECT_SAYS(graded, "<<<16, 64>>>, which is bound by latency");
    EXPECT_SAYS(graded, "make profile LAB=04 TASK=fast");
    EXPECT_SILENT_ON(graded, "make debug");
    EXPECT_SAYS(graded, "Score: 5 / 10");
    EXPECT_SAYS(results(), "ofthesolution's\",\"value\":0}");
}

Test(speed, a_sound_answer_keeps_its_points_unless_they_rise_with_speed) {
    const char *work = looping("132, 256"), *key = "ofthesolution's\",\"value\":";
    Outcome graded = make("check LAB=04 TASK=fast SRC=%s", work);
    EXPECT_STATUS(graded, 0);
    EXPECT_SAYS(graded, "Score: 10 / 10");
    EXPECT_SAYS(graded, "% of the solution's speed (estimated)");
    const char *listed = strstr(results().output, key);
    cr_assert(listed);
    double share = strtod(listed + strlen(key), NULL);
    cr_assert(share > 15 && share < 95, "%g", share);

    /* The same build, judged from a workbook whose task list differs. */
    Outcome rising =
        shell("top=$PWD objects=$(realpath %s/objects) lab=lab04-vector-calculator; cd %s && "
              "mkdir -p labs/$lab && ln -s \"$top/common\" \"$top/tests\" . && "
              "sed 's/floor 15/& full 100/' \"$top/labs/$lab/tasks.txt\" >labs/$lab/tasks.txt && "
              "\"$objects/grade\" judge \"$PWD\"/build/staged/*[0-9a-f] \"$objects\" $lab fast.cu",
              build_dir(), scratch());
    EXPECT_SAYS(rising, "\"state\": \"passed\"");
    const char *score = strstr(rising.output, "\"score\":");
    cr_assert(score, "%s", rising.output);
    cr_expect_float_eq(strtod(score + strlen("\"score\":"), NULL), 5 + 5 * (share - 15) / 85, 0.1);
}

Test(speed, a_bad_line_in_the_task_list_is_refused) {
    static const char *const LINES[][2] = {
        {"speed a.cu 25", "write it as"},
        {"speed a.cu floor 25%", "write it as"},
        {"speed a.cu floor 50 full 40", "the floor must be below full"},
        {"speed b.cu floor 25", "a task has one such line"},
    };
    for (size_t i = 0; i < sizeof LINES / sizeof *LINES; i++) {
        const char *list = scratch_file("lab06-a/tasks.txt",
                                        formatted("title A\ntask a.cu 100 f\n%s\n", LINES[i][0]));
        Outcome read = shell("awk -f common/make/tasks.awk %s", list);
        EXPECT_FAILURE(read);
        EXPECT_SAYS(read, formatted("tasks.txt:3: error: %s", LINES[i][1]));
    }
}
