SUITE_NEEDS_authoring := $(GRADE) $(addprefix $(OBJECTS)/,cases.a sim.task.o sim.callee.o) $(call archives,sim) \
    $(call objects_of,common/bench/*.c) $(OBJECTS)/common/bench/kernels.cu.sim.o
