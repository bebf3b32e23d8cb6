#include "sandbox.h"

#include "base/files.h"
#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <pwd.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

/* Debian and systemd both leave these user ids free. */
enum { FIRST_USER = 60600, USER_COUNT = 500 };
enum { MAX_OUTPUT_BYTES = 4 << 20, MAX_ERROR_BYTES = 2000 };

static const char SYSTEM_FOLDERS[] =
    "/usr /bin /sbin /lib /lib32 /lib64 /etc/alternatives /etc/ld.so.cache /etc/ld.so.conf "
    "/etc/ld.so.conf.d /etc/nvcc.profile";

/* The lease is a socket's name, which ends with this process however that ends. With a user of its
 * own, a submission that uses up its processes takes none from another. */
static uid_t lease_user(void) {
    int lease = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    for (uid_t user = FIRST_USER; lease >= 0 && user < FIRST_USER + USER_COUNT; user++) {
        struct sockaddr_un name = {.sun_family = AF_UNIX};
        snprintf(name.sun_path + 1, sizeof name.sun_path - 1, "cuda-workbook-user-%u", user);
        if (!getpwuid(user) && bind(lease, (struct sockaddr *)&name, sizeof name) == 0)
            return user;
    }
    die("no user id is free from %d upwards", FIRST_USER);
}

Sandbox new_sandbox(const Settings *settings, const char *folder) {
    bool changes_user = geteuid() == 0 && settings->sandbox != SANDBOX_OFF;
    return (Sandbox){settings, folder, changes_user ? lease_user() : 0};
}

static Strings kit_lines(const Sandbox *sandbox, const char *name) {
    return split(read_text(path_in(sandbox->settings->kit, name), 1 << 16), "\n");
}

static void add_words(Strings *command, const char *text) {
    Strings words = split(text, " ");
    for (size_t i = 0; i < words.count; i++)
        add_string(command, words.items[i]);
}

static void add_mount(Strings *command, const char *option, const char *from, const char *to) {
    add_string(command, option);
    add_string(command, from);
    add_string(command, to);
}

static bool lies_within(const char *path, const char *folder) {
    return starts_with(path_in(path, ""), path_in(folder, ""));
}

/* The instructor's folders may lie within one that is shown, as /usr/src/workbook does. */
static Strings private_paths(const Settings *settings, Strings shown) {
    const char *const paths[] = {".",          getenv("HOME"),   settings->from,
                                 settings->to, settings->roster, settings->groups};
    Strings hidden = {0};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        char *path = paths[i] ? realpath(paths[i], NULL) : NULL;
        bool is_shown = false;
        for (size_t n = 0; path && n < shown.count; n++)
            is_shown |= lies_within(path, shown.items[n]);
        if (is_shown && !has_string(hidden, path))
            add_string(&hidden, path);
        else
            free(path);
    }
    return hidden;
}

