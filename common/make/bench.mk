# `make bench`: the tasks, challenges included, beside NVIDIA's libraries. See common/bench/.

# A profiler or a sanitizer to run the tasks under.
UNDER =
unexport UNDER

BENCH_DIR = $(REPORT_DIR)/bench

.PHONY: bench
bench: LAB_TASKS = $(filter $(addsuffix /%,$(LABS)),$(ALL_TASKS) $(ALL_CHALLENGES))
bench:
	@$(call prepare)
	@[ ! -s $(WORK)/gpu ] || $(ENSURE) cuda $(if $(wildcard $(LABS:%=tests/%/bench/peers.c)),gpu-solver)
	@+$(call build,bench)
	@mkdir -p -- $(call quote,$(BENCH_DIR))
	@$(call launch,$(value UNDER) $(WORK)/bench $(call quote,$(value SRC)) $(call quote,$(BENCH_DIR)) '$(TASKS)' "$$(cat $(WORK)/seed)",$(if $(value UNDER),--once) $(value ARGS))
