# Only a GPU runs the stopwatch, so here it must at least compile.
SUITE_NEEDS_profile := $(SELF)/faults $(OBJECTS)/profile-page $(GRADE) $(OBJECTS)/common/profile/stopwatch.cu.sim.o \
    $(call products_of,lab04-vector-calculator) $(call bench_objects_of,lab04-vector-calculator)

$(SELF)/faults: $(OBJECTS)/tests/self/profile/faults.cu.sim.o $(call archives,sim)
	mkdir -p $(@D)
	$(call link,sim,$@,$(call libraries,sim))
