/* Strings, and lines from files and commands. */
#include "weave.h"

#include <errno.h>
#include <glob.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

void fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s:%d: error: ", page.path, page.line);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

bool ends_with(const char *text, const char *end) {
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

bool exists(const char *path) {
    return access(path, F_OK) == 0;
}

void add(Strings *strings, const char *text) {
    *APPEND(strings->at, strings->count) = must_format("%s", text);
}

bool contains(Strings strings, const char *text) {
    for (size_t i = 0; i < strings.count; i++)
        if (strcmp(strings.at[i], text) == 0)
            return true;
    return false;
}

Strings words_of(const char *text) {
    Strings words = {0};
    char *rest = must_format("%s", text);
    for (const char *word = NULL; (word = strtok_r(rest, " \t", &rest));)
        add(&words, word);
    return words;
}

static Strings lines_of_stream(FILE *stream) {
    static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
    Strings lines = {0};
    char *line = NULL;
    size_t room = 0;
    for (ssize_t length = 0; (length = getline(&line, &room, stream)) >= 0;) {
        while (length > 0 && strchr(" \t\r\n", line[length - 1]))
            line[--length] = '\0';
        add(&lines, starts_with(line, BYTE_ORDER_MARK) ? line + strlen(BYTE_ORDER_MARK) : line);
    }
    free(line);
    fclose(stream);
    return lines;
}

Strings lines_of_file(const char *path) {
    FILE *file = fopen(path, "r");
    if (!file)
        fail("cannot read %s: %s", path, strerror(errno));
    return lines_of_stream(file);
}

Strings lines_of_command(const char *const arguments[], int *status) {
    int ends[2];
    pid_t child = pipe(ends) == 0 ? fork() : -1;
    if (child < 0)
        fail("cannot run %s: %s", arguments[0], strerror(errno));
    if (child == 0) {
        dup2(ends[1], STDOUT_FILENO);
        execvp(arguments[0], (char *const *)arguments);
        _exit(127);
    }
    close(ends[1]);
    Strings lines = lines_of_stream(fdopen(ends[0], "r"));
    waitpid(child, status, 0);
    *status = WIFEXITED(*status) ? WEXITSTATUS(*status) : EXIT_FAILURE;
    return lines;
}

Strings matching_paths(const char *pattern) {
    glob_t found = {0};
    glob(pattern, GLOB_BRACE, NULL, &found);
    return (Strings){found.gl_pathv, found.gl_pathc};
}

char *joined(Strings lines, size_t first, size_t end) {
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    for (size_t i = first; i < end; i++)
        fprintf(stream, "%s%s", i > first ? "\n" : "", lines.at[i]);
    fclose(stream);
    return text;
}
