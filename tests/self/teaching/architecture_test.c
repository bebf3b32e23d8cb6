/* A build for a GPU, which needs none to be present. */
#include "workbook.h"

Test(command, a_gpu_keeps_its_own_architecture_whatever_the_flags_say) {
    char *file = scratch_file("card.cu", "#if defined __CUDA_ARCH__ && __CUDA_ARCH__ != 860\n"
                                         "#error not for this card\n"
                                         "#endif\n");
    Outcome outcome = shell("sh common/make/compile_file.sh %s/card.o /dev/null gpu %s %s "
                            "-arch=compute_86 -code=sm_86 -- -arch=sm_90 -gencode "
                            "arch=compute_75,code=sm_75",
                            scratch(), file, toolchain_setting("NVCC_COMMAND"));
    EXPECT_STATUS(outcome, 0);
    cr_expect_str_empty(outcome.output);
}
