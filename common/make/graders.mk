# Each task's Criterion suite, and what its student's object is linked with. None of it depends on a
# student's code. The stubs between the two processes are written from prototypes; see common/remote/.

# Writes and compiles $@: the side $1 of the functions $2, from the first prerequisite, with the flags $3.
stubs = awk -v side=$1 -v names="$2" -f common/remote/stubs.awk $< >$(@:.o=.c) && \
    $(CC) -std=gnu11 -O1 -w $(OWN_CPPFLAGS) -I. $3 -c $(@:.o=.c) -o $@
STUB_INPUTS := common/remote/stubs.awk common/remote/wire.h
prototypes = mkdir -p $(@D) && $(CC) -std=gnu11 -fsyntax-only -w $(OWN_CPPFLAGS) -aux-info $@ $1

# $1 is non-empty if cuSOLVER and cuBLAS are wanted.
simulator = $(OBJECTS)/sim$(if $1,-solver)
with_libraries = $(if $1,-DWITH_LIBRARIES)
nvidia_names = $$(nm -gP $1 | awk '$$1 ~ /^(cuda|__cuda|cublas|cusolver|sim_missing_function)/ { printf "%s ", $$1 }')

# The runtime's functions: the grader serves them, and the task's process calls them.
TASK_MAIN := $(call objects_of,common/remote/task.c) $(call objects_of,$(SIM_BASE_SOURCES))
define RUNTIME_RULES
$(call simulator,$1).prototypes: common/remote/api.h common/sim/sim.h common/sim/host/hooks.h $(FLAGS)
	$$(call prototypes,$(call with_libraries,$1) $$<)
$(call simulator,$1).callee.o $(call simulator,$1).caller.o: $(call simulator,$1).%.o: $(call simulator,$1).prototypes \
    $(call objects_of,common/sim/runtime/*.c $(if $1,common/sim/libraries/blas*.c common/sim/libraries/solver*.c)) $(STUB_INPUTS)
	$$(call stubs,$$*,$$(call nvidia_names,--defined-only $$(filter %.o,$$^)),$(call with_libraries,$1) $$(if $$(filter callee,$$*),-DIN_GRADER))
$(call simulator,$1).task.o: $(call simulator,$1).caller.o $(TASK_MAIN) \
    $(call objects_of,common/remote/simulated.c $(HOST_SOURCES) $(if $1,common/sim/host/blas_texts.c))
	ld -r --strip-debug $$^ -o $$@
endef
$(eval $(call RUNTIME_RULES,))
$(eval $(call RUNTIME_RULES,yes))

# With no line numbers of its own, a trace names the student's.
$(OBJECTS)/gpu.task.o: $(TASK_MAIN) $(call objects_of,common/remote/unguarded.c)
	ld -r --strip-debug $^ -o $@

# On a GPU the task's process also serves the calls that the grader makes of the runtime.
# $1 lab, $2 task file, $3 the stem of its products, $4 non-empty if the lab uses the libraries
define GRADER_RULES
$3.prototypes: tests/$1/$(basename $2).c $3.c.o $(call simulator,$4).prototypes
	$$(call prototypes,$(call with_libraries,$4) -include remote/api.h $$<)
$3.sim.caller.o $3.sim.callee.o $3.gpu.caller.o $3.gpu.callee.o: $3.prototypes $(STUB_INPUTS) labs/$1/tasks.txt
	$$(call stubs,$$(subst .,,$$(suffix $$(basename $$@))),$(call exports,$1,$2) $$(RUNTIME_NAMES),$(call with_libraries,$4) $$(STUB_FLAGS))
$3.sim.caller.o $3.gpu.caller.o: private STUB_FLAGS := -g -DIN_GRADER
$3.gpu.caller.o $3.gpu.callee.o: $(call objects_of,tests/$1/shared/*.c) $3.c.o $(OBJECTS)/cases.a
$3.gpu.callee.o: private RUNTIME_NAMES = $$(call nvidia_names,-u $$(filter %.o %.a,$$^))
$3.gpu.caller.o: private RUNTIME_NAMES = $$(call nvidia_names,-u $$(filter %.o %.a,$$^) | grep -v '^cudaMemcpy \|^cudaGetError\|^cublasGetStatus')

$3.sim.suite: $3.sim.caller.o $(call simulator,$4).callee.o $(call archives,sim,$4)
$3.gpu.suite: $3.gpu.caller.o $(call archives,gpu) \
    $(call objects_of,common/grader/gpu.c common/sim/host/error_texts.c $(if $4,common/sim/host/blas_texts.c))
$3.sim.suite $3.gpu.suite: $3.c.o $(call objects_of,tests/$1/shared/*.c) $(OBJECTS)/cases.a $(OBJECTS)/base.a
	$$(CC) $$(filter %.o,$$^) $$(filter %.a,$$^) $$(call libraries,sim,$4) -lcriterion -o $$@
endef

$(foreach task,$(ALL_TASKS) $(ALL_CHALLENGES),$(foreach lab,$(patsubst %/,%,$(dir $(task))), \
    $(eval $(call GRADER_RULES,$(lab),$(notdir $(task)),$(OBJECTS)/tests/$(basename $(task)),$(call uses_libraries,$(lab))))))

# All that judging the tasks $1 on the simulator takes of the workbook's own.
grading_products = $(GRADE) $(OBJECTS)/base.a $(OBJECTS)/common.a $(foreach task,$1,$(call simulator,$(call uses_libraries,$(patsubst %/,%,$(dir $(task))))).task.o \
    $(addprefix $(OBJECTS)/tests/$(basename $(task)).sim.,suite caller.o callee.o))
