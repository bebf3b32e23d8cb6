#include "spelling.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unicase.h>
#include <uniconv.h>
#include <uninorm.h>
#include <unistr.h>

char *composed(const char *text) {
    size_t size = 0;
    return (char *)u8_normalize(UNINORM_NFC, (const uint8_t *)text, strlen(text) + 1, NULL, &size);
}

char *folded(const char *text) {
    size_t size = 0;
    uint8_t *letters =
        u8_casefold((const uint8_t *)text, strlen(text) + 1, NULL, UNINORM_NFC, NULL, &size);
    uint8_t *end = letters;
    for (const uint8_t *at = letters; *at; at++)
        if (*at > 127 || isalnum(*at))
            *end++ = *at;
    *end = '\0';
    return (char *)letters;
}

const char *next_line(const char *line) {
    const char *end = strchrnul(line, '\n');
    return *end ? end + 1 : end;
}

Bytes read_typed(const char *path) {
    Bytes raw = read_unicode(path);
    if (!raw.data || !u8_check((uint8_t *)raw.data, raw.size))
        return raw;
    char *text = (char *)u8_strconv_from_encoding(raw.data, "CP1252", iconveh_question_mark);
    free(raw.data);
    return text_bytes(text);
}
