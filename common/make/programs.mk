# The target `program`: a lab's program over the student's tasks, or the files that FILE lists.

.PHONY: program

$(OBJECTS)/%.cu.sim.o: %.cu $(FLAGS)
	$(call compile_own_kernel,sim)
$(OBJECTS)/%.cu.$(GPU_ARCH).o: %.cu $(FLAGS)
	$(call compile_own_kernel,gpu)

compile_own_kernel = mkdir -p $(@D) && $(NVCC_COMMAND) $(NVCC_FLAGS) $(NVCC_$1) -Icommon \
    -Ilabs/$(word 2,$(subst /, ,$<)) $(if $(WERROR),-Werror all-warnings) -MMD -MP -MF $(@:.o=.d) -MT $@ -c $< -o $@

# The objects of the lab $1's program, for `sim` or for a GPU's architecture $2.
program_objects = $(call objects_of,labs/$1/program/*.c) \
    $(patsubst %,$(OBJECTS)/%.$2.o,$(wildcard labs/$1/program/*.cu))

ifeq ($(FILE),)

linked_tasks = $(filter-out %.cuh,$(filter $1/%,$(ALL_TASKS)))
task_products = $(foreach task,$(call linked_tasks,$1),$(WORK)/$(basename $(task)).$(TARGET).$2)
contract_objects = $(foreach task,$1,$(OBJECTS)/tests/$(basename $(task)).$(TARGET).caller.o)

program: $(WORK)/$(firstword $(LABS))/program
$(WORK)/%/program: $$(call task_products,$$*,log) $(WORK)/gpu $(GRADE) \
    $$(call program_objects,$$*,$(or $(GPU_ARCH),sim)) $$(call archives,$(TARGET),$$(call uses_libraries,$$*)) \
    | $$(call contract_objects,$$(call linked_tasks,$$*))
	$(foreach task,$(call linked_tasks,$*),$(GRADE) fits $(WORK) $(OBJECTS) $* $(notdir $(task)) &&) :
	$(call link,$(TARGET),$@,$(call libraries,$(TARGET),$(call uses_libraries,$*)) $(if $(call uses_libpng,$*),-lpng16),$(call task_products,$*,o))

else

# NVIDIA's libraries are the back end's to choose; other linker flags pass through.
NVIDIA_LIBRARIES := $(patsubst %,-l%%,cuda cublas cusolver cusparse curand cufft cudnn culibos cupti nv npp nccl)
FILE_LDFLAGS := $(filter-out -lineinfo $(if $(GPU_ARCH),-lcudart,$(NVIDIA_LIBRARIES)),$(filter -l% -L%,$(NVCCFLAGS))) \
    $(if $(findstring -fopenmp,$(NVCCFLAGS)),-fopenmp) \
    $(if $(GPU_ARCH),$(if $(NEEDS_CURAND),-lcurand) $(if $(shell grep -l cublasLt $(FILE)),-lcublasLt))

# Objects go by number, since a file's name may hold anything.
FILE_OBJECTS := $(patsubst %,$(WORK)/file-%.o,$(shell seq $(words $(FILE))))
$(FILE_OBJECTS): $(WORK)/file-%.o: FORCE
	sh common/make/compile_file.sh $@ $(FLAGS) $(TARGET) $(call quote,$(word $*,$(FILE))) \
	    $(NVCC_COMMAND) $(NVCC_FLAGS) $(NVCC_$(TARGET)) -- $(NVCCFLAGS)

# Relocatable device code is linked by nvlink, which also finds its mistakes. The simulator then
# links the files' PTX for itself, and needs only the list of them that a link without machine code makes.
IS_RELOCATABLE := $(filter -rdc=true --relocatable-device-code=true -dc --device-c,$(subst -rdc ,-rdc=,$(subst -code ,-code=,$(NVCCFLAGS))))
$(WORK)/device-link.o: $(FILE_OBJECTS)
	$(NVCC_COMMAND) -arch=$(or $(GPU_VARIANT),sm_80) -dlink $^ -o $@
	$(if $(GPU_ARCH),,$(NVCC_COMMAND) -arch=compute_80 -code=compute_80 --cudadevrt none -dlink $^ -o $@)

program: $(WORK)/program
	echo $(call quote,Back end: $(if $(GPU_ARCH),GPU$(subst $(GPU_ARCH),,$(file <$(WORK)/gpu)),simulator)) >&2

$(WORK)/program: $(call archives,$(TARGET),$(NEEDS_SOLVER))
$(WORK)/program $(WORK)/debugged: $(FILE_OBJECTS) $(if $(IS_RELOCATABLE),$(WORK)/device-link.o)
	$(call link,$(TARGET),$@,$(FILE_LDFLAGS) $(if $(and $(GPU_ARCH),$(IS_RELOCATABLE)),-lcudadevrt) $(call libraries,$(TARGET),$(NEEDS_SOLVER)))

endif
