# The parts of the benchmark that only a GPU reaches are given made-up measurements.
$(SELF)/bench.suite: $(call objects_of,$(addprefix common/bench/,figures.c plot_data.c recorded.c table.c)) $(OBJECTS)/base.a
$(call objects_of,tests/self/bench/*.c): OWN_CPPFLAGS += -Icommon/bench
