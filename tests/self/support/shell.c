#include "shell.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

static char scratch_path[] = "/tmp/workbook-test-XXXXXX";
static bool scratch_made;

/* Keeps the text reachable, so that LeakSanitizer reports only the code under test. */
static char *kept(char *text) {
    static char **texts;
    static size_t count;
    char **grown = reallocarray(texts, count + 1, sizeof *texts);
    cr_assert(grown);
    texts = grown;
    texts[count++] = text;
    return text;
}

static char *format_list(const char *format, va_list arguments) {
    char *text = NULL;
    cr_assert(vasprintf(&text, format, arguments) >= 0);
    return kept(text);
}

char *formatted(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = format_list(format, arguments);
    va_end(arguments);
    return text;
}

Outcome shell(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *command = format_list(format, arguments);
    va_end(arguments);
    /* BXFI_MAP would make a nested Criterion program think that it is one of our workers. */
    FILE *pipe = popen(formatted("unset MAKEFLAGS MFLAGS MAKELEVEL MAKEOVERRIDES BXFI_MAP; "
                                 "exec </dev/null 2>&1; %s",
                                 command),
                       "r");
    cr_assert(pipe);
    char *output = NULL;
    size_t size = 0;
    FILE *sink = open_memstream(&output, &size);
    for (int byte = 0; (byte = fgetc(pipe)) != EOF;)
        fputc(byte, sink);
    fclose(sink);
    int status = pclose(pipe);
    return (Outcome){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                     kept(output)};
}

static void remove_scratch(void) {
    if (system(formatted("rm -rf %s", scratch_path)) != 0)
        fprintf(stderr, "could not remove %s\n", scratch_path);
}

const char *scratch(void) {
    if (!scratch_made) {
        cr_assert(mkdtemp(scratch_path));
        scratch_made = true;
        atexit(remove_scratch);
    }
    return scratch_path;
}

char *scratch_file(const char *name, const char *text) {
    char *path = formatted("%s/%s", scratch(), name);
    if (strchr(name, '/'))
        shell("mkdir -p \"$(dirname '%s')\"", path);
    FILE *file = fopen(path, "w");
    cr_assert(file, "cannot write %s", path);
    fputs(text, file);
    fclose(file);
    return path;
}

const char *build_dir(void) {
    const char *folder = getenv("TEST_BUILD_DIR");
    return folder ? folder : "build";
}

const char *toolchain_setting(const char *name) {
    char *value = shell("sed -n 's/^%s := //p' %s/toolchain.mk", name, build_dir()).output;
    value[strcspn(value, "\n")] = '\0';
    return value;
}

void require_program(const char *name) {
    if (shell("command -v %s", name).status != 0)
        cr_skip_test("%s is not installed", name);
}

char *file_text(const char *path) {
    FILE *file = fopen(path, "r");
    cr_assert(file, "cannot read %s", path);
    char *text = NULL;
    size_t room = 0;
    bool is_empty = getdelim(&text, &room, '\0', file) < 0;
    fclose(file);
    char *kept = formatted("%s", is_empty ? "" : text);
    free(text);
    return kept;
}
