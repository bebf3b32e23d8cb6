# The target `weave`, for the second make: the program that prepares each page for Doxygen.

.PHONY: weave
weave: $(OBJECTS)/weave

$(OBJECTS)/weave: $(call objects_of,handouts/site/weave/*.c) $(OBJECTS)/base.a
	$(CC) $^ $(DEPS_LDFLAGS) -ljansson -o $@
