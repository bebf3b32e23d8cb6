/* `make similar`: copydetect's report on a class. It reads the graded files, and changes no grade.
 */
#include "publish.h"
#include "records.h"
#include "spelling.h"

#include "base/process.h"

#include <stdlib.h>
#include <string.h>

#define LINK                                                                                       \
    "<p><a href=similar.html>Similar code</a> <span class=aside>as of the last "                   \
    "<code>make similar</code></span></p>"

char *with_similarity_link(const Settings *settings, char *page) {
    const char *end = strstr(page, "</h1>");
    if (!end || !exists(path_in(settings->to, "similar.html")) || strstr(page, LINK))
        return page;
    end += strlen("</h1>");
    char *linked = must_format("%.*s%s%s", (int)(end - page), page, LINK, end);
    free(page);
    return linked;
}

/* A group's work is there once, and an untouched skeleton not at all. Returns how many there are.
 */
static size_t gather_work(const LabRecords *records, const char *lab, const char *folder) {
    Strings owners = {0};
    for (const Record *record = records->records; record < records->records + records->count;
         record++) {
        char *owner = file_name_for(*record->group ? record->group : record->name);
        if (has_string(owners, owner))
            continue;
        char *work =
            must_format("%s/files/%s/%s", records->folder, file_name_for(record->name), lab);
        Strings files = list_files(work);
        for (size_t i = 0; i < files.count; i++) {
            Bytes text = read_typed(path_in(work, files.items[i]));
            if (!file_holds(must_format("tests/%s/skeleton/%s", lab, files.items[i]), text)) {
                char *copy = must_format("%s/%s/%s", folder, owner, file_name_for(files.items[i]));
                write_bytes(copy, text);
                if (!has_string(owners, owner))
                    add_string(&owners, owner);
            }
            free(text.data);
        }
    }
    return owners.count;
}

void write_similarity(const Settings *settings, int percent, char **tool) {
    if (percent > 99)
        die("THRESHOLD is in per cent, and must be below 100");
    LabRecords records = load_records(settings->to);
    if (!records.key)
        die("%s holds no grades; give it to 'make grade' as TO first", settings->to);
    const char *lab = split(read_text(state_path(settings, "lab"), 1 << 10), " ").items[0];
    char *folder = state_path(settings, "similar");
    remove_tree(folder);
    size_t count = gather_work(&records, lab, path_in(folder, "class"));
    if (count < 2)
        die("%s holds the work of fewer than two students", settings->to);

    Strings command = split("env --chdir", " ");
    add_string(&command, folder);
    while (*tool)
        add_string(&command, *tool++);
    add_string(&command, must_format("--display-thresh=%g", percent / 100.0));
    Strings options = split("--test-dirs class --force-language cuda --same-name --ignore-leaf "
                            "--disable-autoopen --out-file report.html "
                            "--boilerplate-dirs",
                            " ");
    for (size_t i = 0; i < options.count; i++)
        add_string(&command, options.items[i]);
    const char *given[] = {must_format("tests/%s/skeleton", lab),
                           must_format("handouts/examples/%.*s", (int)strcspn(lab, "-"), lab)};
    for (size_t i = 0; i < COUNT_OF(given); i++)
        if (exists(given[i]))
            add_string(&command, realpath(given[i], NULL));
    add_string(&command, NULL);
    if (!run_program(command.items) || !exists(path_in(folder, "report.html")))
        die("copydetect made no report");
    move_file(path_in(folder, "report.html"), path_in(settings->to, "similar.html"));
    remove_tree(folder);
    char *page = read_bytes(written_path(settings, "index.html")).data;
    if (page)
        publish(settings, "index.html", text_bytes(with_similarity_link(settings, page)));
    printf("Compared the work of %zu. The report is %s/similar.html, and the class page links to "
           "it.\n",
           count, settings->to);
}
