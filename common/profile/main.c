/* usage: profile-page FOLDER SUBJECT STATUS GPU PAGE
 * Prints the summary and writes the page of `make profile`. FOLDER holds what the runs left, and
 * STATUS is the simulated program's. GPU is the name of the one that measured, or empty. */
#include "profile.h"

#include "base/files.h"
#include "base/process.h"

#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv) {
    if (argc != 6)
        die("usage: profile-page FOLDER SUBJECT STATUS GPU PAGE");
    const char *status = argv[3], *path = argv[5];
    Profile profile = read_profile(argv[1]);
    bool is_task = profile.subject != NULL, has_failed = strcmp(status, "0") != 0,
         is_sampled = false;
    profile.subject = is_task ? profile.subject : argv[2];
    profile.gpu = exists(path_in(argv[1], "measured")) ? argv[4] : "";
    if (json_array_size(profile.timeline) == 0 && has_failed)
        return EXIT_FAILURE; /* the program has said why */
    if (json_array_size(profile.timeline) == 0)
        die("there is nothing to profile: no kernel ran, and nothing was copied");
    for (size_t i = 0; i < profile.kernel_count; i++)
        is_sampled |= profile.kernels[i].estimate.is_sampled;
    if (is_sampled && !is_task)
        add_string(&profile.warnings,
                   "Only a sample of the blocks ran, so its results are wrong, and mistakes "
                   "were not looked for. SAMPLE=no runs them all.");
    if (has_failed)
        add_string(
            &profile.warnings,
            must_format("The program ended with status %s. This is what ran until then.", status));

    Bytes page = {0};
    FILE *out = open_memstream(&page.data, &page.size);
    write_page(out, &profile);
    fclose(out);
    write_bytes(path, page);
    print_summary(stdout, &profile);
    printf("\nOpen %s in a browser.\n", path);
    return has_failed && (is_task || !is_sampled);
}
