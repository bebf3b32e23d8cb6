# The program `debugger`, which describes kernels to gdb and relays its requests to the simulator.

DEBUGGER := $(OBJECTS)/debugger
$(DEBUGGER): $(call objects_of,common/debug/*.c common/sim/ptx/*.c) $(OBJECTS)/base.a
	$(CC) $^ $(DEPS_LDFLAGS) -ldw -ljansson $(CXX_RUNTIME_LIBS) -lm -o $@

# With the simulator's own names changed, or `break copy` would stop in it too.
bare_archives = $(patsubst $(OBJECTS)/sim%,$(OBJECTS)/bare/sim%,$(call archives,$1,$2))
$(OBJECTS)/bare/%.a: $(OBJECTS)/%.a
	mkdir -p $(@D)
	nm $< | awk '$$2 ~ /^[bdrt]$$/ && !seen[$$3]++ { print $$3, "simulator_" $$3 }' >$@.names
	objcopy --strip-debug --redefine-syms=$@.names $< $@
$(WORK)/debugged: $(call bare_archives,$(TARGET),$(NEEDS_SOLVER))

.PHONY: debuggable
debuggable: $(if $(FILE),$(WORK)/debugged,$(if $(and $(GPU_ARCH),$(CUDA_GDB)),$(WORK)/$(basename $(TASKS)).gpu-debug.link.log)) $(DEBUGGER)
