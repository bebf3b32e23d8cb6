SUITE_NEEDS_course = $(WORKBOOK_PRODUCTS) $(COURSE)
$(SELF)/course.suite: private CXX_RUNTIME_LIBS += -larchive

UNCONFINED := $(OBJECTS)/tests/lab01-cholesky-inverse/solve
SUITE_NEEDS_course += $(SELF)/unconfined
$(SELF)/unconfined: $(call objects_of,tests/self/course/fixtures/unconfined.c tests/lab01*/shared/*.c) $(UNCONFINED).c.o \
    $(UNCONFINED).sim.caller.o $(OBJECTS)/sim-solver.callee.o $(OBJECTS)/cases.a $(call archives,sim,yes) $(OBJECTS)/base.a
	mkdir -p $(@D)
	$(CC) $(filter %.o,$^) $(filter %.a,$^) $(call libraries,sim,yes) -lcriterion -o $@
