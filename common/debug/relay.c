#include "relay.h"

#include "base/files.h"
#include "breakpoints.h"
#include "debug/addresses.h"
#include "debug/control.h"
#include "peers.h"

#include <inttypes.h>
#include <stdlib.h>

/* Each View is a thread whose number is above any of Linux's. */
enum { FIRST_KERNEL_THREAD = 5000000, HOST = -1 };

/* A byte that tells commands.gdb whether the focus is about to move. */
#define MOVE_FLAG (CODE_BASE - 1)

static int selected = HOST; /* or a View */
static bool moves_focus;

/* gdb ties `watch d[3]` to the thread whose variable d is, and passes over other threads' accesses.
 * So a kernel's access that gdb did not show is reported again as the host's. */
static char unshown_watch[sizeof "T05awatch:0000000000000000;"];
static bool is_watch_repeated;

static char *to_hex(const char *text) {
    char *digits = must_calloc(2 * strlen(text) + 1, 1);
    for (size_t i = 0; text[i]; i++)
        snprintf(digits + 2 * i, sizeof "00", "%02x", (unsigned char)text[i]);
    return digits;
}

/* For text that holds a thread's name, "pPROCESS.THREAD". */
static int view_named(const char *text) {
    const char *dot = strchr(text, '.');
    long view = dot ? strtol(dot + 1, NULL, 16) - FIRST_KERNEL_THREAD : HOST;
    return view >= 0 && view < VIEW_COUNT ? (int)view : HOST;
}

/* The answer lasts until gdbserver's next. */
static Packet pass_on(Packet request) {
    send_packet(&gdbserver, request);
    Packet answer = receive_from_gdbserver();
    for (; answer.text[0] == 'O' && answer.text[1] != 'K'; answer = receive_from_gdbserver())
        send_packet(&gdb, answer);
    send_packet(&gdb, answer);
    return answer;
}

/* Memory is to move in hexadecimal only. */
static void negotiate(Packet request) {
    char *features = ask_gdbserver(request.text).text, *binary = strstr(features, "binary-upload+");
    if (binary)
        *strchr(binary, '+') = '-';
    send_text(&gdb, "%s", features);
}

/* gdbserver would quote the `< input` of `run < input`, so prepare.sh's wrapper is given it. */
static char *take_redirections(const char *request) {
    Strings words = split(request, ";");
    char *kept = "vRun", *redirections = "";
    for (size_t i = 1; i < words.count; i++) {
        const char *word = words.items[i];
        if (*redirections || matches(word, "^(32)?3[ce]", NULL)) /* <, > or 2> */
            redirections = must_format("%s20%s", redirections, word);
        else
            kept = must_format("%s;%s", kept, word);
    }
    ask_gdbserver(
        must_format("QEnvironmentHexEncoded:%s%s", to_hex("REDIRECTIONS="), redirections));
    return *redirections ? kept : must_format("%s", request);
}

static void start_program(const char *command) {
    char *text = take_redirections(command);
    Packet request = {text, strlen(text)};
    forget_program();
    forget_points();
    selected = HOST;
    const char *thread = strstr(pass_on(request).text, "thread:p");
    program = thread ? (pid_t)strtol(thread + strlen("thread:p"), NULL, 16) : 0;
}

/* gdb lists the threads whenever it shows a stop. Returns the names of the kernel's. */
static Strings note_stop_shown(void) {
    if (is_watch_repeated)
        fputs("[A kernel's thread did this: see 'info threads'. 'watch -l' would stop in it.]\n",
              stderr);
    unshown_watch[0] = '\0';
    is_watch_repeated = false;
    return split(ask_simulator("t"), "\n");
}

/* For a gdb that was built without XML, such as conda-forge's. It knows no thread's name. */
static void list_threads_plainly(void) {
    static const char *announced = "";
    char *list = must_format("%s", ask_gdbserver("qfThreadInfo").text);
    for (Packet more; list[0] == 'm' && (more = ask_gdbserver("qsThreadInfo")).text[0] == 'm';)
        list = must_format("%s,%s", list, more.text + 1);
    Strings names = note_stop_shown();
    for (size_t view = 0; view < names.count; view++)
        list = must_format("%s,p%x.%zx", list, program, FIRST_KERNEL_THREAD + view);
    const char *focus = names.count > 0 ? names.items[VIEW_FOCUS] : "";
    if (*focus && strcmp(focus, announced) != 0)
        fprintf(stderr, "[In %s]\n", focus);
    announced = focus;
    send_text(&gdb, "%s", list);
}

