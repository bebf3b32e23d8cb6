/* Commands typed into gdb. */
#include "session.h"

TestSuite(gdb, .timeout = 60);

static const char *at_line(const char *word) {
    return formatted("kernels.cu:%d ", line_of(word));
}

Test(gdb, stops_where_a_condition_holds_and_prints_all_kinds_of_memory) {
    Outcome seen = typed("break kernels.cu:%d if blockIdx.x == 2 && threadIdx.x == 5\ncontinue\n"
                         "print i\nprint tile[63]\nprint in[130]@2\nprint blockDim\n"
                         "continue\nprint half\nprint tile[5]\n",
                         line_of("fold"));
    EXPECT_IN_ORDER(seen, "block (2,0,0), thread (5,0,0)", "sum<int, 64>", at_line("fold"),
                    "$1 = 133", "$2 = 191", "$3 = {130, 131}", "$4 = {x = 64, y = 1, z = 1}",
                    "$5 = 16", "$6 = 298");
}

Test(gdb, steps_into_a_launch_over_a_barrier_and_out_again) {
    Outcome seen = typed("break %d if half == 1\nadvance %d\nstep\ndelete\nnext\nnext\nnext\n"
                         "print tile[63]\ncuda thread 1\nadvance %d\nnext\nnext\n",
                         line_of("fold"), line_of("launch"), line_of("fold") + 3);
    EXPECT_IN_ORDER(seen, "/* launch */", "/* first */", "= in[i]", "/* barrier */",
                    "for (unsigned", "$1 = 63", "thread (1,0,0) has finished", "main (", "cube<<<");
}

Test(gdb, follows_calls_inlined_or_not) {
    Outcome seen =
        typed("break %d if blockIdx.y == 1 && threadIdx.z == 2 && threadIdx.x == 1\ncontinue\n"
              "backtrace\ndelete\nadvance %d\nprint side\nprint base\nprint room[1]@2\n"
              "print weights\nstep\nstep\nbacktrace\nfinish\nfinish\n",
              line_of("inlined"), line_of("call"));
    EXPECT_IN_ORDER(seen, "block (0,1,0), thread (1,0,2)", "#0 at_most (value=33, limit=5)",
                    "#1 cube (", "$1 = RIGHT", "$2 = {value = 1, tag = 7}", "$3 = {101, 102}",
                    "$4 = {0.5, 1.5}", "#0 square (x=6)", "in pair_of (x=6, tag=1)",
                    at_line("pair"), "in cube (", "$5 = 36", "$6 = {value = 36, tag = 1}");
}

Test(gdb, switches_threads_with_cuda_gdbs_words) {
    Outcome seen = typed("cuda block 1\ntbreak %d\ncontinue\ninfo cuda threads\n"
                         "cuda block 2 thread 5\nprint i\ncuda warp 1 lane 2\nprint i\n"
                         "cuda block 4\ncuda sideways\ntbreak %d\ncontinue\n"
                         "cuda block (0,1) thread (3,2,1)\nprint me\ninfo cuda kernels\n",
                         line_of("barrier"), line_of("call"));
    EXPECT_IN_ORDER(seen, "No kernel is stopped", "* (0,0,0) (0,0,0) (0,0,0) (31,0,0) 32 running",
                    at_line("barrier"), "(3,0,0) (63,0,0) 224 not started", "$1 = 133", "$2 = 162",
                    "no such thread", "Cannot make sense of 'sideways'", "$3 = 27",
                    "cube<<<(1,2,1),(4,4,4)>>>");
}

Test(gdb, watches_shared_global_and_local_variables) {
    Outcome seen = typed("tbreak %d\ncontinue\nwatch tile[40]\ncontinue\ndelete\n"
                         "tbreak %d\ncontinue\nwatch half\ncontinue\ndelete\n"
                         "watch out[3]\ncontinue\ndelete\ntbreak cube\ncontinue\n"
                         "watch counter if counter > 64\nawatch room[3]\ncontinue\n"
                         "continue\ncontinue\ncontinue\n",
                         line_of("first"), line_of("fold"));
    EXPECT_IN_ORDER(seen, "thread (40,0,0)", "New value = 40", "Old value = 32 New value = 16",
                    "block (3,0,0)", "New value = 14304", "thread (3,0,0)", "New value = 3",
                    "Old value = 64 New value = 96", "exited normally");
}

Test(gdb, watches_device_memory_from_the_host) {
    Outcome seen =
        typed("advance %d\nwatch out[1]\nwatch -l out[2]\ncontinue\ncontinue\n", line_of("launch"));
    EXPECT_IN_ORDER(seen, "A kernel's thread did this", "New value = 6112", "block (2,0,0)",
                    "New value = 10208");
}

Test(gdb, stops_in_the_guilty_thread_and_shows_both_of_a_race) {
    Outcome seen = typed("run mistakes\nprint me\nthread 3\nprint me\ncontinue\nprint i\n");
    EXPECT_IN_ORDER(seen, "[shared-race]", at_line("write"), "$1 = 32", at_line("read"), "$2 = 31",
                    "[out-of-bounds]", "block (3,0,0), thread (4,0,0)", at_line("stray"),
                    "$3 = 100");
}

Test(gdb, names_the_thread_to_a_gdb_without_xml) {
    Outcome seen = typed("set remote threads-packet off\nrun mistakes\nthread 3\nprint me\n");
    EXPECT_IN_ORDER(seen, "[In block (0,0,0), thread (32,0,0)]", at_line("read"), "$1 = 31");
}

Test(gdb, stops_at_a_failed_assertion_and_redirects_input) {
    Outcome seen = typed("run assertion\nprint i\nrun input < %s\n", scratch_file("input", "Z"));
    EXPECT_IN_ORDER(seen, "Assertion `i != forbidden` failed", "block (1,0,0), thread (8,0,0)",
                    "$1 = 40", "read Z", "exited normally");
}
