#include "shared/declarations.h"

TASK(count_host_bytes, HostCounting, .reference = count_host);

Test(host, plain_whole_blocks) {
    TRY(count_host_bytes, {.n = 256}, {.n = 8192});
}

Test(host, partial_last_block) {
    TRY(count_host_bytes, {.n = 0}, {.n = 1}, {.n = 1001});
}