static char *list_threads(void) {
    char *list = must_format("%s", ask_gdbserver("qXfer:threads:read::0,fffff").text + 1);
    while (!strstr(list, "</threads>")) {
        Packet more = ask_gdbserver(must_format("qXfer:threads:read::%zx,fffff", strlen(list)));
        if (more.size < 2 || more.text[0] == 'E')
            return list;
        list = must_format("%s%s", list, more.text + 1);
    }
    *strstr(list, "</threads>") = '\0';
    Strings names = note_stop_shown();
    for (size_t view = 0; view < names.count; view++)
        list = must_format("%s<thread id=\"p%x.%zx\" name=\"%s\">%s</thread>\n", list, program,
                           FIRST_KERNEL_THREAD + view, names.items[view],
                           view == VIEW_OTHER ? "the race's other access" : "");
    return must_format("%s</threads>", list);
}

static void read_threads(const char *range) {
    static char *list;
    char *comma = NULL;
    size_t offset = strtoul(range, &comma, 16), most = strtoul(comma + 1, NULL, 16);
    if (offset == 0 || !list)
        list = list_threads();
    const char *rest = list + strnlen(list, offset);
    send_text(&gdb, "%c%.*s", strlen(rest) > most ? 'm' : 'l', (int)most, rest);
}

/* gdb expects as many as the host has. */
static void read_registers(void) {
    Packet registers = ask_gdbserver("g");
    const char *known = ask_simulator("g%d", selected);
    memset(registers.text, 'x', registers.size);
    memcpy(registers.text, known, strnlen(known, registers.size));
    send_packet(&gdb, registers);
}

/* A watchpoint outlives its kernel, and gdb aborts if it then cannot find the variable. */
static const char *remember_pointer(uint64_t address, const char *answer) {
    static Table known;
    static char digits[2 * sizeof address + 1];
    if (strlen(answer) == sizeof digits - 1)
        table_put(&known, address, strtoull(answer, NULL, 16));
    snprintf(digits, sizeof digits, "%016" PRIx64, table_get(&known, address));
    return digits;
}

static void access_memory(Packet request) {
    uint64_t address = strtoull(request.text + 1, NULL, 16);
    const char *answer = "";
    if (address == MOVE_FLAG)
        answer = moves_focus ? "01" : "00";
    else if (may_be_simulated(address))
        answer = ask_simulator("%c%d%s", request.text[0], selected == VIEW_OTHER, request.text + 1);
    if (address >= VARIABLE_BASE && address < STACK_BASE && request.text[0] == 'm')
        answer = remember_pointer(address, answer);
    if (*answer)
        send_text(&gdb, "%s", answer);
    else
        pass_on(request);
}

static void print_in_gdb(const char *text) {
    enum { PIECE = 512 };
    for (const char *rest = to_hex(text); *rest; rest += strnlen(rest, PIECE))
        send_text(&gdb, "O%.*s", PIECE, rest);
}

/* `monitor word W` for each word of a command, and then `monitor cuda` or `monitor info-cuda`. */
static bool run_monitor_command(const char *digits) {
    static Strings words;
    char *command = must_calloc(strlen(digits) / 2 + 1, 1);
    for (size_t i = 0; i < strlen(digits) / 2; i++)
        command[i] = (char)strtoul((char[]){digits[2 * i], digits[2 * i + 1], 0}, NULL, 16);
    if (starts_with(command, "word ")) {
        add_string(&words, command + strlen("word "));
    } else if (strcmp(command, "cuda") == 0 || strcmp(command, "info-cuda") == 0) {
        const char *answer = ask_simulator("%c%s", command[0], join(words, " "));
        moves_focus = answer[0] == '!';
        print_in_gdb(*answer ? answer + 1
                             : "No kernel is stopped. Set a breakpoint in one, and continue.\n");
        words = (Strings){0};
    } else {
        return false;
    }
    send_text(&gdb, "OK");
    return true;
}

static void report_kernel_stop(const char *stop, int view) {
    selected = view;
    const char *watch = strstr(stop, "watch:");
    if (watch && strtoull(watch + strlen("watch:"), NULL, 16) >= STACK_TOP)
        snprintf(unshown_watch, sizeof unshown_watch, "%s", stop);
    send_text(&gdb, "%sthread:p%x.%x;", stop, program, FIRST_KERNEL_THREAD + view);
}

/* Whether a stop of the host is only a step towards a stop that gdb is to hear of. */
static bool goes_on_after(const char *stop, const char *kernels) {
    if (kernels && kernels[0] == 'R') { /* a step has left the kernel, and the kernel has ended */
        await_launchs_return(kernels + 1);
        ask_simulator("r%c", RESUME_CONTINUE);
        return true;
    }
    if (starts_with(stop, "T02"))
        return !kernels && *ask_simulator("K");
    /* A watchpoint on managed memory also catches the simulator at its work. */
    return strstr(stop, "watch:") && *ask_simulator("k");
}

