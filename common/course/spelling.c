#include "spelling.h"

#include <stdlib.h>
#include <string.h>
#include <unicase.h>
#include <uniconv.h>
#include <unictype.h>
#include <uninorm.h>
#include <unistr.h>

char *composed(const char *text) {
    size_t size = 0;
    return with_plain_spaces(
        (char *)u8_normalize(UNINORM_NFC, (const uint8_t *)text, strlen(text) + 1, NULL, &size));
}

char *folded(const char *text) {
    size_t size = 0;
    uint8_t *letters =
        u8_casefold((const uint8_t *)text, strlen(text) + 1, NULL, UNINORM_NFD, NULL, &size);
    uint8_t *end = letters;
    ucs4_t character = 0;
    for (const uint8_t *at = letters; (at = u8_next(&character, at));)
        if (uc_is_alnum(character))
            end += u8_uctomb(end, character, 4);
    *end = '\0';
    return (char *)letters;
}

const char *next_line(const char *line) {
    const char *end = strchrnul(line, '\n');
    return *end ? end + 1 : end;
}

char *with_plain_spaces(char *text) {
    for (char *at = text; (at = strstr(at, "\xC2\xA0"));) {
        memmove(at, at + 1, strlen(at));
        *at = ' ';
    }
    return text;
}

Bytes read_typed(const char *path) {
    Bytes raw = read_unicode(path);
    if (!raw.data || !u8_check((uint8_t *)raw.data, raw.size))
        return raw;
    char *text = (char *)u8_strconv_from_encoding(raw.data, "CP1252", iconveh_question_mark);
    free(raw.data);
    return text_bytes(text);
}
