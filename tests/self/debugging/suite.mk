$(SELF)/debugging/debugged: $(OBJECTS)/tests/self/debugging/kernels.cu.debug.o $(call bare_archives,sim)
	mkdir -p $(@D)
	$(call link,sim,$@,$(call libraries,sim))

SUITE_NEEDS_debugging = $(SELF)/debugging/debugged $(DEBUGGER)
