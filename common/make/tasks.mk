# From a task's text to its verdict. Whatever depends on the student's code has a log as its target,
# and leaves its real output only if it worked, so one task's failure stops no other. A failure is
# never taken from an earlier run.

.PHONY: FORCE
unless_built = $(if $(wildcard $1),,FORCE)
TASK_INPUTS := $(wildcard common/*.h) $(FLAGS) $(WORK)/nvcc-flags

# The back end chooses the architecture.
joined_flags = $(subst -arch ,-arch=,$(subst code ,code=,$(subst -architecture ,-architecture=,$(strip $(NVCCFLAGS)))))
USER_FLAGS = $(filter-out -arch=% -code=% -gencode=% --gpu-architecture=% --gpu-code=% --generate-code=%,$(joined_flags))

# On the simulator a task is linked statically, so that it can be kept from opening any file.
task_objects_sim = $(OBJECTS)/sim$(if $1,-solver).task.o $(OBJECTS)/common.a
task_libraries_sim = -static -Wl,--eh-frame-hdr $(CXX_RUNTIME_LIBS) -lm -pthread
task_objects_gpu = $(OBJECTS)/gpu.task.o $(call archives,gpu)
task_libraries_gpu = $(call libraries,gpu,$1)

# $1 lab, $2 task file, $3 its stem in WORK, $4 the file to compile, $5 include flags,
# $6 back end, $7 the same less any -debug
define BACK_END_RULES
$3.$6.log: $(call with_included,$1,$4) $(TEXT_$1) $(TASK_INPUTS) labs/$1/tasks.txt $(if $(filter sim,$6),,$(WORK)/gpu) $(call unless_built,$3.$6.o)
	$$(call doing,Compiling $1/$2)sh common/make/compile.sh $$@ $3.$6.o '$(call exports,$1,$2)' \
	    $(if $(filter %.c,$2),$$(CC) -std=gnu11 -g -Wall $$(CUDA_CPPFLAGS) $$(filter -D% -U% -I%,$$(USER_FLAGS)), \
	    $$(NVCC_COMMAND) $$(NVCC_FLAGS) $$(NVCC_$6) $$(USER_FLAGS)) $5 -MMD -MF $3.$6.includes -c $4 -o $3.$6.o

$3.$6.link.log: $3.$6.log $(OBJECTS)/tests/$1/$(basename $2).$7.callee.o \
    $(call task_objects_$7,$(call uses_libraries,$1)) $(call unless_built,$3.$6.task)
	rm -f $3.$6.task $$@
	[ ! -f $3.$6.o ] || sh common/make/compile.sh $$@ $3.$6.task '' \
	    $$(call link,$7,$3.$6.task,$$(call task_libraries_$7,$(call uses_libraries,$1)),$3.$6.o)
endef

# The same arguments, less the back end. The -G module keeps mistakes that the optimiser removes.
define TASK_RULES
$(foreach back_end,sim gpu gpu-debug,$(eval $(call BACK_END_RULES,$1,$2,$3,$4,$5,$(back_end),$(back_end:-debug=))))
$3.unoptimised.log: $(call with_included,$1,$4) $(TEXT_$1) $(TASK_INPUTS) $(call unless_built,$3.unoptimised.ptx)
	sh common/make/compile.sh $$@ $3.unoptimised.ptx '' \
	    $$(NVCC_COMMAND) $$(CUDA_CPPFLAGS) -arch=compute_80 -G $$(USER_FLAGS) -ptx $5 $4 -o $3.unoptimised.ptx

$3.built: $(foreach back_end,sim $(if $(GPU_ARCH),gpu),$3.$(back_end).link.log $(OBJECTS)/tests/$1/$(basename $2).$(back_end).suite) \
    $(if $(filter %.c,$2),,$3.unoptimised.log) $(GRADE)
	touch $$@

$3.verdict: $3.built $(WORK)/seed $(WORK)/gpu
	$$(call doing,Grading $1/$2)$(GRADE) judge $(WORK) $(OBJECTS) $1 $2 >$$@.new && mv $$@.new $$@
endef

# The text $2 of the lab $1, and the other tasks that it includes, less those in $3.
with_included = $2 $(foreach text,$(filter-out $2 $3,$(wildcard $(patsubst "%",$(WORK)/$1/text/%,$(filter "%.cu",$(file <$2))))), \
    $(call with_included,$1,$(text),$2 $3))

task_unit = $(if $(filter %.cuh,$2),tests/$1/$(basename $2)_harness.cu,$(WORK)/$1/text/$2)
# common/make lies as deep as a lab's folder, so that "../../common/timer.h" is found from the copy.
task_rules = $(call TASK_RULES,$1,$2,$(WORK)/$1/$(basename $2),$(task_unit),-I$(WORK)/$1/text -I$(WORK)/$1/headers -Icommon -Icommon/make)

$(foreach lab,$(LABS), \
    $(eval TEXT_$(lab) := $(WORK)/$(lab)/headers.sum $(addprefix $(WORK)/$(lab)/text/,$(notdir $(filter $(lab)/%.cuh,$(ALL_TASKS))))) \
    $(foreach task,$(notdir $(filter $(lab)/%,$(ALL_TASKS) $(ALL_CHALLENGES))),$(eval $(call task_rules,$(lab),$(task)))))
