#include "records.h"

#include "base/alloc.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

json_t *json_text(const char *text) {
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t before = uselocale(utf8);
    char *clean = must_format("%s", text);
    for (char *at = clean; *at;) {
        wchar_t character = 0;
        size_t length = mbrtowc(&character, at, strlen(at), &(mbstate_t){0});
        if (length > 4 || !(iswprint((wint_t)character) || *at == '\n' || *at == '\t')) {
            *at = *at == '\r' ? ' ' : '?';
            length = 1;
        }
        at += length;
    }
    uselocale(before);
    if (utf8)
        freelocale(utf8);
    json_t *string = json_string(clean);
    free(clean);
    return string;
}

const char *text_field(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

int number_field(const json_t *object, const char *key) {
    return (int)json_integer_value(json_object_get(object, key));
}

char *read_text(const char *path, size_t limit) {
    char *text = must_calloc(limit + 1, 1);
    FILE *file = fopen(path, "r");
    if (!file)
        return text;
    for (size_t at = fread(text, 1, limit, file); at-- > 0;)
        if (!text[at])
            text[at] = '?';
    fclose(file);
    return text;
}
