# The program `course`, and the kit: the clean, built tree that each submission is graded in.

COURSE := $(OBJECTS)/course
$(COURSE): $(call objects_of,common/course/*.c common/grader/judge/judge.c) $(OBJECTS)/base.a
	$(CC) $^ $(DEPS_LDFLAGS) -larchive -lcsv -ljansson -lm -o $@

.PHONY: kit
kit: $(COURSE) $(FLAGS) $(call grading_products,$(filter $(LABS)/%,$(ALL_TASKS) $(ALL_CHALLENGES)))
	CC=$(call quote,$(CC)) sh common/course/kit.sh $(BUILD_DIR) $(LABS) $(^:$(OBJECTS)/%=%)
