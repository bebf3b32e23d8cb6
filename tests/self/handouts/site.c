#include "site.h"

#include <criterion/hooks.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Shorter lines, such as a call of cudaDeviceSynchronize, are in every CUDA program. */
enum { TELLTALE_LENGTH = 37 };

/* Once for all tests, and where a user's command would put it. */
ReportHook(PRE_ALL)(struct criterion_test_set *tests) {
    (void)tests;
    shell("make handouts BUILD_DIR=%s WERROR=\"$TEST_WERROR\" >%s/self/handouts.log 2>&1",
          build_dir(), build_dir());
}

const char *built_site(void) {
    const char *log = file_text(formatted("%s/self/handouts.log", build_dir()));
    cr_assert(strstr(log, "index.html in a browser") && !strstr(log, "warning"), "%s", log);
    return formatted("%s/handouts/html", build_dir());
}

glob_t paths_matching(const char *pattern) {
    glob_t found;
    cr_assert_eq(glob(pattern, GLOB_BRACE, NULL, &found), 0, "nothing matches %s", pattern);
    return found;
}

static bool leads_somewhere(const char *page, const char *address) {
    int folder_length = (int)(strrchr(page, '/') - page);
    int file_length = (int)strcspn(address, "#?");
    const char *target =
        file_length ? formatted("%.*s/%.*s", folder_length, page, file_length, address) : page;
    if (access(target, R_OK) != 0)
        return false;
    const char *anchor = strchr(address, '#');
    if (!anchor || !anchor[1])
        return true;
    const char *text = file_text(target);
    return strstr(text, formatted("id=\"%s\"", anchor + 1)) ||
           strstr(text, formatted("name=\"%s\"", anchor + 1));
}

static void check_addresses(FILE *faults, const char *page, const char *attribute) {
    const char *text = file_text(page);
    for (const char *at = text; (at = strstr(at, attribute));) {
        const char *tag = memrchr(text, '<', (size_t)(at - text));
        at += strlen(attribute);
        const char *address = formatted("%.*s", (int)strcspn(at, "\""), at);
        bool is_outside = strchr(address, ':') || strncmp(address, "//", 2) == 0;
        bool is_followed_by_hand = strncmp(tag, "<a ", 3) == 0 || strstr(address, "javascript:");
        if (is_outside ? !is_followed_by_hand : !leads_somewhere(page, address))
            fprintf(faults, "%s: %s\n", page, address);
    }
}

char *broken_links(const char *site) {
    char *list = NULL;
    size_t length = 0;
    FILE *faults = open_memstream(&list, &length);
    glob_t pages = paths_matching(formatted("%s/*.html", site));
    for (size_t i = 0; i < pages.gl_pathc; i++) {
        check_addresses(faults, pages.gl_pathv[i], " href=\"");
        check_addresses(faults, pages.gl_pathv[i], " src=\"");
    }
    fclose(faults);
    return list;
}

static char *squeezed(const char *text) {
    char *result = formatted("%s", text);
    char *end = result;
    for (; *text; text++)
        if (!isspace((unsigned char)*text) && !strchr("`*", *text))
            *end++ = *text;
    *end = '\0';
    return result;
}

char *site_text(const char *site) {
    const char *unmarked =
        "s/<[^>]*>//g; s/&#160;//g; s/&\\(lt\\|#60\\);/</g; s/&\\(gt\\|#62\\);/>/g; "
        "s/&quot;/\"/g; s/&#39;/\\x27/g; s/&\\(amp\\|#38\\);/\\&/g";
    Outcome text = shell("cd %s && LC_ALL=C sed '%s' *.html && "
                         "find . -type f ! -name '*.html' -exec grep -Ih '' {} +",
                         site, unmarked);
    cr_assert_eq(text.status, 0, "%.500s", text.output);
    return squeezed(text.output);
}

bool shows(const char *text, const char *words) {
    return strstr(text, squeezed(words));
}

char *leaked_line(const char *text, const char *path) {
    static const char *given;
    if (!given)
        given = squeezed(shell("cat tests/lab*/skeleton/* labs/*/program/* common/*.h").output);
    char *rest = file_text(path);
    for (char *line = NULL; (line = strtok_r(rest, "\n", &rest));)
        if (strlen(squeezed(line)) >= TELLTALE_LENGTH && shows(text, line) && !shows(given, line))
            return line;
    return NULL;
}
