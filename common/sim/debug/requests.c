/* What common/debug/relay.c asks of the simulator. A request is a letter and its arguments:
 *
 *   Z...            all the breakpoints and watchpoints, as gdb's packets, one a line
 *   gV, mV..., MV...  gdb's packet of that letter, for the View V; no answer if it is the host's
 *   t               the names of the threads that gdb can be shown, one a line
 *   rH FROM TO      resume, as the Resume H says; the answer is the next stop, if it is known
 *   cWORDS, iWORDS  `cuda` and `info cuda`; the answer starts with ! if the focus is to move
 *   k, K            "1" if a kernel is running; the second also interrupts it
 */
#include "debug/addresses.h"
#include "debug/commands.h"
#include "debug/control.h"
#include "debug/debugger.h"
#include "debug/link.h"
#include "debug/points.h"
#include "debug/view.h"

#include <stdlib.h>

static void serve_memory(char *request, Thread thread, char *reply) {
    static uint8_t bytes[MESSAGE_BYTES / 4];
    char *at = NULL;
    uint64_t address = strtoull(request + 2, &at, 16);
    size_t count = strtoul(at + 1, &at, 16);
    count = count < sizeof bytes ? count : sizeof bytes;
    if (!is_simulated_address(address))
        return;
    if (request[0] == 'M') {
        read_hex(bytes, at + 1, count);
        add_text(reply, view_write(thread, address, bytes, count) == count ? "OK" : "E01");
        return;
    }
    count = view_read(thread, address, bytes, count);
    write_hex(reply, bytes, count);
    reply[2 * count] = '\0';
    if (count == 0)
        add_text(reply, "E01");
}

static void name_threads(char *reply) {
    for (View view = 0; view < view_count(); view++) {
        add_thread_name(reply, viewed_thread(view));
        add_text(reply, "\n");
    }
    if (view_count() > 0)
        note_shown();
}

static void serve_resume(char *request, char *reply) {
    char *at = NULL;
    uint64_t from = strtoull(request + 2, &at, 16), to = strtoull(at, NULL, 16);
    const char *stop = resume((Resume)request[1], from, to);
    add_text(reply, "%s", stop ? stop : "");
}

static void serve_command(const char *request, char *reply) {
    if (view_count() == 0)
        return;
    reply[0] = ' ';
    reply[1] = '\0';
    if (request[0] == 'i')
        command_info(request + 1, reply + 1);
    else if (command_cuda(request + 1, reply + 1))
        reply[0] = '!';
}

static void serve(char *request, char *reply) {
    Thread thread = viewed_thread(request[1] == '1' ? VIEW_OTHER : VIEW_FOCUS);
    switch (request[0]) {
    case 'Z': set_points(request + 1); break;
    case 'g': write_registers(reply, thread); break;
    case 'm':
    case 'M': serve_memory(request, thread, reply); break;
    case 't': name_threads(reply); break;
    case 'r': serve_resume(request, reply); break;
    case 'c':
    case 'i': serve_command(request, reply); break;
    case 'k': add_text(reply, debugged_launch ? "1" : ""); break;
    case 'K': add_text(reply, interrupt_kernel() ? "1" : ""); break;
    default: break;
    }
}

void debugger_connect(void) {
    link_open(serve);
}
