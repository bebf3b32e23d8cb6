# From a task's text to its verdict. Whatever depends on the student's code has a log as its target,
# and leaves its real output only if it worked, so one task's failure stops no other.

CASE_OBJECTS := $(call objects_of,common/grader/cases/*.c) $(OBJECTS)/base.a
COMMON_HEADERS := $(wildcard common/*.h)

# Renames a task's references to the grader's and the simulator's controls, so that they do not link.
HIDDEN := $(OBJECTS)/hidden-names
$(HIDDEN): $(CASE_OBJECTS) $(OBJECTS)/absent.a
	nm -gP --defined-only $^ | awk 'NF > 2 && $$1 !~ /^(main$$|backend_|counts_)/ { print $$1, $$1 ".hidden" }' | sort -u >$@

# The functions of the task $2 in the lab $1. For a header, they are its harness's.
exports = $(if $(filter %.cuh,$2),run_$(basename $2),$$(awk '$$2 == "$2" { $$1 = $$2 = $$3 = ""; print }' labs/$1/tasks.txt))

# $1 lab, $2 task file, $3 its stem in WORK, $4 the file to compile, $5 include flags, $6 back end
define BACK_END_RULES
$3.$6.log: $4 $(TEXT_$1) $(COMMON_HEADERS) $(FLAGS) $(HIDDEN) $(if $(filter sim,$6),,$(WORK)/gpu)
	sh common/make/compile.sh $$@ $3.$6.o "$$(call exports,$1,$2)" $(HIDDEN) \
	    $(if $(filter %.c,$2),$$(CC) -std=gnu11 -g -Wall $$(CUDA_CPPFLAGS),$$(NVCC_COMMAND) $$(NVCC_FLAGS) $$(NVCC_$6)) \
	    $5 -MMD -MF $3.$6.includes -c $4

$3.$6.link.log: $3.$6.log $(call objects_of,tests/$1/$(basename $2).c tests/$1/shared/*.c) $(CASE_OBJECTS) \
    $(call archives,$6,$(call uses_libraries,$1))
	rm -f $3.$6.grader
	[ ! -f $3.$6.o ] || $$(call link,$6,$3.$6.grader,$$(call libraries,$6,$(call uses_libraries,$1)) -lcriterion -ljansson,$3.$6.o) 2>$$@ || :
	touch $$@
endef

# The same arguments, less the back end. The -G module keeps mistakes that the optimiser removes.
define TASK_RULES
$(foreach back_end,sim gpu gpu-debug,$(eval $(call BACK_END_RULES,$1,$2,$3,$4,$5,$(back_end))))
$3.ptx.log: $4 $(TEXT_$1) $(COMMON_HEADERS) $(FLAGS)
	$(if $(filter %.c,$2),touch $$@,sh common/make/compile.sh $$@ $3.ptx '' '' $$(NVCC_COMMAND) $$(CUDA_CPPFLAGS) -arch=compute_80 -G -ptx $5 $4)

$3.built: $3.sim.link.log $3.ptx.log $(if $(GPU_ARCH),$3.gpu.link.log)
	touch $$@

$3.verdict: $3.built $(GRADE) labs/$1/tasks.txt $(WORK)/seed $(WORK)/gpu
	$(GRADE) judge $(WORK) $1 $2 $(OBJECTS)/tests/$1/$(basename $2).c.o >$$@
endef

task_unit = $(if $(filter %.cuh,$2),tests/$1/$(basename $2)_harness.cu,$(WORK)/$1/text/$2)
# common/make lies as deep as a lab's folder, so that "../../common/timer.h" is found from the copy.
task_rules = $(call TASK_RULES,$1,$2,$(WORK)/$1/$(basename $2),$(task_unit),-I$(WORK)/$1/text -I$(WORK)/$1/headers -Icommon -Icommon/make)

$(foreach lab,$(LABS), \
    $(eval TEXT_$(lab) := $(WORK)/$(lab)/headers.sum $(addprefix $(WORK)/$(lab)/text/,$(notdir $(filter $(lab)/%.cuh,$(ALL_TASKS))))) \
    $(foreach task,$(notdir $(filter $(lab)/%,$(ALL_TASKS) $(ALL_CHALLENGES))),$(eval $(call task_rules,$(lab),$(task)))))

.PHONY: debuggable
debuggable: $(if $(and $(GPU_ARCH),$(CUDA_GDB)),$(WORK)/$(basename $(TASKS)).gpu-debug.link.log)
