# The steps that the commands are made of.

TOOLCHAIN = $(BUILD_DIR)/toolchain.mk
GRADE = $(BUILD_DIR)/objects/grade
ONE_TASK = $(WORK) $(BUILD_DIR)/objects $(LABS) $(notdir $(TASKS))
REPORT_DIR = $(or $(value REPORT),$(BUILD_DIR)/report)

# Each folder of work, and each set of files, is built in a place of its own.
WORK = $(BUILD_DIR)/staged/$(shell printf %s $(call quote,$(or $(FILE),$(value SRC))) | sha1sum | cut -c 1-12)
VERDICTS = $(addprefix $(WORK)/,$(addsuffix .verdict,$(basename $(TASKS))))
PROGRAM = $(WORK)/$(if $(FILE),,$(LABS)/)program

SETUP_ENVIRONMENT = $(foreach name,FETCH CC NVCC NVCC_CCBIN CUDA_RELEASE CONDA_FORGE_MIRROR,$(if $($(name)),$(name)=$(call quote,$($(name)))))
PROGRESS = sh common/make/progress.sh
ENSURE = $(SETUP_ENVIRONMENT) $(PROGRESS) 'Getting the tools' sh common/setup/ensure.sh $(TOOLCHAIN)

FILE_NEIGHBOURS = $(FILE) $(wildcard $(addsuffix *.h,$(dir $(FILE))) $(addsuffix *.cuh,$(dir $(FILE))))
NEEDS_SOLVER = $(if $(FILE),$(shell grep -lE 'cublas|cusolver' $(FILE_NEIGHBOURS)),$(call uses_libraries,$(LABS)))
NEEDS_CURAND = $(if $(FILE),$(shell grep -l curandCreate $(FILE_NEIGHBOURS)))

# Stops with an example unless $1 is given.
require = $(if $1,:,$(error say what to work on, as in: $2))

# Two commands given at once take turns, from here to the end of the recipe's line or to a `launch`.
take_turn = mkdir -p $(BUILD_DIR) && exec 9<$(BUILD_DIR) && { flock -n 9 || $(PROGRESS) 'Waiting for another command' flock 9; }

# Gets the tools, with $1 besides the usual ones; chooses the back end; tells editors; and copies the work.
prepare = : $(TASKS) && $(take_turn) && \
    sh common/make/choose.sh $(WORK) $(call quote,$(value SRC)) $(call quote,$(value SEED)) $(call quote,$(value BACKEND)) $(call quote,$(value NVCCFLAGS)) && \
    $(ENSURE) cuda jansson $(if $(FILE),$(if $(shell grep -l curand $(FILE_NEIGHBOURS)),curand),criterion libdw) $1 $(if $(NEEDS_SOLVER),solver) $(call uses_libpng,$(LABS)) && \
    sh common/make/backend.sh $(WORK) $(TOOLCHAIN) $(call quote,$(BACKEND)) $(call quote,$(value PROFILE)) && \
    $(if $(NEEDS_SOLVER),{ [ ! -s $(WORK)/gpu ] || $(ENSURE) cuda gpu-solver; } &&) \
    $(if $(NEEDS_CURAND),{ [ ! -s $(WORK)/gpu ] || $(ENSURE) cuda gpu-curand; } &&) \
    sh common/editor/commands.sh $(TOOLCHAIN) $(BUILD_DIR)/compile_commands.json && \
    sh common/make/stage.sh $(WORK) $(LABS)

# A second make builds, since it needs what `prepare` has just found out.
build = $(PROGRESS) Building $(MAKE) -s -f common/make/build.mk $(if $(filter -j%,$(MAKEFLAGS)),,-j$$(nproc)) \
    BUILD_DIR=$(BUILD_DIR) WORK=$(WORK) CC=$(call quote,$(CC)) WERROR=$(WERROR) \
    LABS='$(LABS)' TASKS='$(TASKS)' FILE='$(FILE)' NVCCFLAGS=$(call quote,$(value NVCCFLAGS)) \
    NEEDS_SOLVER=$(if $(NEEDS_SOLVER),yes) NEEDS_CURAND=$(if $(NEEDS_CURAND),yes) ONLY=$(call quote,$(ONLY)) $1

# Runs the command $1 with the arguments $2, which are shell words as the user typed them.
launch = exec 9<&- && env -u MAKEFLAGS -u MFLAGS -u MAKELEVEL -u MAKEOVERRIDES -u SEED \
    SIM_PROFILE=$(call quote,$(value PROFILE)) SIM_STEP_LIMIT=$(call quote,$(STEP_LIMIT)) \
    SIM_CARD=$(call quote,$(CARD)) SIM_SAMPLE=$(call quote,$(SAMPLE)) SIM_MEMORY_MB=$(call quote,$(MEMORY_MB)) $1 $2

LAB_ARGS = $(or $(value ARGS),$(shell awk -v key=demo -f common/make/tasks.awk labs/$(LABS)/tasks.txt))

# Builds what is to be debugged, and writes the command $1/gdb.
prepare_debugging = $(call require,$(FILE)$(and $(LAB),$(TASK)),make debug LAB=02 TASK=tiled or make debug FILE=any.cu) && \
    $(call prepare,libdw) && $(call build,$(VERDICTS) debuggable) && \
    { [ -s $(WORK)/gpu ] && grep -q '^CUDA_GDB := .' $(TOOLCHAIN) || $(ENSURE) cuda gdb gdbserver; } && \
    sh common/debug/prepare.sh $(TOOLCHAIN) $(WORK) $(BUILD_DIR)/objects $1 $(if $(FILE),,$(LABS) $(notdir $(TASKS)))
FIRST_STOP = -ex 'break $(if $(FILE),main,$(firstword $(call listed,function,$(TASKS)/)))' -ex run
