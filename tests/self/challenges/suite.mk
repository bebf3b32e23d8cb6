# What only a GPU runs must at least compile: the libraries' side of the benchmarks, and the Hopper
# half of tensor.cu.
SUITE_NEEDS_challenges := $(WORKBOOK_PRODUCTS) $(call objects_of,common/bench/*.c tests/lab*/bench/*.c) \
    $(patsubst %,$(OBJECTS)/%.sim.o,$(wildcard common/bench/*.cu tests/lab*/bench/*.cu)) $(SELF)/tensor.cubin

$(SELF)/tensor.cubin: $(wildcard solutions/lab02-matmul/tensor.cu) $(FLAGS)
	mkdir -p $(@D)
	$(NVCC_COMMAND) $(CUDA_CPPFLAGS) -gencode arch=compute_90a,code=sm_90a $(if $(WERROR),-Werror all-warnings) \
	    -Icommon -Ilabs/lab02-matmul -cubin $< -o $@
