#include "debug/commands.h"

#include "debug/control.h"
#include "debug/link.h"
#include "machine/settings.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const char SEPARATORS[] = " (),";

static bool take_word(const char **at, const char *word) {
    size_t length = strspn(*at, "abcdefghijklmnopqrstuvwxyz");
    if (length == 0 || strncmp(*at, word, length) != 0)
        return false;
    *at += length + strspn(*at + length, SEPARATORS);
    return true;
}

/* Coordinates that are left out stay as they are. Returns whether there was any. */
static bool take_index(const char **at, Dim *index) {
    unsigned *axes[] = {&index->x, &index->y, &index->z};
    size_t count = 0;
    for (char *end = NULL; count < 3 && isdigit((unsigned char)**at); count++) {
        unsigned long value = strtoul(*at, &end, 10);
        *axes[count] = value < UINT32_MAX ? (unsigned)value : UINT32_MAX;
        *at = end + strspn(end, SEPARATORS);
    }
    return count > 0;
}

static uint64_t flatten(Dim index, Dim shape) {
    return index.x + shape.x * (index.y + (uint64_t)shape.y * index.z);
}

static bool fits(Dim index, Dim shape) {
    return index.x < shape.x && index.y < shape.y && index.z < shape.z;
}

static void add_shape(char *reply) {
    Dim grid = debugged_launch->request.grid, block = debugged_launch->request.block;
    add_text(reply, "%s<<<(%u,%u,%u),(%u,%u,%u)>>>", debugged_launch->request.name, grid.x, grid.y,
             grid.z, block.x, block.y, block.z);
}

static bool move_to(Thread thread, char *reply) {
    if (thread.thread >= debugged_launch->threads)
        add_text(reply, "Only a sample of this launch is run, and that thread is not in it.\n");
    else if (has_started(thread.block) && !resident_of(thread.block))
        add_text(reply, "That block finished long ago. To stop in it, give a breakpoint a "
                        "condition on blockIdx, and run again.\n");
    else if (!has_started(thread.block) && running_block_count() >= multiprocessor_count())
        add_text(reply, "That block cannot start until some of the others have finished.\n");
    if (reply[0])
        return false;
    if (has_started(thread.block) && !path_of(thread))
        add_text(reply, "That thread has finished. Its variables are as it left them.\n");
    add_text(reply, "[Switching focus to ");
    add_thread_name(reply, thread);
    add_text(reply, "]\n");
    ask_for_focus(thread);
    return true;
}

bool command_cuda(const char *words, char *reply) {
    Dim grid = debugged_launch->request.grid, shape = debugged_launch->request.block;
    Thread focus = viewed_thread(VIEW_FOCUS);
    Dim block = unflatten(focus.block, grid), thread = unflatten(focus.thread, shape);
    Dim warp = {focus.thread / WARP_SIZE, 0, 0}, lane = {lane_of(focus), 0, 0}, ignored = {0};
    bool names_thread = false, names_lane = false;
    for (const char *at = words + strspn(words, SEPARATORS); *at;) {
        if (take_word(&at, "block")) {
            names_thread |= take_index(&at, &block);
        } else if (take_word(&at, "thread")) {
            names_thread |= take_index(&at, &thread);
        } else if (take_word(&at, "warp")) {
            names_lane |= take_index(&at, &warp);
        } else if (take_word(&at, "lane")) {
            names_lane |= take_index(&at, &lane);
        } else if (take_word(&at, "kernel") || take_word(&at, "grid")) {
            take_index(&at, &ignored); /* only one runs at a time */
        } else {
            add_text(reply,
                     "Cannot make sense of '%s'. Say 'cuda block 2 thread 5', 'cuda thread (3,1)' "
                     "or 'cuda warp 1 lane 0'.\n",
                     at);
            return false;
        }
    }
    if (!names_thread && !names_lane) {
        add_thread_name(reply, focus);
        add_text(reply, ", warp %u, lane %u, of kernel %s\n", warp.x, lane.x,
                 debugged_launch->request.name);
        return false;
    }
    if (names_lane)
        thread = unflatten((uint64_t)warp.x * WARP_SIZE + lane.x, shape);
    if (fits(block, grid) && fits(thread, shape) && lane.x < WARP_SIZE)
        return move_to((Thread){flatten(block, grid), (unsigned)flatten(thread, shape), 0}, reply);
    add_text(reply, "There is no such thread in ");
    add_shape(reply);
    add_text(reply, ".\n");
    return false;
}

