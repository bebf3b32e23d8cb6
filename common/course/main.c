/* The commands of `course`, which make and its own jobs run from the workbook's top folder. */
#include "corrections.h"
#include "job.h"
#include "packing.h"
#include "records.h"
#include "roster.h"
#include "sandbox.h"

#include "base/files.h"
#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static const char USAGE[] = "usage: course grade NAME=value...\n"
                            "       course gradebook NAME=value...\n"
                            "       course similar TO=folder THRESHOLD=percent COPYDETECT...\n"
                            "       course gradescope RESULTS NAME=value... <MORE_SETTINGS\n"
                            "       course job SETTINGS_FILE STUDENT\n"
                            "       course confine USER limited|unlimited COMMAND...\n"
                            "       course zip FOLDER ZIP";

static char *resolved(const char *path) {
    char *real = realpath(path, NULL);
    if (!real)
        die("cannot find %s: %s", path, strerror(errno));
    return real;
}

/* Makes TO this run's, and refuses one where a run could do harm. */
static void claim_folder(const Settings *settings) {
    char *from = path_in(resolved(settings->from), "");
    bool is_new = !exists(settings->to);
    make_folders(settings->to);
    char *to = path_in(resolved(settings->to), "");
    if (starts_with(to, from) || starts_with(from, must_format("%sfiles/", to))) {
        if (is_new)
            rmdir(settings->to);
        die("TO must lie outside FROM, and FROM outside TO/files");
    }
    make_folders(state_path(settings, ""));
    chmod(state_path(settings, ""), 0700); /* the seed is there */
    int lock = open(state_path(settings, "lock"), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (lock < 0)
        die("cannot write in %s: %s", settings->to, strerror(errno));
    if (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        die("another run is grading into %s", settings->to);
    Bytes lab = read_bytes(state_path(settings, "lab"));
    char *subject = subject_of(settings);
    if (lab.data && strcmp(lab.data, subject) != 0)
        die("%s holds the grades of %s; give %s a folder of its own", settings->to, lab.data,
            subject);
    free(lab.data);
    write_bytes(state_path(settings, "lab"), text_bytes(subject));
}

/* The run gets a kit of its own, so that the workbook may be rebuilt meanwhile. The settings go to
 * the jobs in a file, since anyone can read a command line. */
static void prepare_jobs(Settings *settings) {
    char *kit = state_path(settings, "kit");
    remove_tree(kit);
    if (!run_program((char *[]){"flock", must_format("%s/../..", settings->kit), "cp", "-RP",
                                "--preserve=timestamps", "--", (char *)settings->kit, kit, NULL}))
        die("cannot write %s", kit);
    settings->kit = kit;
    Bytes text = {0};
    FILE *out = open_memstream(&text.data, &text.size);
    for (size_t i = 0; i < settings->words.count; i++)
        fprintf(out, "%s%c", settings->words.items[i], '\0');
    fprintf(out, "KIT=%s%c", kit, '\0');
    fclose(out);
    write_bytes(state_path(settings, "settings"), text);
    free(text.data);
}

static int run_job(const char *settings_path, const char *file_name) {
    Bytes text = read_bytes(settings_path);
    if (!text.data)
        die("cannot read %s; every machine must see the workbook and TO at the same paths",
            settings_path);
    Strings words = {0};
    for (const char *word = text.data; word < text.data + text.size; word += strlen(word) + 1)
        add_string(&words, word);
    Settings settings = read_settings(words);
    grade_one(&settings, file_name);
    return EXIT_SUCCESS;
}

static void place_and_grade(Class *class) {
    name_and_sort(class);
    FOR_EACH_STUDENT (student, class)
        place_files(class->settings, student);
    remove_tree(state_path(class->settings, "spool"));
    grade_class(class);
}

static int grade(Strings words) {
    Settings settings = read_settings(words);
    settings.policy = policy_for(&settings);
    Class class = {.settings = &settings};
    printf("%s, on the simulator, from %s, with %s seed%s.\n", settings.lab, settings.from,
           strcmp(settings.seed, "1") == 0 ? "the students' own" : "your",
           settings.sandbox == SANDBOX_OFF ? " and NO SANDBOX" : "");
    if (settings.policy.path)
        printf("The policy is that of %s.\n", settings.policy.path);
    Roster roster = read_roster(&settings);
    claim_folder(&settings);
    collect_corrections(&settings);
    prepare_jobs(&settings);
    take_in_class(&class);
    find_moodle_owners(&class, &roster);
    find_canvas_groups(&class, &roster);
    find_repositories(&class, &roster);
    enrol(&class, &roster);
    place_and_grade(&class);
    collect_corrections(&settings); /* the instructor may have made some meanwhile */
    apply_corrections(&class);
    apply_policy(&class);
    write_canvas(&class, &roster);
    write_moodle(&class, &roster);
    write_feedback_zips(&class);
    write_gradebook(&class);
    save_records(&class);
    print_summary(&class);
    unlink(dropped_edits_path(&settings));
    FOR_EACH_STUDENT (student, &class)
        if (student->has_failed)
            return EXIT_FAILURE;
    return EXIT_SUCCESS;
}

/* Students' code can read every command line in the container, so the seed is on the input. */
static int grade_for_gradescope(const char *results, char **words) {
    Strings all = split(read_text("/dev/stdin", 1 << 10), "\n");
    while (*words)
        add_string(&all, *words++);
    add_string(&all, "QUESTIONS=no"); /* Gradescope has its own way to mark by hand */
    Settings settings = read_settings(all);
    Class class = {.settings = &settings};
    claim_folder(&settings);
    prepare_jobs(&settings);
    take_in_one(&class);
    place_and_grade(&class);
    write_gradescope_results(&settings, class.students, results);
    return EXIT_SUCCESS;
}

static int join_term(Strings words) {
    Settings settings = read_paths(words);
    settings.policy = policy_for(&settings);
    write_term(&settings);
    return EXIT_SUCCESS;
}

static int compare_class(char **words) {
    Settings settings = read_paths((Strings){words, 2});
    write_similarity(&settings, count_of(settings.words, "THRESHOLD"), words + 2);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    const char *command = argc >= 4 ? argv[1] : "";
    if (strcmp(command, "grade") == 0)
        return grade((Strings){argv + 2, (size_t)argc - 2});
    if (strcmp(command, "gradebook") == 0)
        return join_term((Strings){argv + 2, (size_t)argc - 2});
    if (strcmp(command, "similar") == 0 && argc >= 5)
        return compare_class(argv + 2);
    if (strcmp(command, "gradescope") == 0)
        return grade_for_gradescope(argv[2], argv + 3);
    if (strcmp(command, "job") == 0)
        return run_job(argv[2], argv[3]);
    if (strcmp(command, "confine") == 0 && argc >= 5)
        confine(argv + 2);
    if (strcmp(command, "zip") != 0)
        die("%s", USAGE);
    write_zip(argv[2], argv[3]);
    return EXIT_SUCCESS;
}
