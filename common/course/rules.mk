# The program `course`, and the kit: the clean, built tree that each submission is graded in.

COURSE := $(OBJECTS)/course
$(OBJECTS)/judge.a: $(filter-out %/main.c.o,$(call objects_of,common/grader/judge/*.c))
	rm -f $@ && ar rcs $@ $^

$(COURSE): $(call objects_of,common/course/*.c) $(OBJECTS)/judge.a $(OBJECTS)/base.a
	$(CC) $^ $(DEPS_LDFLAGS) -larchive -lcsv -ljansson -lm -o $@

.PHONY: kit
kit: $(COURSE) $(GRADE) $(HIDDEN) $(OBJECTS)/absent.a $(FLAGS) $(CASE_OBJECTS) $(call archives,sim,$(call uses_libraries,$(LABS))) \
    $(call objects_of,$(foreach lab,$(LABS),$(patsubst %,tests/%.c,$(basename $(filter $(lab)/%,$(ALL_TASKS) $(ALL_CHALLENGES)))) tests/$(lab)/shared/*.c))
	CC=$(call quote,$(CC)) sh common/course/kit.sh $(BUILD_DIR) $(LABS) $(^:$(OBJECTS)/%=%)
