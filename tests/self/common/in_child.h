/* For testing code that ends its process. */
#ifndef IN_CHILD_H
#define IN_CHILD_H

#include "shell.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* The child shares the test's exit handlers, which must not run twice. */
static inline void leave_at_once(int status, void *unused) {
    (void)unused;
    fflush(NULL);
    _exit(status);
}

/* Runs `body` in a child process. The status is 0 if `body` returns. */
static inline Outcome in_child(void (*body)(void)) {
    char *log = scratch_file("child.log", "");
    fflush(NULL);
    pid_t child = fork();
    cr_assert(child >= 0);
    if (child == 0) {
        if (!freopen(log, "a", stdout) || !freopen(log, "a", stderr))
            abort();
        on_exit(leave_at_once, NULL);
        body();
        leave_at_once(0, NULL);
    }
    int status;
    cr_assert_eq(waitpid(child, &status, 0), child);
    return (Outcome){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                     shell("cat %s", log).output};
}

#endif
