/* Telling the toolkit's headers from the user's files, however the toolkit is laid out. */
#include "shell.h"

#include "base/place.h"

#include <stdlib.h>

static bool include_offers(const char *name) {
    char *top = realpath(scratch(), NULL);
    scratch_file(name, "");
    bool offers = folder_offers(formatted("%s/include", top), formatted("%s/%s", top, name));
    free(top);
    return offers;
}

Test(headers, are_those_below_the_folder) {
    cr_expect(include_offers("include/cub/cub.cuh"));
    cr_expect_not(include_offers("include-mine/cub/cub.cuh"));
    cr_expect_not(include_offers("work/cub/cub.cuh"));
}

Test(headers, may_be_linked_singly_or_by_the_folder) {
    Outcome linked = shell("cd %s && mkdir include && "
                           "ln -s ../runtime/include/mma.h ../cccl/include/cub include",
                           scratch());
    EXPECT_STATUS(linked, 0);
    cr_expect(include_offers("runtime/include/mma.h"));
    cr_expect(include_offers("cccl/include/cub/block/block_reduce.cuh"));
    cr_expect_not(include_offers("work/mma.h"));
    cr_expect_not(include_offers("runtime/include/mine.h"));
}

Test(headers, of_the_system_are_never_the_users) {
    cr_expect_not(is_users_file("/usr/include/any.h"));
    cr_expect_not(is_users_file("/usr/local/include/any.h"));
    cr_expect(is_users_file("/usr/local/src/labs/any.h"));
}
