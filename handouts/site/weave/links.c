/* Links are written from file to file, so that they work in the sources too. */
#include "weave.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char HANDOUTS[] = "handouts/";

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

/* A folder's README stands for the folder. */
char *page_id(const char *path) {
    char *name = must_format("%s", path + strlen(HANDOUTS));
    name[strlen(name) - strlen(ends_with(name, "README.md") ? "README.md" : ".md")] = '\0';
    for (char *slash = name; (slash = strchr(slash, '/'));)
        *slash = '-';
    return *name ? slug(starts_with(name, "labs-") ? name + strlen("labs-") : name) : "index";
}

static char *folder_of(const char *path) {
    return must_format("%.*s", (int)(strrchr(path, '/') - path), path);
}

char *resolve(const char *target) {
    char *path = must_format("%s/%.*s", folder_of(page.path), (int)strcspn(target, "#"), target);
    if (*target == '#')
        path = must_format("%s", page.path);
    Strings parts = {0};
    for (const char *part = NULL; (part = strtok_r(path, "/", &path));) {
        if (strcmp(part, "..") == 0 && parts.count == 0)
            fail("%s lies outside the workbook", target);
        else if (strcmp(part, "..") == 0)
            parts.count--;
        else if (strcmp(part, ".") != 0)
            add(&parts, part);
    }
    char *resolved = joined(parts, 0, parts.count);
    for (char *gap = resolved; (gap = strchr(gap, '\n'));)
        *gap = '/';
    return *resolved ? resolved : ".";
}

/* A students' copy has no solutions, and may have only some of the labs. */
static bool is_withheld(const char *path) {
    const char *lab = strstr(path, "/lab");
    while (lab && !isdigit((unsigned char)lab[strlen("/lab")]))
        lab = strstr(lab + 1, "/lab");
    if (lab && matching_paths(must_format("labs%.*s-*", (int)strcspn(lab, "-"), lab)).count == 0)
        return true;
    return starts_with(path, "solutions") || (!exists("solutions") && !exists(path));
}

/* build.sh copies these into the site. */
static bool is_picture(const char *path) {
    return starts_with(path, HANDOUTS) && (ends_with(path, ".svg") || ends_with(path, ".png")) &&
           exists(path);
}

static bool is_subpage(const char *path) {
    return ends_with(page.path, "/README.md") && strcmp(page.id, "index") != 0 &&
           strcmp(folder_of(path), folder_of(page.path)) == 0 && strcmp(path, page.path) != 0;
}

static void put_anchor(const char *text, const char *address) {
    printf("<a href=\"%s\">", address);
    put_prose(text);
    printf("</a>");
}

static void put_page_link(const char *text, const char *path, const char *fragment) {
    const char *id = page_id(path);
    if (fragment) {
        put_anchor(text, must_format("%s.html#%s-%s", id, id, slug(fragment)));
    } else if (is_subpage(path) && !contains(page.shown, path)) {
        add(&page.shown, path);
        printf("\\subpage %s \"%s\"", id, plain_title(text));
    } else {
        put_anchor(text, must_format("%s.html", id));
    }
}

void put_link(const char *text, const char *target) {
    if (strstr(target, "://")) {
        put_anchor(text, target);
        return;
    }
    const char *path = resolve(target);
    if (!exists(path) && !is_withheld(path))
        fail("a link leads to %s, which does not exist", path);
    bool is_in_site = !is_withheld(path) && strchr(path + 1, '.');
    if (is_in_site && starts_with(path, HANDOUTS) && ends_with(path, ".md"))
        put_page_link(text, path, strchr(target, '#'));
    else if (is_in_site && is_picture(path))
        put_anchor(text, path + strlen(HANDOUTS));
    else if (is_in_site && exists(must_format("%s/reference/%s", page.stage, path)))
        printf("\\ref %s \"%s\"", path, plain_title(text));
    else
        put_prose(text);
}

void put_image(const char *description, const char *target) {
    const char *path = resolve(target);
    if (is_withheld(path))
        return;
    if (!is_picture(path))
        fail("there is no picture %s: it must be an SVG or PNG file below %s", path, HANDOUTS);
    add(&page.shown, path);
    const char *address = path + strlen(HANDOUTS);
    printf("<a href=\"%s\"><img class=\"figure\" src=\"%s\" alt=\"%s\"/></a>", address, address,
           plain_title(description));
}

void put_remaining_subpages(void) {
    Strings pages = matching_paths(must_format("%s/*.md", folder_of(page.path)));
    bool has_heading = false;
    for (size_t i = 0; i < pages.count; i++) {
        if (!is_subpage(pages.at[i]) || contains(page.shown, pages.at[i]))
            continue;
        if (!has_heading)
            put_heading(2, "More pages");
        has_heading = true;
        printf("- \\subpage %s\n", page_id(pages.at[i]));
    }
}
