# The target `self-tests`. A suite is a folder here that holds *_test.c files; its C files become one
# Criterion program. A suite.mk in the folder may add to SUITE_NEEDS_<suite>, which is built first,
# or give the suite's program more objects.

SELF := $(BUILD_DIR)/self
SUITES := $(sort $(notdir $(patsubst %/,%,$(dir $(wildcard tests/self/*/*_test.c)))))
CHOSEN_SUITES := $(if $(ONLY),$(filter $(firstword $(subst /, ,$(ONLY))),$(SUITES)),$(SUITES))

$(OBJECTS)/tests/self/%: OWN_CPPFLAGS += -Itests/self/support

$(SELF)/%.suite: $$(call objects_of,tests/self/$$*/*.c tests/self/support/*.c) $(call archives,sim,yes)
	mkdir -p $(@D)
	$(CC) $(SUITE_LDFLAGS) $(filter %.o,$^) $(filter %.a,$^) $(call libraries,sim,yes) -lcriterion -o $@

# The simulator again, under AddressSanitizer and UBSan.
SANITIZE := -fsanitize=address,undefined -fno-sanitize-recover=all
sanitized_objects_of = $(patsubst %,$(OBJECTS)/sanitized/%.o,$(wildcard $1))

$(OBJECTS)/sanitized/%.c.o: %.c $(FLAGS)
	mkdir -p $(@D)
	$(CC) $(OWN_CFLAGS) $(SIM_CFLAGS) -O1 $(SANITIZE) $(OWN_CPPFLAGS) -c $< -o $@

$(OBJECTS)/sanitized/sim.a: $(call sanitized_objects_of,$(SIM_SOURCES) $(SOLVER_SOURCES))
	$(archive_simulator)

# Each CUDA program in a suite's programs/ is linked with both; see support/cuda_program.h.
cuda_programs = $(patsubst tests/self/%.cu,$(SELF)/%,$(wildcard tests/self/$1/programs/*.cu))
CUDA_PROGRAMS := $(call cuda_programs,*)

$(CUDA_PROGRAMS): $(SELF)/%: $(OBJECTS)/tests/self/%.cu.sim.o $(call archives,sim,yes)
	mkdir -p $(@D)
	$(call link,sim,$@,$(call libraries,sim,yes))

$(CUDA_PROGRAMS:=.sanitized): $(SELF)/%.sanitized: $(OBJECTS)/tests/self/%.cu.sim.o $(OBJECTS)/common.a $(OBJECTS)/sanitized/sim.a
	mkdir -p $(@D)
	$(call link,sim,$@,$(SANITIZE) $(call libraries,sim,yes))

# With -G, and without machine code, which saves time.
$(OBJECTS)/tests/self/%.cu.debug.o: tests/self/%.cu $(FLAGS)
	mkdir -p $(@D)
	$(NVCC_COMMAND) $(NVCC_FLAGS) -G -arch=compute_80 -code=compute_80 -Xfatbin -compress=false \
	    -MMD -MP -MF $(@:.o=.d) -MT $@ -c $< -o $@

# All that the commands build from the workbook's own code, for suites that run several at once.
products_of = $(call grading_products,$(filter $(addsuffix /%,$1),$(ALL_TASKS) $(ALL_CHALLENGES))) \
    $(foreach lab,$1,$(call program_objects,$(lab),sim))
WORKBOOK_PRODUCTS = $(call products_of,$(REQUIRED_LABS)) $(call archives,sim) $(call archives,sim,yes)

# What only a GPU runs must at least compile: the libraries' side of the labs $1's benchmarks.
bench_objects_of = $(call objects_of,common/bench/*.c $(1:%=tests/%/bench/*.c)) \
    $(patsubst %,$(OBJECTS)/%.sim.o,$(wildcard common/bench/*.cu $(1:%=tests/%/bench/*.cu)))

# A whole run tries one of the electives, which SEED picks, and ONLY tries all of them.
seeded_one = $(if $1,$(word $(shell expr 0$(file <$(WORK)/seed) % $(words $1) + 1),$1))
TRIED_ELECTIVES = $(if $(ONLY),$(ELECTIVE_LABS),$(call seeded_one,$(ELECTIVE_LABS)))
ELECTIVE_PRODUCTS = $(SELF)/tried-labs $(call products_of,$(TRIED_ELECTIVES)) $(call bench_objects_of,$(TRIED_ELECTIVES))

$(SELF)/tried-labs: FORCE
	mkdir -p $(@D) && echo ' $(REQUIRED_LABS) $(TRIED_ELECTIVES) ' >$@

include $(wildcard tests/self/*/suite.mk)

.PHONY: self-tests
self-tests: $(foreach suite,$(CHOSEN_SUITES),$(SELF)/$(suite).suite $(SUITE_NEEDS_$(suite)) \
    $(foreach program,$(call cuda_programs,$(suite)),$(program) $(program).sanitized))
