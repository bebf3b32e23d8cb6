SUITE_NEEDS_challenges = $(WORKBOOK_PRODUCTS) $(ELECTIVE_PRODUCTS) $(call bench_objects_of,$(REQUIRED_LABS)) $(SELF)/tensor.cubin

# The Hopper half of tensor.cu must at least compile.
$(SELF)/tensor.cubin: $(wildcard solutions/lab02-matmul/tensor.cu solutions/lab02-matmul/*.cuh) $(FLAGS)
	mkdir -p $(@D)
	$(NVCC_COMMAND) $(CUDA_CPPFLAGS) -gencode arch=compute_90a,code=sm_90a $(if $(WERROR),-Werror all-warnings) \
	    -Icommon -Ilabs/lab02-matmul -cubin $< -o $@
