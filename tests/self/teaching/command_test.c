/* `make run FILE=...`, as a user gives it. */
#include "workbook.h"

Test(command, several_files_in_three_languages_follow_their_header) {
    scratch_file("my/step.h", "#define STEP 2\n");
    char *kernel =
        scratch_file("my/main.cu", "\xEF\xBB\xBF#include <stdio.h>\r\n"
                                   "extern \"C\" int step(void);\r\n"
                                   "int number(const char *text);\r\n"
                                   "__global__ void show(int n) { printf(\"got %d\\n\", n); }\r\n"
                                   "int main(int, char **words) {\r\n"
                                   "    show<<<1, 1>>>(number(words[1]) + step() + EXTRA);\r\n"
                                   "    return cudaDeviceSynchronize();\r\n"
                                   "}");
    char *plain =
        scratch_file("my/step.c", "#include \"step.h\"\nint step(void) { return STEP; }\n");
    char *plus =
        scratch_file("my/number.cpp",
                     "#include <stdlib.h>\nint number(const char *text) { return atoi(text); }\n");
    char *command = formatted("run FILE='%s %s %s' ARGS=40 NVCCFLAGS='-G -O2 -DEXTRA=100 "
                              "-arch=sm_90 -lcurand -lm --default-stream per-thread'",
                              kernel, plain, plus);
    Outcome first = make("%s", command);
    EXPECT_STATUS(first, 0);
    cr_expect_str_eq(first.output, "Back end: simulator\ngot 142\n");
    scratch_file("my/step.h", "#define STEP 3\n");
    Outcome second = make("%s", command);
    EXPECT_SAYS(second, "got 143\n");
}

Test(command, relocatable_code_is_linked_and_cannot_launch_from_a_kernel) {
    char *helper =
        scratch_file("helper.cu", "__device__ int base = 30;\n"
                                  "static __device__ __noinline__ int own(void) { return 10; }\n"
                                  "__device__ int raised(int n) { return n + own(); }\n");
    char *user = scratch_file(
        "user.cu", "#include <stdio.h>\n"
                   "extern __device__ int base;\n"
                   "__device__ int raised(int n);\n"
                   "static __device__ __noinline__ int own(void) { return 2; }\n"
                   "__global__ void child(void) { printf(\"got %d\\n\", raised(base) + own()); }\n"
                   "__global__ void parent(void) { child<<<1, 1>>>(); }\n"
                   "int main(void) {\n"
                   "    child<<<1, 1>>>();\n"
                   "    parent<<<1, 1>>>();\n"
                   "}\n");
    Outcome outcome = make("run FILE='%s %s' NVCCFLAGS=-rdc=true", user, helper);
    EXPECT_FAILURE(outcome);
    EXPECT_SAYS(outcome, "got 42\n");
    EXPECT_SAYS(outcome, "user.cu:6: error: the simulator cannot run dynamic parallelism");
}

Test(command, code_for_a_newer_gpu_is_unsupported) {
    char *file =
        scratch_file("new.cu", "__global__ void wait(void) { asm "
                               "volatile(\"barrier.cluster.wait;\"); }\nint main(void) {}\n");
    Outcome outcome = make("run FILE=%s NVCCFLAGS=-arch=sm_90", file);
    EXPECT_FAILURE(outcome);
    EXPECT_SAYS(outcome, "needs -arch=sm_90 [unsupported]");
}

Test(command, a_function_that_nobody_has_is_the_linkers_error) {
    char *file = scratch_file("typo.c", "int cube(int n);\nint main(void) { return cube(3); }\n");
    Outcome outcome = make("run FILE=%s", file);
    EXPECT_FAILURE(outcome);
    EXPECT_SAYS(outcome, "undefined reference to `cube'");
    EXPECT_SILENT_ON(outcome, "unsupported");
}

/* As in some containers' /usr/local. Another toolchain needs a build folder of its own. */
Test(command, a_script_for_nvcc_among_linked_headers_does_not_shift_the_blame) {
    require_program("g++");
    scratch_file("bin/nvcc",
                 formatted("#!/bin/sh\nexec %s \"$@\"\n", toolchain_setting("NVCC_COMMAND")));
    Outcome installed =
        shell("headers=$(realpath \"%s\") && cd %s && chmod +x bin/nvcc && "
              "mkdir include && ln -s \"$headers\"/* include && ln -s \"$headers/../lib\" .",
              toolchain_setting("CUDA_INCLUDE_DIR"), scratch());
    EXPECT_STATUS(installed, 0);
    char *file =
        scratch_file("beyond.cu", "__global__ void count(int *cells) { atomicAdd(cells + 4, 1); }\n"
                                  "int main(void) {\n"
                                  "    int *cells;\n"
                                  "    cudaMalloc(&cells, 4 * sizeof(int));\n"
                                  "    count<<<1, 1>>>(cells);\n"
                                  "}\n");
    Outcome outcome = shell("make run BACKEND=sim BUILD_DIR=%s/build NVCC=%s/bin/nvcc FILE=%s",
                            scratch(), scratch(), file);
    EXPECT_SAYS(outcome, "beyond.cu:1: error:");
    EXPECT_SAYS(outcome, "[out-of-bounds]");
}
