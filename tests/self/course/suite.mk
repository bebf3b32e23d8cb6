# The tests share one kit, and need no other lab.
COURSE_TEST_LAB := lab01-cholesky-inverse
.PHONY: shared-kit
shared-kit: $(call kit_parts,$(COURSE_TEST_LAB))
	$(call make_kit,$(COURSE_TEST_LAB))
	rm -f $(SELF)/trial.json

SUITE_NEEDS_course = shared-kit $(call products_of,$(COURSE_TEST_LAB)) $(call archives,sim)
$(SELF)/course.suite: private CXX_RUNTIME_LIBS += -larchive

UNCONFINED := $(OBJECTS)/tests/lab01-cholesky-inverse/solve
SUITE_NEEDS_course += $(SELF)/unconfined
$(SELF)/unconfined: $(call objects_of,tests/self/course/fixtures/unconfined.c tests/lab01*/shared/*.c) $(UNCONFINED).c.o \
    $(UNCONFINED).sim.caller.o $(OBJECTS)/sim-solver.callee.o $(OBJECTS)/cases.a $(call archives,sim,yes) $(OBJECTS)/base.a
	mkdir -p $(@D)
	$(CC) $(filter %.o,$^) $(filter %.a,$^) $(call libraries,sim,yes) -lcriterion -o $@
