# `make profile`; see handouts/guide/profile.md.

PROFILE_PAGE = $(call quote,$(REPORT_DIR)/profile.html)
PROFILED = $(or $(FILE),$(LABS)$(if $(TASK),/$(notdir $(TASKS))))

# The simulator's status when SIM_SAMPLE=if-needed finds that it is, and the benchmark's for a task
# that it does not have.
NEEDS_SAMPLE := 75
NO_CONTEST := 3

# Each builds with the variables $1 and runs with the environment $2, in a shell of its own.
profiled_program = ($(call prepare) && $(call build,program $1) || exit; \
    $(call launch,$2 $(PROGRAM),$(if $(FILE),$(value ARGS),$(LAB_ARGS))))
profiled_task = ($(call prepare) && \
    { [ ! -s $(WORK)/gpu ] || $(ENSURE) cuda $(if $(wildcard $(LABS:%=tests/%/bench/peers.c)),gpu-solver); } && \
    $(call build,bench $1) || exit; \
    $(call launch,$2 SIM_SAMPLE= $(WORK)/bench $(call quote,$(value SRC)) "$$run" '$(TASKS)' "$$(cat $(WORK)/seed)",--profile $(value ARGS)))

# A task is called as its benchmark calls it, or else by the lab's program.
profiled = $(if $(TASK),{ $(call profiled_task,$1,$2); status=$$?; [ $$status != $(NO_CONTEST) ]; } ||) \
    { $(call profiled_program,$1,$2); status=$$?; }

# foreach gives BACKEND another value for one expansion.
estimated = $(foreach BACKEND,sim,$(call profiled,profile-page,SIM_PROFILE="$$run/estimates.json" SIM_SAMPLE=$1))

.PHONY: profile
profile:
	@$(call require,$(LAB)$(FILE),make profile LAB=02 TASK=tiled or make profile FILE=any.cu)
	@+($(call prepare)) && rm -f -- $(PROFILE_PAGE) && run=$$(mktemp -d) || exit; \
	    trap 'rm -rf "$$run"' EXIT; trap 'exit 130' INT TERM; \
	    gpu=$$(cat $(WORK)/gpu); \
	    $(call estimated,$(call quote,$(or $(SAMPLE),if-needed))); \
	    if [ $$status = $(NEEDS_SAMPLE) ] && [ ! -f "$$run/estimates.json" ]; then \
	        echo 'It is too large to simulate whole, and starts again with a sample of its blocks.'; \
	        $(call estimated,yes); \
	    fi; \
	    [ -f "$$run/estimates.json" ] || { echo 'error: there is no profile, since it did not run to its end' >&2; exit 1; }; \
	    simulated=$$status; \
	    if [ -n "$$gpu" ]; then \
	        echo "Running it again, on the GPU."; \
	        { $(call profiled,HAS_STOPWATCH=yes,CUDA_MODULE_LOADING=EAGER STOPWATCH_FILE="$$run/measured"); } >/dev/null; \
	        [ $$status = 0 ] || echo "It failed on the GPU, with status $$status." >&2; \
	    fi; \
	    $(BUILD_DIR)/objects/profile-page "$$run" $(call quote,$(PROFILED)) $$simulated "$${gpu#* }" $(PROFILE_PAGE)