/* Neighbouring threads that stand alike. */
typedef struct {
    Thread first, last;
    const char *state;
    Place place;
} Row;

static Row row_of(Thread thread) {
    const Path *path = path_of(thread);
    bool has_begun =
        path ? path->at != warp_of(thread)->root.function->code : has_started(thread.block);
    Row row = {thread, thread, has_begun ? "finished" : "not started", {0}};
    if (!path || !has_begun)
        return row;
    Position position = position_of(thread);
    const Function *function = position.frame->function;
    row.place.file = place_of(position.op->place ? position.op->place : function->place).file;
    row.place.line = line_at(address_of(function, position.op));
    row.state = path->state == PATH_AT_BARRIER      ? "at barrier"
                : path->state == PATH_AT_COLLECTIVE ? "waits for warp"
                                                    : "running";
    return row;
}

static void add_index(char *reply, uint64_t number, Dim shape) {
    char text[40];
    Dim index = unflatten(number, shape);
    snprintf(text, sizeof text, "(%u,%u,%u)", index.x, index.y, index.z);
    add_text(reply, "%-12s", text);
}

static void add_row(char *reply, Row row) {
    const LaunchRequest *request = &debugged_launch->request;
    uint64_t size = volume(request->block);
    uint64_t first = row.first.block * size + row.first.thread;
    uint64_t count = row.last.block * size + row.last.thread - first + 1;
    Thread focus = viewed_thread(VIEW_FOCUS);
    add_text(reply, "%c ", focus.block * size + focus.thread - first < count ? '*' : ' ');
    add_index(reply, row.first.block, request->grid);
    add_index(reply, row.first.thread, request->block);
    add_index(reply, row.last.block, request->grid);
    add_index(reply, row.last.thread, request->block);
    add_text(reply, "%7" PRIu64 "  %s", count, row.state);
    if (row.place.line)
        add_text(reply, ", %s:%d", row.place.file, row.place.line);
    add_text(reply, "\n");
}

static void list_threads(char *reply) {
    enum { MOST_ROWS = 200, MOST_BLOCKS = 1 << 24 };
    uint64_t blocks = volume(debugged_launch->request.grid), block = 0;
    unsigned threads = (unsigned)volume(debugged_launch->request.block), rows = 0;
    add_text(reply, "  BlockIdx    ThreadIdx   To BlockIdx To ThreadIdx  Count  State\n");
    Row row = row_of((Thread){0});
    for (; block < blocks && block < MOST_BLOCKS && rows < MOST_ROWS; block++) {
        unsigned stride = resident_of(block) ? 1 : threads;
        for (unsigned thread = 0; thread < threads && rows < MOST_ROWS; thread += stride) {
            Row next = row_of((Thread){block, thread, 0});
            if (next.place.line != row.place.line || next.place.file != row.place.file ||
                strcmp(next.state, row.state) != 0) {
                add_row(reply, row);
                rows++;
                row = next;
            }
            row.last = (Thread){block, thread + stride - 1, 0};
        }
    }
    add_row(reply, row);
    if (block < blocks || rows == MOST_ROWS)
        add_text(reply, "  (the rest are left out)\n");
}

void command_info(const char *words, char *reply) {
    words += strspn(words, SEPARATORS);
    if (take_word(&words, "kernels")) {
        add_text(reply, "* ");
        add_shape(reply);
        add_text(reply, "\n");
    } else if (take_word(&words, "threads") || take_word(&words, "blocks") ||
               take_word(&words, "warps") || take_word(&words, "lanes")) {
        list_threads(reply);
    } else {
        add_text(reply, "Say 'info cuda threads' or 'info cuda kernels'.\n");
    }
}
