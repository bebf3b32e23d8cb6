/* What editors do: drive gdb through its machine interface, and ask clangd about a file. */
#include "session.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

TestSuite(editor, .timeout = 60);

static FILE *to_gdb, *from_gdb;

/* Returns the first line from now on that holds `text`. */
static Outcome await(const char *text) {
    Outcome line = {0};
    for (size_t size = 0; getline(&line.output, &size, from_gdb) > 0;) {
        cr_assert(!strstr(line.output, "^error"), "%s", line.output);
        if (strstr(line.output, text))
            return line;
    }
    cr_assert_fail("gdb ended without saying %s", text);
    return line;
}

static Outcome ask(const char *command, const char *answer) {
    fprintf(to_gdb, "%s\n", command);
    fflush(to_gdb);
    return await(answer);
}

/* As VS Code's C/C++ extension does: from the program's folder, with a terminal for the program. */
static void start_as_vs_code(const char *scene) {
    const char *commands = formatted("%s/commands", scratch());
    cr_assert_eq(mkfifo(commands, S_IRUSR | S_IWUSR), 0);
    from_gdb = popen(formatted("cd %s/debug && %s --interpreter=mi --tty=%s <%s", scratch(),
                               prepared_gdb(), scratch_file("terminal", ""), commands),
                     "r");
    to_gdb = fopen(commands, "w");
    ask("-gdb-set mi-async on", "^done");
    ask(formatted("-environment-cd \"%s\"", realpath(".", NULL)), "^done");
    ask(formatted("-file-exec-and-symbols %s/debug/program", scratch()), "^done");
    ask(formatted("-exec-arguments %s", scene), "^done");
    ask("-break-insert -f main", "^done");
}

static void leave_gdb(void) {
    ask("-gdb-exit", "^exit");
    fclose(to_gdb);
    cr_expect_eq(pclose(from_gdb), 0);
}

Test(editor, stops_steps_and_reads_variables) {
    start_as_vs_code("mistakes");
    ask(formatted("-break-insert -f -c \"blockIdx.x == 1 && threadIdx.x == 3\" kernels.cu:%d",
                  line_of("barrier")),
        "^done");
    ask("-exec-run", "*stopped");
    EXPECT_IN_ORDER(ask("-exec-continue", "*stopped"), "breakpoint-hit", "sum<int, 64>",
                    realpath("tests/self/debugging/kernels.cu", NULL), "thread-id=\"2\"");
    EXPECT_IN_ORDER(ask("-thread-info", "^done"), "block (1,0,0), thread (3,0,0)");
    EXPECT_IN_ORDER(ask("-stack-list-frames --thread 1 0 1000", "^done"), "func=\"main\"");
    EXPECT_IN_ORDER(ask("-stack-list-variables --thread 2 --frame 0 2", "^done"),
                    "{name=\"i\",type=\"unsigned int\",value=\"67\"}");
    EXPECT_IN_ORDER(ask("-exec-next --thread 2", "*stopped"), "end-stepping-range");
    ask("-var-create tile * tile", "numchild=\"64\"");
    EXPECT_IN_ORDER(ask("-var-list-children --simple-values tile 63 64", "^done"), "value=\"127\"");
    EXPECT_IN_ORDER(ask("-interpreter-exec console \"cuda block 2 thread 5\"", "*stopped"), "sum<");
    EXPECT_IN_ORDER(ask("-data-evaluate-expression i", "^done,value"), "\"133\"");
    EXPECT_IN_ORDER(ask("-exec-continue", "*stopped"), "func=\"race\"");
    EXPECT_IN_ORDER(ask("-thread-info", "^done"), "thread (32,0,0)", "thread (31,0,0)");
    leave_gdb();
    EXPECT_SAYS(shell("cat %s/terminal", scratch()), "[shared-race]");
}

/* The Pause button signals the program itself. */
Test(editor, pauses_a_kernel_and_changes_its_memory) {
    start_as_vs_code("endless");
    const char *pid = strstr(ask("-exec-run", "=thread-group-started").output, "pid=\"");
    await("*stopped");
    ask("-break-insert -t wait_for", "^done");
    ask("-exec-continue", "*stopped");
    ask("-exec-continue", "*running");
    kill((pid_t)strtol(pid + strlen("pid=\""), NULL, 10), SIGINT);
    EXPECT_IN_ORDER(await("*stopped"), "SIGINT", "func=\"wait_for\"");
    ask("-data-evaluate-expression \"*(int *)flag = 0\"", "^done");
    EXPECT_IN_ORDER(ask("-exec-continue", "*stopped"), "exited-normally");
    leave_gdb();
}

static Outcome clangd_errors(const char *file) {
    return shell("clangd --log=error --check-lines=1 --compile-commands-dir=%s --check=%s",
                 build_dir(), file);
}

Test(editor, clangd_finds_true_errors_only) {
    require_program("clangd");
    shell(
        "cp .clangd tests/self/debugging/kernels.cu %s && echo 'int x = mistake;' >>%s/kernels.cu",
        scratch(), scratch());
    Outcome checked = clangd_errors(formatted("%s/kernels.cu", scratch()));
    EXPECT_SAYS(checked, "undeclared identifier 'mistake'");
    cr_expect_eq(strchr(checked.output, '\n'), strrchr(checked.output, '\n'), "%s", checked.output);

    /* One skeleton of each language. */
    Outcome skeletons =
        shell("for kind in c cu cuh; do ls tests/lab*/skeleton/*.$kind 2>&- | head -n 1; done");
    for (char *file = strtok(skeletons.output, "\n"); file; file = strtok(NULL, "\n"))
        cr_expect_str_empty(clangd_errors(file).output, "in %s", file);
}
