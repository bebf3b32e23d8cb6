/* `make debug`, `make submit` and `make run FILE=`. */
#include "workbook.h"

#define SOLVE "lab01-cholesky-inverse/solve.c"

static Outcome debug_solve(const char *edit) {
    return make("debug LAB=01 TASK=solve SRC=%s <%s", edited_solution(SOLVE, edit),
                scratch_file("typed", "continue\nbacktrace\n"));
}

Test(debug, stops_in_the_task_and_then_at_the_finding) {
    Outcome debugged = debug_solve("s/work_count \\* sizeof(float)/work_count/");
    EXPECT_SAYS(debugged, "Breakpoint 1, spd_inverse_solve");
    EXPECT_SAYS(debugged, "[out-of-bounds]");
    EXPECT_SAYS(debugged, "SIGTRAP");
}

Test(debug, repeats_the_call_that_was_made_to_fail) {
    Outcome debugged = debug_solve("s/CUDA_CHECK(\\(cudaMemcpy(inverse.*\\));/\\1;/");
    EXPECT_SAYS(debugged, "solve.c:43: this cudaMemcpy is made to fail");
}

Test(debug, stops_in_the_threads_of_a_tasks_race) {
    const char *work = edited_solution("lab02-matmul/tiled.cu", "/everyone is done/d");
    Outcome debugged = make("debug LAB=02 TASK=tiled SRC=%s <%s", work,
                            scratch_file("typed", "continue\nprint start\nthread 3\n"));
    EXPECT_SAYS(debugged, "[shared-race]");
    EXPECT_SAYS(debugged, "$1 = 32");
    EXPECT_SAYS(debugged, "\t            sum += a_tile");
}

Test(debug, starts_any_program_at_main) {
    const char *file = scratch_file("any.cu", "__global__ void nothing(int n) {}\n"
                                              "int main(int argc, char **argv) {\n"
                                              "    nothing<<<1, 1>>>(argc);\n"
                                              "}\n");
    Outcome debugged = make("debug FILE=%s ARGS=\"'a b' c\" <%s", file,
                            scratch_file("typed", "print argv[1][2]\nstep\n"));
    EXPECT_SAYS(debugged, "$1 = 98 'b'");
    EXPECT_SAYS(debugged, "nothing (n=3)");
}

Test(submit, packs_exactly_the_graded_files) {
    const char *work = edited_solution(SOLVE, "1i #include \"mine.h\"");
    student_file("lab01-cholesky-inverse/mine.h", "/* nothing */\n");
    student_file("lab01-cholesky-inverse/notes.txt", "private\n");
    Outcome packed = make("submit LAB=01 SRC=%s", work);
    EXPECT_STATUS(packed, 0);
    EXPECT_SAYS(packed, "Score: 50 / 100");
    const char *archive = formatted("%s/build/submit/lab01.tar.gz", scratch());
    cr_expect_str_eq(shell("tar -tf %s", archive).output,
                     SOLVE "\nlab01-cholesky-inverse/mine.h\n");
    EXPECT_STATUS(shell("tar -xOf %s " SOLVE " | cmp - %s/" SOLVE, archive, work), 0);
}

Test(submit, refuses_to_pack_nothing) {
    Outcome refused = make("submit LAB=01 SRC=%s", student_file("other.txt", ""));
    EXPECT_FAILURE(refused);
    EXPECT_SAYS(refused, "nothing to pack");
}

Test(run, passes_arguments_and_input_and_fails_on_a_finding) {
    const char *file =
        scratch_file("any.cu", "#include <stdio.h>\n"
                               "#include <stdlib.h>\n"
                               "__global__ void fill(int *x) { x[threadIdx.x] = VALUE; }\n"
                               "int main(int argc, char **argv) {\n"
                               "    int *x, threads, first;\n"
                               "    if (scanf(\"%d\", &threads) != 1) return 9;\n"
                               "    cudaMalloc(&x, 4 * sizeof *x);\n"
                               "    fill<<<1, threads>>>(x);\n"
                               "    cudaMemcpy(&first, x, sizeof first, cudaMemcpyDeviceToHost);\n"
                               "    printf(\"%s=%d\\n\", argv[1], first);\n"
                               "    return cudaFree(x);\n"
                               "}\n");
    const char *four = scratch_file("four", "4\n");
    Outcome ran = make("run FILE=%s NVCCFLAGS=-DVALUE=7 ARGS=\"'a b'\" <%s", file, four);
    EXPECT_STATUS(ran, 0);
    EXPECT_SAYS(ran, "a b=7");
    EXPECT_SAYS(make("run FILE=%s NVCCFLAGS=-DVALUE=8 ARGS=x <%s", file, four), "x=8");

    ran = make("run FILE=%s NVCCFLAGS=-DVALUE=8 ARGS=x <%s", file, scratch_file("five", "5\n"));
    EXPECT_FAILURE(ran);
    EXPECT_SAYS(ran, "any.cu:3: error: 4-byte write past the end");
}
