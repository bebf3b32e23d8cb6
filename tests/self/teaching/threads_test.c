/* The compiler adds the runtime's lock (see common/sim/runtime/threads.c), and a race shows only
 * by luck, so this reads what was compiled. */
#include "shell.h"

Test(host_threads, every_call_but_the_callbacks_takes_its_turn) {
    static const char *const ARCHIVES[] = {"sim-solver.a", "sanitized/sim.a"};
    for (size_t i = 0; i < sizeof ARCHIVES / sizeof ARCHIVES[0]; i++) {
        Outcome calls =
            shell("objdump -dr %s/objects/%s | awk '"
                  "/>:$/ { name = $2 }"
                  "/^[0-9a-f]+ <(__)?cu(da|blas|solver)[A-Za-z0-9_]*>:$/ { calls[name] }"
                  "/__cyg_profile_func_enter/ { locked[name] }"
                  "END { for (name in calls) print name, (name in locked ? \"waits\" : \"races\") }"
                  "' | grep -v -e cudaLaunchHostFunc -e cudaStreamAddCallback "
                  /* These, of host/, share nothing. */
                  "-e 'Get[A-Za-z]*\\(Name\\|String\\)>' -e CallConfiguration -e '__cuda.*Kernel>'",
                  build_dir(), ARCHIVES[i]);
        EXPECT_SAYS(calls, "<cudaMalloc>: waits");
        EXPECT_SILENT_ON(calls, "races");
    }
}
