# The program `forms` is made from a table. For a recording, each program's objects, and so the
# same PTX, are linked with NVIDIA's runtime in place of the simulator.

CONFORMANCE := $(SELF)/conformance
FORMS_SOURCE := tests/self/conformance/forms
FORMS_OBJECTS := $(CONFORMANCE)/kernels.o $(call objects_of,$(FORMS_SOURCE)/main.c $(FORMS_SOURCE)/samples.c)

$(CONFORMANCE)/generate: $(call objects_of,$(FORMS_SOURCE)/generate.c common/base/alloc.c)
	mkdir -p $(@D)
	$(CC) $^ -o $@

$(CONFORMANCE)/kernels.cu: $(FORMS_SOURCE)/forms.txt $(CONFORMANCE)/generate
	$(CONFORMANCE)/generate <$< >$@

# Without machine code, which would take longer to make than all the rest.
$(CONFORMANCE)/kernels.o: $(CONFORMANCE)/kernels.cu $(FORMS_SOURCE)/kernel.cuh $(FORMS_SOURCE)/forms.h $(FLAGS)
	$(NVCC_COMMAND) $(CUDA_CPPFLAGS) -I$(FORMS_SOURCE) -arch=compute_80 -Xfatbin -compress=false -c $< -o $@

$(CONFORMANCE)/forms: $(FORMS_OBJECTS) $(call archives,sim)
	$(call link,sim,$@,$(call libraries,sim))
$(CONFORMANCE)/forms.sanitized: $(FORMS_OBJECTS) $(OBJECTS)/common.a $(OBJECTS)/sanitized/sim.a
	$(call link,sim,$@,$(SANITIZE) $(call libraries,sim,yes))

SUITE_NEEDS_conformance := $(CONFORMANCE)/forms $(CONFORMANCE)/forms.sanitized

$(CONFORMANCE)/forms.gpu: $(FORMS_OBJECTS) $(call archives,gpu)
	$(call link,gpu,$@,$(call libraries,gpu))
$(CONFORMANCE)/%.gpu: $(OBJECTS)/tests/self/conformance/programs/%.cu.sim.o $(call archives,gpu)
	mkdir -p $(@D)
	$(call link,gpu,$@,$(call libraries,gpu,yes))

conformance-on-gpu: $(CONFORMANCE)/arguments.gpu

.PHONY: conformance-on-gpu
conformance-on-gpu: $(addprefix $(CONFORMANCE)/,forms.gpu tensors.gpu textures.gpu statuses.gpu streams.gpu libraries.gpu traffic.gpu)
