#include "cuda_program.h"

Outcome run_cuda_program(const char *environment, const char *program, const char *arguments) {
    Outcome plain = shell("%s %s/self/%s %s", environment, build_dir(), program, arguments);
    Outcome sanitized =
        shell("%s %s/self/%s.sanitized %s", environment, build_dir(), program, arguments);
    EXPECT_STATUS(sanitized, plain.status);
    EXPECT_SILENT_ON(sanitized, "Sanitizer");
    EXPECT_SILENT_ON(sanitized, "runtime error:");
    return plain;
}
