#include "mocks.h"

static void must(const char *command) {
    Outcome outcome = in_workbook(command);
    cr_assert_eq(outcome.status, 0, "%s\n%s", command, outcome.output);
}

Outcome in_workbook(const char *command) {
    return shell("export MOCKS=%s; cd \"$MOCKS/my workbook\" || exit; "
                 "unset FETCH NVCC NVCC_CCBIN CUDA_RELEASE CUDA_VISIBLE_DEVICES CPATH LIBRARY_PATH "
                 "CONDA_FORGE_MIRROR; "
                 "export CC=gcc PATH=\"$MOCKS/bin:$PATH\" CUDA_HOME=$MOCKS/cuda "
                 "LD_LIBRARY_PATH=$MOCKS/driver C_INCLUDE_PATH=$MOCKS/include "
                 "APT_CONFIG=$MOCKS/apt.conf PIP_NO_INDEX=1 PIP_FIND_LINKS=$MOCKS/wheels; %s",
                 scratch(), command);
}

void make_machine(void) {
    require_program("g++");
    Outcome copied = shell("top='%s/my workbook'; mkdir -p \"$top/common\" && "
                           "cp -r common/setup \"$top/common\" && cp tests/self/setup/*.sh %s",
                           scratch(), scratch());
    cr_assert_eq(copied.status, 0, "%s", copied.output);
    scratch_file("apt.conf", formatted("Dir::Etc::SourceList \"%s/sources.list\";\n"
                                       "Dir::Etc::SourceParts \"/dev/null\";\n",
                                       scratch()));
    scratch_file("sources.list", formatted("deb [trusted=yes] copy:%s/apt ./\n", scratch()));
    /* The rest hides what is really installed. */
    const char *headers[] = {"criterion/criterion.h", "jansson.h", "lapacke.h", "cusolverDn.h"};
    for (size_t i = 0; i < sizeof headers / sizeof *headers; i++)
        scratch_file(formatted("include/%s", headers[i]), "#include <not installed>\n");
    scratch_file("bin/gdb", "#!/bin/sh\n");
    scratch_file("bin/gdbserver", "#!/bin/sh\n");
    scratch_file("bin/micromamba", "#!/bin/sh\nexec sh \"$MOCKS/mock-micromamba.sh\" \"$@\"\n");
    scratch_file("bin/nvcc", "#!/bin/sh\necho 'Cuda compilation tools, release 11.5, V11.5.119'\n");
    scratch_file("driver/empty.c", "int nothing;\n");
    must("chmod +x $MOCKS/bin/* && cd $MOCKS/driver && gcc -shared empty.c -o libcuda.so.1");
}

char *make_variable(const char *name) {
    scratch_file("print.mk", formatted("include " OUTFILE "\n$(info $(%s))\nall:;@:\n", name));
    char *value = in_workbook("make -f $MOCKS/print.mk").output;
    value[strcspn(value, "\n")] = '\0';
    return value;
}

void install_toolkit(const char *folder, const char *release) {
    must(formatted("sh $MOCKS/mock-toolkit.sh \"$MOCKS/%s\" %s", folder, release));
}

void install_driver(int version, int arch) {
    scratch_file("driver/driver.c",
                 "#include <stdlib.h>\n#include <string.h>\n"
                 "int cuInit(unsigned flags) {\n"
                 "    const char *visible = getenv(\"CUDA_VISIBLE_DEVICES\");\n"
                 "    if (getenv(\"MOCK_INIT_ERROR\")) return atoi(getenv(\"MOCK_INIT_ERROR\"));\n"
                 "    return !ARCH || (visible && !*visible) ? 100 : 0;\n"
                 "}\n"
                 "int cuDriverGetVersion(int *version) { *version = VERSION; return 0; }\n"
                 "int cuDeviceGet(int *device, int ordinal) { *device = 0; return 0; }\n"
                 "int cuDeviceGetName(char *name, int size, int device) {\n"
                 "    strcpy(name, \"Mock Card 80GB\"); return 0;\n"
                 "}\n"
                 "int cuDeviceGetAttribute(int *value, int which, int device) {\n"
                 "    *value = which == 75 ? ARCH / 10 : which == 76 ? ARCH % 10 : -1; return 0;\n"
                 "}\n"
                 "int cuGetErrorString(int error, const char **text) {\n"
                 "    *text = \"mock failure\"; return 0;\n"
                 "}\n");
    must(formatted("cd $MOCKS/driver && gcc -shared -fPIC -DVERSION=%d -DARCH=%d driver.c "
                   "-o libcuda.so.1",
                   version, arch));
}

void fill_cuda_mirrors(void) {
    must("sh $MOCKS/mock-conda.sh >common/setup/conda-packages.txt && "
         "sh $MOCKS/mock-wheels.sh >common/setup/wheels.txt");
}

void fill_apt_mirror(void) {
    must("sh $MOCKS/mock-apt.sh");
}

void require_fetching(void) {
    if (shell(". common/setup/base.sh; has_apt && [ $(uname -m) = x86_64 ] && "
              "python3 -c 'import pip, sys; sys.exit(sys.version_info < (3, 10))'")
            .status != 0)
        cr_skip_test("the mock mirrors need apt and pip, on x86-64");
}
