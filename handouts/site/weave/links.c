#include "links.h"

#include "base/files.h"
#include "page.h"

#include <ctype.h>
#include <glob.h>
#include <stdio.h>
#include <string.h>

static const char HANDOUTS[] = "handouts/";

static bool ends_with(const char *text, const char *end) {
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

Strings matching_paths(const char *pattern) {
    glob_t found = {0};
    glob(pattern, GLOB_BRACE, NULL, &found);
    return (Strings){found.gl_pathv, found.gl_pathc};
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
            add_string(&parts, part);
    }
    return parts.count > 0 ? join(parts, "/") : ".";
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

static Link link_to_page(const char *path, const char *fragment) {
    const char *id = page_id(path);
    if (fragment)
        return (Link){.address = must_format("%s.html#%s-%s", id, id, slug(fragment))};
    if (!is_subpage(path) || has_string(page.shown, path))
        return (Link){.address = must_format("%s.html", id)};
    add_string(&page.shown, path);
    return (Link){.command = must_format("\\subpage %s", id)};
}

Link link_to(const char *target) {
    if (strstr(target, "://"))
        return (Link){.address = target};
    const char *path = resolve(target);
    if (!exists(path) && !is_withheld(path))
        fail("a link leads to %s, which does not exist", path);
    if (is_withheld(path) || !strchr(path + 1, '.'))
        return (Link){0};
    if (starts_with(path, HANDOUTS) && ends_with(path, ".md"))
        return link_to_page(path, strchr(target, '#'));
    if (is_picture(path))
        return (Link){.address = path + strlen(HANDOUTS)};
    if (exists(must_format("%s/reference/%s", page.stage, path)))
        return (Link){.command = must_format("\\ref %s", path)};
    return (Link){0};
}

void put_image(const char *description, const char *target) {
    const char *path = resolve(target);
    if (is_withheld(path))
        return;
    if (!is_picture(path))
        fail("there is no picture %s: it must be an SVG or PNG file below %s", path, HANDOUTS);
    add_string(&page.shown, path);
    const char *address = path + strlen(HANDOUTS);
    printf("<a href=\"%s\"><img class=\"figure\" src=\"%s\" alt=\"%s\"/></a>", address, address,
           plain_title(description));
}

void put_remaining_subpages(void) {
    Strings pages = matching_paths(must_format("%s/*.md", folder_of(page.path)));
    bool has_heading = false;
    for (size_t i = 0; i < pages.count; i++) {
        if (!is_subpage(pages.items[i]) || has_string(page.shown, pages.items[i]))
            continue;
        if (!has_heading)
            put_heading(2, "More pages");
        has_heading = true;
        printf("- \\subpage %s\n", page_id(pages.items[i]));
    }
}
