/* What the programs share: their answer check, their arrays and their calls of a task. */
#include "answer_check.h"
#include "buffers.h"
#include "cuda_check.h"
#include "in_child.h"
#include "lab_program.h"
#include "not_started.h"

#include <math.h>

Test(answer_check, nan_never_passes) {
    cr_expect_not(answer_is_close(NAN, 1, INFINITY));
    cr_expect_not(answer_is_close(NAN, NAN, 1));
    cr_expect_not(answer_is_close(1, 2, NAN));
    cr_expect_not(answer_is_close(-INFINITY, INFINITY, 1));
    cr_expect(answer_is_close(INFINITY, INFINITY, 0));
}

static void report_two_wrong(void) {
    AnswerCheck check = {0};
    const double got[] = {1.25, 3, 0.5};
    for (int i = 0; i < 3; i++)
        answer_compare(&check, got[i], 1, 0.25, "x[%d]", i);
    exit(answer_report(&check) ? 0 : 1);
}

Test(answer_check, reports_the_first_wrong_value) {
    Outcome outcome = in_child(report_two_wrong);
    EXPECT_STATUS(outcome, 1);
    EXPECT_SAYS(outcome, "WRONG: 2 of 3 values; x[1] is 3, not 1");
}

Test(buffers, poison_replaces_an_earlier_answer) {
    double *host = host_array(2, sizeof(double));
    cr_expect(isnan(host[1]));
    double *device = device_array_from((double[]){1, 2}, 2, sizeof(double));
    device_array_poison(device, 1, sizeof(double));
    CUDA_CHECK(cudaMemcpy(host, device, 2 * sizeof(double), cudaMemcpyDeviceToHost));
    cr_expect(isnan(host[0]));
    cr_expect_eq(host[1], 2);
    CUDA_CHECK(cudaFree(device));
    free(host);
}

static void skeleton_task(void *context) {
    (void)context;
    NOT_STARTED();
}

static void solved_task(void *calls) {
    ++*(int *)calls;
}

static void run_both_tasks(void) {
    int calls = 0;
    ProgramStep skeleton = {.name = "first", .work = skeleton_task};
    ProgramStep solved = {.name = "second", .work = solved_task, .context = &calls, .flops = 1};
    if (program_step_run(&skeleton) || !program_step_run(&solved))
        exit(1);
    program_step_print_cost(&solved);
    printf("calls: %d\n", calls);
}

Test(lab_program, skips_a_skeleton_and_never_times_the_simulator) {
    Outcome outcome = in_child(run_both_tasks);
    EXPECT_STATUS(outcome, 0);
    EXPECT_SAYS(outcome, "first: skipped, not started");
    EXPECT_SAYS(outcome, "calls: 1\n");
    EXPECT_SILENT_ON(outcome, "median");
}
