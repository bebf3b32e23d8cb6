# The programs with kernels are built with -G as well.
TEACHING_DEBUG := $(patsubst %,$(SELF)/teaching/unoptimised/%,language maths matrices images textbook groups runtime)

$(TEACHING_DEBUG): $(SELF)/teaching/unoptimised/%: $(OBJECTS)/tests/self/teaching/programs/%.cu.debug.o \
    $(OBJECTS)/sanitized/sim.a
	mkdir -p $(@D)
	$(call link,sim,$@,$(SANITIZE) $(call libraries,sim,yes))

SUITE_NEEDS_teaching = $(TEACHING_DEBUG) $(call archives,sim)
