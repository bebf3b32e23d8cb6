# The programs with kernels are built with -G as well. These have no machine code, which saves time.
TEACHING_DEBUG := $(patsubst %,$(SELF)/teaching/unoptimised/%,language maths matrices images textbook groups runtime)

$(OBJECTS)/tests/self/teaching/%.cu.debug.o: tests/self/teaching/%.cu $(FLAGS)
	mkdir -p $(@D)
	$(NVCC_COMMAND) $(NVCC_FLAGS) -G -arch=compute_80 -code=compute_80 -Xfatbin -compress=false \
	    -MMD -MP -MF $(@:.o=.d) -MT $@ -c $< -o $@

$(TEACHING_DEBUG): $(SELF)/teaching/unoptimised/%: $(OBJECTS)/tests/self/teaching/programs/%.cu.debug.o \
    $(OBJECTS)/sanitized/sim.a
	mkdir -p $(@D)
	$(call link,sim,$@,$(SANITIZE) $(call libraries,sim,yes))

SUITE_NEEDS_teaching = $(TEACHING_DEBUG) $(call archives,sim)
