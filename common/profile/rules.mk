# The target `profile-page`: the program that makes the page. HAS_STOPWATCH=yes links a GPU's program
# or benchmark with stopwatch.cu.

.PHONY: profile-page
profile-page: $(OBJECTS)/profile-page
$(OBJECTS)/profile-page: $(call objects_of,common/profile/*.c) $(OBJECTS)/base.a
	$(CC) $^ $(DEPS_LDFLAGS) $(CXX_RUNTIME_LIBS) -ljansson -lm -o $@

ifeq ($(HAS_STOPWATCH),yes)
TIMED_CALLS := cudaLaunchKernel __cudaLaunchKernel cudaLaunchCooperativeKernel cudaMemcpy cudaMemcpyAsync
TIMED_PROGRAMS := $(WORK)/bench $(if $(FILE),$(WORK)/program,$(WORK)/$(LABS)/program)
$(TIMED_PROGRAMS): $(OBJECTS)/common/profile/stopwatch.cu.$(GPU_ARCH).o FORCE
$(TIMED_PROGRAMS): private CUDA_LDFLAGS += $(TIMED_CALLS:%=-Wl,--wrap=%)
endif