static int compare_texts(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Mounts come in the order of their paths, so the innermost decides what is seen. */
static void add_view(Strings *command, const Sandbox *sandbox) {
    Strings shown = split(SYSTEM_FOLDERS, " "), tools = kit_lines(sandbox, "folders");
    for (size_t i = 0; i < tools.count; i++)
        add_string(&shown, tools.items[i]);
    Strings hidden = private_paths(sandbox->settings, shown), all = shown;
    for (size_t i = 0; i < hidden.count; i++)
        add_string(&all, hidden.items[i]);
    qsort(all.items, all.count, sizeof *all.items, compare_texts);
    for (size_t i = 0; i < all.count; i++) {
        const char *path = all.items[i];
        bool is_hidden = has_string(hidden, path);
        /* bubblewrap would make the folders above for root alone. */
        if (exists(path) && last_component(path) > path + 1) {
            add_words(command, "--perms 0755 --dir");
            add_string(command, must_format("%.*s", (int)(last_component(path) - path - 1), path));
        }
        if (is_hidden && exists(path_in(path, "."))) {
            add_words(command, "--size 4096 --tmpfs");
            add_string(command, path);
        } else {
            add_mount(command, "--ro-bind-try", is_hidden ? "/dev/null" : path, path);
        }
    }
}

static void add_bubblewrap(Strings *command, const Sandbox *sandbox, bool may_write) {
    add_string(command, read_text(path_in(sandbox->settings->kit, "bwrap"), 1 << 12));
    /* A process 1 of bubblewrap's own would hold the output open, for all inside to write to. */
    add_words(command, "--unshare-pid --unshare-net --unshare-ipc --unshare-uts "
                       "--unshare-cgroup-try --hostname sandbox --as-pid-1 --new-session "
                       "--die-with-parent --cap-drop ALL");
    if (sandbox->user)
        add_words(command, "--cap-add CAP_SETUID --cap-add CAP_SETGID");
    add_words(command, "--proc /proc --dev /dev --perms 01777 --size 67108864 --tmpfs /dev/shm "
                       "--remount-ro /dev --perms 01777 --size 268435456 --tmpfs /tmp");
    add_view(command, sandbox);
    add_mount(command, "--ro-bind", sandbox->folder, "/graded");
    if (may_write)
        add_mount(command, "--bind", path_in(sandbox->folder, "work"), "/graded/work");
    add_words(command, "--remount-ro / --chdir /graded");
}

/* The limit on processes counts all of a user's, unless the kernel counts a namespace's apart. */
static bool counts_own_processes(const Sandbox *sandbox) {
    struct utsname system;
    return sandbox->user || (sandbox->settings->sandbox == SANDBOX_BUBBLEWRAP &&
                             uname(&system) == 0 && strverscmp(system.release, "5.14") >= 0);
}

static _Noreturn void start_step(const Sandbox *sandbox, Step step, const int files[3]) {
    Strings command = {0}, environment = kit_lines(sandbox, "environment");
    bool is_wrapped = sandbox->settings->sandbox == SANDBOX_BUBBLEWRAP;
    if (is_wrapped)
        add_bubblewrap(&command, sandbox, step.may_write);
    add_words(&command, must_format("build/objects/course confine %u %s", sandbox->user,
                                    counts_own_processes(sandbox) ? "limited" : "unlimited"));
    for (char *const *word = step.command; *word; word++)
        add_string(&command, *word);
    add_string(&command, NULL);
    add_string(&environment, NULL);

    for (int i = 0; i < 3; i++)
        dup2(files[i], i);
    closefrom(3);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    setsid();
    if (is_wrapped || chdir(sandbox->folder) == 0)
        execve(command.items[0], command.items, environment.items);
    perror(command.items[0]);
    _exit(127);
}

static char *text_of(FILE *file, size_t limit) {
    char *text = read_text(must_format("/proc/self/fd/%d", fileno(file)), limit);
    fclose(file);
    return text;
}

static void give_work_to(const Sandbox *sandbox, uid_t user) {
    char *work = path_in(sandbox->folder, "work");
    if (sandbox->user &&
        !run_program((char *[]){"chown", "-RhP", must_format("%u", user), work, NULL}))
        die("cannot hand %s to user %u", work, user);
}

Ending run_step(const Sandbox *sandbox, Step step) {
    FILE *output = tmpfile(), *errors = tmpfile();
    int input[2];
    if (!output || !errors || pipe(input) != 0 || fchmod(input[0], 0444) != 0 ||
        write(input[1], step.input, strlen(step.input)) < 0)
        die("cannot prepare a sandbox: %s", strerror(errno));
    close(input[1]);
    if (step.may_write)
        give_work_to(sandbox, sandbox->user);
    pid_t child = fork();
    if (child < 0)
        die("cannot start a sandbox: %s", strerror(errno));
    if (child == 0)
        start_step(sandbox, step, (int[]){input[0], fileno(output), fileno(errors)});
    close(input[0]);
    Ending ending = watch(child, step.seconds, sandbox->settings->memory_mb);
    if (step.may_write)
        give_work_to(sandbox, 0);
    ending.output = text_of(output, MAX_OUTPUT_BYTES);
    ending.errors = text_of(errors, MAX_ERROR_BYTES);
    return ending;
}

static void limit(int resource, rlim_t most) {
    struct rlimit present;
    getrlimit(resource, &present);
    most = present.rlim_max < most ? present.rlim_max : most;
    if (setrlimit(resource, &(struct rlimit){most, most}) != 0)
        die("cannot set a limit: %s", strerror(errno));
}

/* Only a process of root's is ended by the death of bubblewrap, which is root's too. So this one
 * stays behind as that, and takes the whole sandbox with it. Returns in the child. */
static void leave_a_keeper(void) {
    pid_t child = prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 ? fork() : -1;
    if (child < 0)
        die("cannot start a process: %s", strerror(errno));
    if (child == 0)
        return;
    int status = 0;
    for (pid_t ended = 0; ended != child;)
        if ((ended = wait(&status)) < 0)
            _exit(EXIT_FAILURE);
    _exit(status != 0);
}

void confine(char **arguments) {
    uid_t user = (uid_t)strtoul(arguments[0], NULL, 10);
    if (user)
        leave_a_keeper();
    if (user && (setgroups(0, NULL) != 0 || setgid(user) != 0 || setuid(user) != 0))
        die("cannot become user %u: %s", user, strerror(errno));
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 || prctl(PR_SET_PDEATHSIG, SIGKILL) != 0)
        die("cannot give up privileges: %s", strerror(errno));
    if (strcmp(arguments[1], "limited") == 0)
        limit(RLIMIT_NPROC, 256);
    limit(RLIMIT_DATA, (rlim_t)4 << 30);
    limit(RLIMIT_FSIZE, 64 << 20);
    limit(RLIMIT_NOFILE, 256);
    limit(RLIMIT_CORE, 0);
    /* If the machine runs out of memory, this is what should go. */
    FILE *priority = fopen("/proc/self/oom_score_adj", "w");
    if (priority) {
        fputs("1000", priority);
        fclose(priority);
    }
    execvp(arguments[2], arguments + 2);
    die("cannot run %s: %s", arguments[2], strerror(errno));
}