static void run_host(const char *actions) {
    for (;; actions = ";c") {
        send_text(&gdbserver, "vCont%s", actions);
        char *stop = must_format("%s", await_stop(kernel_points()).text);
        const char *kernels = starts_with(stop, "T02") ? take_simulators_stop() : NULL;
        if (goes_on_after(stop, kernels))
            continue;
        bool has_returned = has_launch_returned(stop);
        selected = HOST;
        if (kernels)
            report_kernel_stop(kernels, VIEW_FOCUS);
        else
            send_text(&gdb, "%s%s", has_returned ? "T00" : "",
                      has_returned ? strchr(stop, ';') + 1 : stop);
        if (stop[0] == 'W' || stop[0] == 'X')
            forget_program();
        free(stop);
        return;
    }
}

/* The simulator may be one of the host's threads, so neither side runs without the other. */
static void resume_all(const char *list) {
    Strings actions = split(list, ";");
    const char *hosts = "";
    Resume how = RESUME_CONTINUE;
    uint64_t from = 0, to = 0;
    for (size_t i = 0; i < actions.count; i++) {
        char *action = actions.items[i];
        int view = view_named(action);
        if (view == HOST)
            hosts = must_format("%s;%s", hosts, action);
        else if (strchr("sSr", action[0]))
            how = view == VIEW_OTHER   ? RESUME_OTHER
                  : actions.count == 1 ? RESUME_ALONE
                                       : RESUME_STEP;
        if (view != HOST && action[0] == 'r') {
            from = strtoull(action + 1, &action, 16);
            to = strtoull(action + 1, NULL, 16);
        }
    }
    is_watch_repeated = *unshown_watch && how == RESUME_CONTINUE;
    if (is_watch_repeated) {
        selected = HOST;
        send_text(&gdb, "%sthread:p%x.%x;", unshown_watch, program, program);
        unshown_watch[0] = '\0';
        return;
    }
    if (how == RESUME_OTHER)
        print_in_gdb(
            "That access is over. To follow its thread, choose it with 'cuda block B thread T'.\n");
    moves_focus = false;
    ask_simulator("%s", kernel_points());
    const char *stop = ask_simulator("r%c%" PRIx64 " %" PRIx64, how, from, to);
    if (*stop)
        report_kernel_stop(stop, how == RESUME_OTHER ? VIEW_OTHER : VIEW_FOCUS);
    else
        run_host(*hosts ? hosts : ";c");
}

/* False for what is gdbserver's alone. */
static bool serve_for_kernel(const char *text) {
    bool names_kernel = strchr("HT", text[0]) && view_named(text) != HOST;
    if (starts_with(text, "Hg"))
        selected = view_named(text);
    if (names_kernel)
        send_text(&gdb, text[0] == 'H' || *ask_simulator("k") ? "OK" : "E01");
    else if (selected != HOST && text[0] == 'g')
        read_registers();
    else if (selected != HOST && (strchr("GP", text[0]) || starts_with(text, "qXfer:siginfo")))
        send_text(&gdb, "E.a kernel's thread cannot be made to call a function or to jump");
    else if (starts_with(text, "qRcmd,"))
        return run_monitor_command(text + strlen("qRcmd,"));
    else
        return false;
    return true;
}

static void serve(Packet request) {
    const char *text = request.text;
    if (starts_with(text, "qSupported")) {
        negotiate(request);
    } else if (strcmp(text, "QStartNoAckMode") == 0) {
        pass_on(request);
        gdb.acknowledges = gdbserver.acknowledges = false;
    } else if (starts_with(text, "vRun;")) {
        start_program(text);
    } else if (starts_with(text, "vKill;")) {
        pass_on(request);
        forget_program();
    } else if (starts_with(text, "vCont;")) {
        resume_all(text + strlen("vCont;"));
    } else if (starts_with(text, "qXfer:threads:read::")) {
        read_threads(text + strlen("qXfer:threads:read::"));
    } else if (strcmp(text, "qfThreadInfo") == 0) {
        list_threads_plainly();
    } else if (strcmp(text, "qsThreadInfo") == 0) {
        send_text(&gdb, "l");
    } else if (text[0] == 'Z' || text[0] == 'z') {
        send_text(&gdb, "%s", change_point(text));
    } else if (text[0] == 'm' || text[0] == 'M') {
        access_memory(request);
    } else if (text[0] == 'X') {
        send_text(&gdb, "%s", "");
    } else if (text[0] != '\3' && !(text[0] && serve_for_kernel(text))) {
        pass_on(request);
    }
}

void relay(const char *folder, char **gdbserver_command) {
    read_stubs(path_in(folder, "stubs"));
    start_peers(gdbserver_command, path_in(realpath(folder, NULL), "functions"));
    for (Packet request; (request = receive_packet(&gdb)).text;)
        serve(request);
}
