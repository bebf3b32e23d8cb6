# The target `bench`: one program with the chosen labs' contests, and those of TASKS that compile.

.PHONY: bench
bench: $(WORK)/bench

BENCH_TASKS = $(filter-out %.cuh,$(TASKS))
BENCH_KERNELS = common/bench/kernels.cu $(if $(GPU_ARCH),$(wildcard $(LABS:%=tests/%/bench/peers.cu)))
BENCH_SOURCES = common/bench/*.c common/grader/cases/element.c $(LABS:%=tests/%/bench/contests.c) $(if $(GPU_ARCH),$(LABS:%=tests/%/bench/peers.c))
BENCH_USES_LIBRARIES = $(or $(call uses_libraries,$(LABS)),$(filter %/peers.c,$(wildcard $(BENCH_SOURCES))))

# Only some toolkits have these libraries. A peer that needs one asks __has_include for its header.
if_installed = $(shell $(CC) $(CUDA_CPPFLAGS) -E -include $1 -x c /dev/null >/dev/null 2>&1 && echo $2)
OPTIONAL_PEERS = $(if $(GPU_ARCH),$(call if_installed,cusparse.h,-lcusparse) $(call if_installed,cudnn.h,-lcudnn) \
    $(call if_installed,nppi_filtering_functions.h,-lnppif -lnppc) \
    $(foreach folder,$(PYTHON_CUDNN),$(folder)/lib/libcudnn.so.9 -Xlinker -rpath -Xlinker $(folder)/lib))

# Most machines that have cuDNN have it as the Python package that PyTorch installs.
PYTHON_CUDNN = $(if $(call if_installed,cudnn.h,yes),,$(patsubst %/lib/libcudnn.so.9,%,$(wildcard \
    $(shell python3 -I -c 'import nvidia.cudnn as c; print(list(c.__path__)[0] + "/lib/libcudnn.so.9")' 2>/dev/null))))
$(OBJECTS)/tests/%/bench/peers.cu.$(GPU_ARCH).o: NVCC_FLAGS += $(PYTHON_CUDNN:%=-isystem %/include)

$(call objects_of,tests/lab*/bench/*.c): OWN_CPPFLAGS += -Icommon/bench
$(call objects_of,common/bench/*.c): OWN_CPPFLAGS += -Icommon/grader

# A task's object if it fits its contract; otherwise `grade` says why not, and the step is left out.
bench_object = $$($(GRADE) fits $(WORK) $(OBJECTS) $(subst /, ,$1) && echo $(WORK)/$(basename $1).$(TARGET).o)

$(WORK)/bench: FORCE $(GRADE) $(foreach task,$(BENCH_TASKS),$(WORK)/$(basename $(task)).$(TARGET).log) \
    $(call objects_of,$(BENCH_SOURCES)) $(BENCH_KERNELS:%=$(OBJECTS)/%.$(or $(GPU_ARCH),sim).o) \
    $(OBJECTS)/base.a $(call archives,$(TARGET),$(BENCH_USES_LIBRARIES)) | $(call contract_objects,$(BENCH_TASKS))
	$(call link,$(TARGET),$@,$(call libraries,$(TARGET),$(BENCH_USES_LIBRARIES)) $(OPTIONAL_PEERS) -ljansson,$(foreach task,$(BENCH_TASKS),$(call bench_object,$(task))))
