/* The commands of `debugger`, which only prepare.sh and gdb run. */
#include "base/process.h"
#include "relay.h"
#include "symbols.h"

#include <string.h>

int main(int argc, char **argv) {
    if (argc == 5 && strcmp(argv[1], "symbols") == 0)
        write_symbols(argv[2], argv[3], argv[4]);
    else if (argc > 3 && strcmp(argv[1], "relay") == 0)
        relay(argv[2], argv + 3);
    else
        die("usage: debugger symbols FOLDER PROGRAM FILE_WITH_PTX\n"
            "       debugger relay FOLDER GDBSERVER ARGUMENT...");
    return 0;
}
