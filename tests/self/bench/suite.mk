# The parts of the benchmark that only a GPU reaches are given made-up measurements.
$(SELF)/bench.suite: $(call objects_of,$(addprefix tests/bench/,charts.c figures.c files.c plot.c table.c)) $(OBJECTS)/base.a
$(call objects_of,tests/self/bench/*.c): OWN_CPPFLAGS += -Itests/bench
