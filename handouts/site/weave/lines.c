#include "lines.h"

#include "base/files.h"
#include "page.h"

#include <string.h>

Strings lines_of(const char *text) {
    Strings lines = {0};
    while (*text) {
        const char *end = strchrnul(text, '\n'), *next = *end ? end + 1 : end;
        while (end > text && strchr(" \t\r", end[-1]))
            end--;
        add_string(&lines, must_format("%.*s", (int)(end - text), text));
        text = next;
    }
    return lines;
}

Strings lines_of_file(const char *path) {
    const char *text = read_unicode(path).data;
    if (!text)
        fail("cannot read %s", path);
    return lines_of(text);
}

char *joined(Strings lines, size_t first, size_t end) {
    return join((Strings){lines.items + first, end - first}, "\n");
}
