# `make bench` times the tasks beside NVIDIA's libraries, and `make plots` draws that. See common/bench/.

# A profiler or a sanitizer to run the tasks under.
UNDER =
unexport UNDER

BENCH_DIR = $(REPORT_DIR)/bench
PLOT = $(SETUP_ENVIRONMENT) sh common/bench/plot.sh $(TOOLCHAIN) $(call quote,$(REPORT_DIR))

.PHONY: bench plots
bench: LAB_TASKS = $(filter $(addsuffix /%,$(LABS)),$(ALL_TASKS) $(ALL_CHALLENGES))
bench:
	@+$(call prepare) && mkdir -p -- $(call quote,$(BENCH_DIR)) && \
	    { [ ! -s $(WORK)/gpu ] || $(ENSURE) cuda $(if $(wildcard $(LABS:%=tests/%/bench/peers.c)),gpu-solver); } && \
	    $(call build,bench) || exit; \
	    $(call launch,$(value UNDER) $(WORK)/bench $(call quote,$(value SRC)) $(call quote,$(BENCH_DIR)) '$(TASKS)' "$$(cat $(WORK)/seed)",$(if $(value UNDER),--once) $(value ARGS)); \
	    status=$$?; $(PLOT) $(WORK)/bench && exit $$status

plots:
	@$(PLOT)

# The tasks whose tasks.txt sets a floor, in LAB or in every lab. See handouts/guide/writing-a-lab.md.
.PHONY: retime
retime: override SRC = solutions
retime: override BACKEND = sim
retime: override NVCCFLAGS =
retime: LABS = $(if $(filter-out all,$(LAB)),$(or $(NAMED_LAB),$(NO_SUCH_LAB)),$(ALL_LABS))
retime: TASKS = $(filter $(addsuffix /%,$(LABS)),$(call listed,speed,))
retime:
	@+$(call prepare) && $(if $(TASKS),$(call build,$(VERDICTS)) &&) sh common/make/retime.sh $(WORK) $(TASKS)
