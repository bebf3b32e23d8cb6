/* The copies and kernels in time: a row for each stream, and then their sums. */
#include "profile.h"

enum { MOST_STREAMS = 16, MOST_SPANS = 2000 };

static const struct {
    const char *kind, *label;
} KINDS[] = {{"upload", "Memcpy HtoD"},        {"kernel", "Kernels"},
             {"library", "Libraries (rough)"}, {"download", "Memcpy DtoH"},
             {"device-copy", "Memcpy DtoD"},   {"fill", "Memset"}};

static void write_span(FILE *out, const json_t *span, double end_us) {
    char *name = html(text_field(span, "name"));
    fprintf(out, "<i class=\"%s\" style=\"left:%.3f%%;width:%.3f%%\" title=\"%s: %s estimated",
            text_field(span, "kind"), 100 * real_field(span, "estimated_start_us") / end_us,
            100 * span_us(span) / end_us, name, time_text(span_us(span)));
    if (json_object_get(span, "measured_us"))
        fprintf(out, ", %s measured", time_text(real_field(span, "measured_us")));
    fprintf(out, "; %s\">%s</i>\n", bytes_text(real_field(span, "bytes")),
            span_us(span) > end_us / 20 ? name : "");
}

/* Returns whether all of them are drawn. */
static bool write_streams(FILE *out, const Profile *profile) {
    size_t count = json_array_size(profile->timeline), drawn = 0;
    int stream = -1;
    for (int row = 0; row < MOST_STREAMS; row++) {
        int last = stream;
        for (size_t i = 0; i < count; i++) {
            int number = number_field(json_array_get(profile->timeline, i), "stream");
            stream = number > last && (stream == last || number < stream) ? number : stream;
        }
        if (stream == last)
            break;
        fprintf(out, "<b>%s</b><div class=\"stream\">\n",
                stream ? must_format("Stream %d", stream) : "Default stream");
        for (size_t i = 0; i < count && i < MOST_SPANS; i++)
            if (number_field(json_array_get(profile->timeline, i), "stream") == stream) {
                write_span(out, json_array_get(profile->timeline, i), profile->end_us);
                drawn++;
            }
        fputs("</div>\n", out);
    }
    return drawn == count;
}

static void write_sum(FILE *out, const Profile *profile, const char *kind, const char *label) {
    size_t index = 0, count = 0, measured = 0;
    double measured_us = 0;
    json_t *span = NULL;
    json_array_foreach (profile->timeline, index, span)
        if (field_is(span, "kind", kind)) {
            count++;
            measured += json_object_get(span, "measured_us") != NULL;
            measured_us += real_field(span, "measured_us");
        }
    if (count == 0)
        return;
    fprintf(out, "<span><i class=\"%s\"></i>%s: %zu in %s", kind, label, count,
            time_text(time_of(profile, kind)));
    if (measured == count)
        fprintf(out, " estimated, %s measured", time_text(measured_us));
    fputs("</span>\n", out);
}

void write_timeline(FILE *out, const Profile *profile) {
    fputs("<div class=\"timeline\">\n", out);
    bool is_whole = write_streams(out, profile);
    fprintf(
        out,
        "<b></b><div class=\"axis\"><span>0</span><span>%s</span><span>%s</span></div></div>\n<p "
        "class=\"key\">\n",
        time_text(profile->end_us / 2), time_text(profile->end_us));
    for (size_t i = 0; i < COUNT_OF(KINDS); i++)
        write_sum(out, profile, KINDS[i].kind, KINDS[i].label);
    fputs("</p>\n", out);
    if (!is_whole)
        fprintf(out,
                "<p class=\"aside\">Only the first %d pieces of work in the first %d streams are "
                "drawn.</p>\n",
                MOST_SPANS, MOST_STREAMS);
}
