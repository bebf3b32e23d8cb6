#include "page.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Page page;

void fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s:%d: error: ", page.path, page.line);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

char *slug(const char *heading) {
    char *result = must_calloc(strlen(heading) + 1, 1);
    size_t length = 0;
    for (const char *at = heading; *at; at++) {
        if (isalnum((unsigned char)*at))
            result[length++] = (char)tolower(*at);
        else if (strchr(" -", *at) && length > 0 && result[length - 1] != '-')
            result[length++] = '-';
    }
    if (length > 0 && result[length - 1] == '-')
        result[length - 1] = '\0';
    return result;
}

char *plain_title(const char *title) {
    char *plain = must_calloc(strlen(title) + 1, 1);
    for (char *end = plain; *title; title++)
        if (!strchr("`\"\\<>", *title))
            *end++ = (char)(*title == '\n' ? ' ' : *title);
    return plain;
}

void put_heading(int level, const char *title) {
    if (level == 1) {
        if (strcmp(page.id, "index") == 0)
            printf("\\mainpage %s\n\n", plain_title(title));
        else
            printf("\\page %s %s\n\n", page.id, plain_title(title));
        return;
    }
    const char *anchor = slug(title);
    for (int repeat = 1; has_string(page.anchors, anchor); repeat++)
        anchor = must_format("%s-%d", slug(title), repeat);
    add_string(&page.anchors, anchor);
    const char *command = level == 2 ? "section" : level == 3 ? "subsection" : "subsubsection";
    printf("\n\\%s %s-%s %s\n\n", command, page.id, anchor, plain_title(title));
}
