# The workbook's own code: common/, the simulator and the graders.

OBJECTS := $(BUILD_DIR)/objects

# Only the gate makes warnings fatal: a newer compiler's must not stop a student.
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes $(if $(WERROR),-Werror)
OWN_CPPFLAGS = -D_GNU_SOURCE -Icommon -Icommon/sim $(CUDA_CPPFLAGS) $(DEPS_CPPFLAGS)
OWN_CFLAGS = -std=c11 -g -O1 $(WARNINGS) -MMD -MP

# The simulator's arithmetic must be exactly as written, and its loops over lanes vectorised.
# Every x86-64 processor since 2008 can count bits; see VECTORISED for what is newer.
SIM_CFLAGS = -O2 -ftree-vectorize -ffp-contract=off -fno-math-errno -fno-trapping-math -Wconversion \
    $(if $(filter x86_64-%,$(MAKE_HOST)),-mpopcnt) \
    -DCUDA_INCLUDE_DIR=$(call quote,"$(CUDA_INCLUDE_DIR)")

# Whatever is built depends on this file, which changes when a tool or a flag does.
FLAGS := $(OBJECTS)/flags
FLAGS_NOW := $(CC) $(WERROR) $(shell cat $(BUILD_DIR)/toolchain.mk common/make/* | sha1sum)
ifneq ($(FLAGS_NOW),$(file <$(FLAGS)))
$(shell mkdir -p $(OBJECTS))
$(file >$(FLAGS),$(FLAGS_NOW))
endif

# For the line that progress.sh shows.
doing = $(if $(WORKBOOK_PROGRESS),$(file >$(WORKBOOK_PROGRESS),$1))

objects_of = $(patsubst %,$(OBJECTS)/%.o,$(wildcard $1))

COMMON_SOURCES := common/*.c
HOST_SOURCES := $(patsubst %,common/sim/host/%.c,callbacks configurations error_texts files guards)
SIM_BASE_SOURCES := $(patsubst %,common/base/%.c,alloc colour place table trace)
# cuRAND needs neither NVIDIA's headers nor LAPACK, so every simulator has it.
SIM_SOURCES := $(SIM_BASE_SOURCES) $(patsubst %,common/sim/%/*.c,ptx machine checks timing debug runtime recorder) \
    $(HOST_SOURCES) $(patsubst %,common/sim/%.c,host/clocks host/heap libraries/call libraries/random*)
SOLVER_SOURCES := common/sim/libraries/*.c common/sim/host/blas_texts.c

$(OBJECTS)/common.a: $(call objects_of,$(COMMON_SOURCES))
$(OBJECTS)/base.a: $(call objects_of,common/base/*.c)
$(OBJECTS)/cases.a: $(call objects_of,common/grader/cases/*.c common/grader/compatibility.c common/grader/records.c)
$(OBJECTS)/absent.a: $(call objects_of,common/sim/absent.c)
$(addprefix $(OBJECTS)/,common.a base.a absent.a cases.a):
	rm -f $@ && ar rcs $@ $^

# The simulator is one object that shows only its interface, so no name of a user's can clash.
SIM_INTERFACE := cuda* __cuda* cublas* cusolver* curand* sim_* counts_reset counts_print counts_summary backend_*
# It also stands in front of these of the C library; see common/sim/host/.
SIM_INTERFACE += malloc calloc realloc free read write writev pread pwrite fread fwrite clock clock_gettime gettimeofday
archive_simulator = ld -r $^ -o $(@:.a=.o) && \
    objcopy --wildcard $(SIM_INTERFACE:%='--keep-global-symbol=%') $(@:.a=.o) && \
    rm -f $@ && ar rcs $@ $(@:.a=.o) && rm $(@:.a=.o)

$(OBJECTS)/cards.o: common/sim/timing/embed.sh common/cards $(wildcard common/cards/*.txt) $(FLAGS)
	sh $< common/cards/*.txt | $(CC) -x c -c - -o $@

$(addprefix $(OBJECTS)/,sim.a sim-solver.a sanitized/sim.a): $(if $(wildcard common/cards),$(OBJECTS)/cards.o)
$(OBJECTS)/sim.a: $(call objects_of,$(SIM_SOURCES))
	$(archive_simulator)
$(OBJECTS)/sim-solver.a: $(call objects_of,$(SIM_SOURCES) $(SOLVER_SOURCES))
	$(archive_simulator)

$(OBJECTS)/common/sim/% $(OBJECTS)/common/base/%: OWN_CFLAGS += $(SIM_CFLAGS)
# See runtime/threads.c. Headers cannot be excluded: gcc takes most of the API to be in CUDA's.
$(foreach folder,runtime libraries,$(OBJECTS)/common/sim/$(folder)/% $(OBJECTS)/sanitized/common/sim/$(folder)/%): \
    OWN_CFLAGS += -finstrument-functions
$(OBJECTS)/common/grader/% $(OBJECTS)/common/course/%: OWN_CPPFLAGS += -Icommon/grader
$(OBJECTS)/common/grader/%: OWN_CPPFLAGS += -DIN_GRADER
$(OBJECTS)/tests/%: OWN_CPPFLAGS += -Icommon/grader -Ilabs/$(word 2,$(subst /, ,$<))
$(OBJECTS)/labs/%: OWN_CPPFLAGS += -Ilabs/$(word 2,$(subst /, ,$<))

$(OBJECTS)/%.c.o: %.c $(FLAGS)
	$(call doing,Building the workbook (only once): $<)mkdir -p $(@D)
	$(CC) $(OWN_CFLAGS) $(OWN_CPPFLAGS) -c $< -o $@

GRADE := $(OBJECTS)/grade
$(GRADE): $(call objects_of,common/grader/judge/*.c common/grader/records.c) $(OBJECTS)/base.a
	$(CC) $^ $(DEPS_LDFLAGS) -ldw -ljansson -lm -o $@

# How each back end compiles kernels and links. For the simulator, sm_80 machine code is made too,
# and never run: ptxas finds errors of its own, such as too much shared memory.
GPU_ARCH := $(firstword $(file <$(WORK)/gpu))
TARGET := $(if $(GPU_ARCH),gpu,sim)
# With DWARF 5, addr2line 2.40 puts template and inline functions in the wrong file.
NVCC_FLAGS := -g -Xcompiler -gdwarf-4,-fno-gnu-unique $(CUDA_CPPFLAGS)
NVCC_sim := -gencode 'arch=compute_80,code=[compute_80,sm_80]' -lineinfo -Xfatbin -compress=false
# Hopper's own instructions, such as wgmma, need the `a` form of its architecture.
GPU_VARIANT := $(GPU_ARCH:sm_90=sm_90a)
GPU_CODE := -arch=$(GPU_VARIANT:sm_%=compute_%) -code=$(GPU_VARIANT)
NVCC_gpu := $(GPU_CODE) -lineinfo
NVCC_gpu-debug := $(GPU_CODE) -G

# $1 is the back end; $2 is non-empty if cuSOLVER and cuBLAS are wanted. Without PIE, a return
# address can be looked up as it is.
archives = $(addprefix $(OBJECTS)/,common.a $(if $(filter sim,$1),sim$(if $2,-solver).a,absent.a))
libraries = -no-pie $(DEPS_LDFLAGS) -Wl,--as-needed \
    $(if $(filter sim,$1),-ljansson $(if $2,$(LAPACK_LIBS)),$(CUDA_LDFLAGS) $(if $2,-lcusolver -lcublas) -lcudart_static -ldl -lrt) \
    $(CXX_RUNTIME_LIBS) -lm -pthread

# Links $2 for the back end $1, from the objects $4, the prerequisites and the libraries $3.
link = $(if $(filter sim,$1),sh common/make/link.sh $(call quote,$(CUDA_INCLUDE_DIR)) $2 $(CC),$(CC) -o $2) \
    $4 $(filter %.o,$^) $(filter %.a,$^) $3

-include $(shell find $(OBJECTS) -name '*.d')
