# The target `traceable`: the program that makes the page, and the debug information that it reads.

TRACE_PAGE := $(OBJECTS)/trace-page
$(TRACE_PAGE): $(call objects_of,common/trace/*.c) $(OBJECTS)/base.a
	$(CC) $^ $(DEPS_LDFLAGS) -ldw -ljansson -lm -o $@

# Whatever is wrong with the code, its ordinary build says so.
describe_types = rm -f $@; $(NVCC_COMMAND) $(CUDA_CPPFLAGS) -arch=sm_80 -G -cubin -Icommon $1 -o $@ >/dev/null 2>&1 || :

$(WORK)/%.types: $(WORK)/%.unoptimised.log
	$(call describe_types,$(WORK)/$*.unoptimised.ptx)

FILE_TYPES := $(FILE_OBJECTS:.o=.types)
$(FILE_TYPES): $(WORK)/file-%.types: $(WORK)/file-%.o
	$(call describe_types,$(filter-out -l% -L% -dc --device-c -dlto,$(USER_FLAGS)) \
	    $(if $(IS_RELOCATABLE),-rdc=true) $(call quote,$(word $*,$(FILE))))

.PHONY: traceable
traceable: $(TRACE_PAGE) $(if $(FILE),$(FILE_TYPES),$(patsubst %,$(WORK)/%.types,$(basename $(filter-out %.c,$(TASKS)))))
