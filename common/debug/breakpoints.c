#include "breakpoints.h"

#include "base/files.h"
#include "debug/addresses.h"
#include "peers.h"
#include "symbols.h"

#include <inttypes.h>
#include <stdlib.h>

#ifdef __aarch64__
enum { BREAKPOINT_BYTES = 4 };
#else
enum { BREAKPOINT_BYTES = 1 };
#endif

static Bytes stubs;
static Strings points; /* as gdb sent them */
static uint64_t awaited_return;

void read_stubs(const char *path) {
    stubs = read_bytes(path);
}

/* The kernel whose stub holds an address, or 0. */
static uint64_t kernel_of_stub(uint64_t address) {
    for (size_t at = 0; at + sizeof(Stub) <= stubs.size; at += sizeof(Stub)) {
        Stub stub;
        memcpy(&stub, stubs.data + at, sizeof stub);
        if (address >= stub.start && address < stub.end)
            return stub.kernel;
    }
    return 0;
}

bool may_be_simulated(uint64_t address) {
    return (address >= CODE_BASE && address < DEVICE_END) || space_of(address) == SPACE_LOCAL;
}

static uint64_t address_in(const char *packet) {
    return strtoull(packet + strlen("Z0,"), NULL, 16);
}

static bool is_watch(const char *packet) {
    return packet[1] - '0' >= POINT_WRITE;
}

/* Under a grader, memory that the host shares with the device lies just above STACK_TOP. */
static bool is_hosts(const char *packet) {
    uint64_t address = address_in(packet);
    return (!may_be_simulated(address) || (address >= STACK_TOP && address < ARGUMENT_BASE)) &&
           !kernel_of_stub(address);
}

/* Its index, or the count if there is none. */
static size_t find_point(const char *packet) {
    size_t length = strcspn(packet, ";"), i = 0;
    while (i < points.count && (strcspn(points.items[i], ";") != length ||
                                strncmp(points.items[i] + 1, packet + 1, length - 1) != 0))
        i++;
    return i;
}

const char *change_point(const char *packet) {
    const char *answer = is_hosts(packet) ? ask_gdbserver(packet).text : "OK";
    size_t index = find_point(packet);
    if (index < points.count) {
        free(points.items[index]);
        points.items[index] = points.items[--points.count];
    }
    if (packet[0] == 'Z' && strcmp(answer, "OK") == 0)
        add_string(&points, must_format("%s", packet));
    return answer;
}

void forget_points(void) {
    points = (Strings){0};
    awaited_return = 0;
}

const char *kernel_points(void) {
    static char *request;
    size_t size = 0;
    free(request);
    FILE *out = open_memstream(&request, &size);
    fputs("Z", out);
    for (size_t i = 0; i < points.count; i++) {
        const char *packet = points.items[i];
        uint64_t kernel = kernel_of_stub(address_in(packet));
        if (kernel)
            fprintf(out, "Z%d,%" PRIx64 ",0\n", POINT_ENTRY, kernel);
        else if (is_watch(packet) || !is_hosts(packet))
            fprintf(out, "%s\n", packet);
    }
    fclose(out);
    return request;
}

static void change_awaited_return(char change) {
    char *packet = must_format("%c0,%" PRIx64 ",%d", change, awaited_return, BREAKPOINT_BYTES);
    ask_gdbserver(packet);
    free(packet);
}

void await_launchs_return(const char *addresses) {
    bool follows_stub = false;
    for (char *end = NULL; *addresses && !awaited_return; addresses = end) {
        uint64_t address = strtoull(addresses, &end, 16);
        awaited_return = follows_stub ? address : 0;
        follows_stub = kernel_of_stub(address) != 0;
    }
    if (find_point(must_format("Z0,%" PRIx64 ",%d", awaited_return, BREAKPOINT_BYTES)) <
        points.count)
        awaited_return = 0; /* gdb stops there anyway */
    if (awaited_return)
        change_awaited_return('Z');
}

bool has_launch_returned(const char *stop) {
    if (!awaited_return)
        return false;
    char pc[sizeof ";00:0000000000000000;"];
    snprintf(pc, sizeof pc, ";%02x:%016" PRIx64 ";", PC_REGISTER,
             __builtin_bswap64(awaited_return));
    bool has_returned = strstr(stop, pc) != NULL;
    if (stop[0] == 'T')
        change_awaited_return('z');
    awaited_return = 0;
    return has_returned;
}
