#include "html.h"

#include "base/files.h"

#include <ctype.h>
#include <string.h>
#include <unistr.h>

void put_text(FILE *out, const char *text, size_t size, bool is_html) {
    for (const char *end = text + size; text < end;) {
        ucs4_t character = 0;
        int length = u8_mbtoucr(&character, (const uint8_t *)text, (size_t)(end - text));
        bool is_control = character < ' ' || (character >= 0x7f && character < 0xa0);
        if (length < 0 || (is_control && *text != '\n' && *text != '\t'))
            fputs(*text == '\r' ? "" : "?", out);
        else if (is_html && strchr("<>&\"'", *text))
            fprintf(out, "&#%d;", *text);
        else
            fwrite(text, 1, (size_t)length, out);
        text += length < 0 ? 1 : length;
    }
}

void put_html(FILE *out, const char *text) {
    put_text(out, text, strlen(text), true);
}

void put_link(FILE *out, const char *file_name, const char *name) {
    fputs("<a href=\"feedback/", out);
    for (const unsigned char *at = (const unsigned char *)file_name; *at; at++)
        fprintf(out, isalnum(*at) ? "%c" : "%%%02X", *at);
    fputs(".html\">", out);
    put_html(out, name);
    fputs("</a>", out);
}

void begin_page(FILE *out, const char *title, const char *heading) {
    static const char *style;
    style = style ? style : read_text("common/course/page.css", 1 << 14);
    fputs("<!DOCTYPE html>\n<html lang=en><meta charset=utf-8>\n"
          "<meta name=viewport content=\"width=device-width, initial-scale=1\">\n"
          "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; "
          "style-src 'unsafe-inline'\">\n<title>",
          out);
    put_html(out, title);
    fprintf(out, "</title>\n<style>\n%s</style>\n<h1>", style);
    put_html(out, heading);
    fputs("</h1>", out);
}
