# One task's grader again, under the sanitizers, for a task that talks nonsense to.
FUZZED := tests/lab01-cholesky-inverse/solve
$(OBJECTS)/sanitized/%: OWN_CPPFLAGS += -Icommon/grader -Ilabs/lab01-cholesky-inverse -DIN_GRADER
$(OBJECTS)/sanitized/common/grader/%: SIM_CFLAGS =

$(OBJECTS)/sanitized/$(FUZZED).sim.suite: $(call sanitized_objects_of,common/grader/cases/*.c tests/self/trust/fixtures/options.c) \
    $(call objects_of,$(FUZZED).c $(dir $(FUZZED))shared/*.c common/grader/records.c) $(OBJECTS)/$(FUZZED).sim.caller.o \
    $(OBJECTS)/sim-solver.callee.o $(OBJECTS)/sanitized/sim.a $(OBJECTS)/common.a $(OBJECTS)/base.a
	mkdir -p $(@D) && cp $(OBJECTS)/$(FUZZED).sim.caller.o $(@D)
	$(CC) $(SANITIZE) $^ $(call libraries,sim,yes) -lcriterion -o $@

SUITE_NEEDS_trust = $(WORKBOOK_PRODUCTS) $(OBJECTS)/sanitized/$(FUZZED).sim.suite
