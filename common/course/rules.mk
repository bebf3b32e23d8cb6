# The program `course`, and the kit: the clean, built tree that each submission is graded in.

COURSE := $(OBJECTS)/course
$(COURSE): $(call objects_of,common/course/*.c common/grader/judge/judge.c) $(OBJECTS)/base.a
	$(CC) $^ $(DEPS_LDFLAGS) -larchive -lcsv -lunistring -ljansson -lm -o $@

# The instructor's tests/LAB/hidden/TASK.c goes on where the task's grader ends. Only the kit has it.
# $1 lab, $2 the task's stem, $3 the stem of its products, $4 non-empty if the lab uses the libraries
define HIDDEN_RULES
$(OBJECTS)/tests/$1/hidden/$2.c.o: private OWN_CPPFLAGS += -include tests/$1/$2.c
$3.hidden.suite: $(OBJECTS)/tests/$1/hidden/$2.c.o $3.sim.caller.o $(call simulator,$4).callee.o \
    $(call objects_of,tests/$1/shared/*.c) $(OBJECTS)/cases.a $(OBJECTS)/base.a $(call archives,sim,$4)
	$$(CC) $$(filter %.o,$$^) $$(filter %.a,$$^) $$(call libraries,sim,$4) -lcriterion -o $$@
kit: $3.hidden.suite
endef
HIDDEN_CASES := $(if $(filter kit,$(MAKECMDGOALS)),$(basename $(notdir $(wildcard tests/$(LABS)/hidden/*.c))))
$(foreach stem,$(HIDDEN_CASES),$(if $(filter $(LABS)/$(stem).%,$(ALL_TASKS) $(ALL_CHALLENGES)), \
    $(eval $(call HIDDEN_RULES,$(LABS),$(stem),$(OBJECTS)/tests/$(LABS)/$(stem),$(call uses_libraries,$(LABS)))), \
    $(error tests/$(LABS)/hidden/$(stem).c has the name of no task of $(LABS))))

kit_parts = $(COURSE) $(FLAGS) $(call grading_products,$(filter $1/%,$(ALL_TASKS) $(ALL_CHALLENGES)))
make_kit = CC=$(call quote,$(CC)) sh common/course/kit.sh $(BUILD_DIR) $1 $(^:$(OBJECTS)/%=%)

.PHONY: kit
kit: $(call kit_parts,$(LABS))
	$(call make_kit,$(LABS))
