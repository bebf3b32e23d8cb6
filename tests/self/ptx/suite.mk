# The simulator's archive hides the parser, so these tests link its objects for themselves.
PARSER_SOURCES := common/sim/ptx/*.c $(SIM_BASE_SOURCES)
$(SELF)/ptx.suite: $(call objects_of,$(PARSER_SOURCES))

$(SELF)/ptx/damage: $(call sanitized_objects_of,tests/self/ptx/fuzz/*.c $(PARSER_SOURCES))
	mkdir -p $(@D)
	$(CC) $(SANITIZE) $^ $(DEPS_LDFLAGS) $(CXX_RUNTIME_LIBS) -o $@

SUITE_NEEDS_ptx = $(SELF)/ptx/damage
