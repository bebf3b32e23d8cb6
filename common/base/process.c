#include "base/process.h"

#include "base/alloc.h"

#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

void die(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *message = NULL;
    fflush(stdout);
    if (vasprintf(&message, format, arguments) >= 0) /* one write, among parallel jobs */
        fprintf(stderr, "error: %s\n", message);
    va_end(arguments);
    exit(2);
}

static bool run_with(const posix_spawn_file_actions_t *actions, char *const *arguments) {
    pid_t child = 0;
    int status = 0;
    return posix_spawnp(&child, arguments[0], actions, NULL, arguments, environ) == 0 &&
           waitpid(child, &status, 0) == child && status == 0;
}

bool run_program(char *const *arguments) {
    return run_with(NULL, arguments);
}

char *output_of(char *const *arguments) {
    int output = memfd_create("output", MFD_CLOEXEC);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    char *text = NULL;
    if (output >= 0 && run_with(&actions, arguments)) {
        size_t size = (size_t)lseek(output, 0, SEEK_END);
        text = must_calloc(size + 1, 1);
        (void)!pread(output, text, size, 0);
    }
    posix_spawn_file_actions_destroy(&actions);
    close(output);
    return text;
}
