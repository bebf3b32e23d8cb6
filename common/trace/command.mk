# `make trace`; see handouts/guide/trace.md.

BLOCK =
LAUNCH =
unexport BLOCK LAUNCH

TRACE_FILE = $(call quote,$(REPORT_DIR)/trace.html)
TRACE_TYPES = $(if $(FILE),$(WORK)/file-*.types,$(WORK)/$(basename $(TASKS)).types)
TRACE_SETTINGS = SIM_TRACE="$$log" SIM_TRACE_BLOCK=$(BLOCK) SIM_TRACE_LAUNCH=$(LAUNCH)

# A program with a finding has failed, and is the one that most needs its page.
.PHONY: trace
trace: override BACKEND = sim
trace:
	@$(call require,$(FILE)$(and $(LAB),$(TASK)),make trace LAB=02 TASK=tiled or make trace FILE=any.cu)
	@case $(call quote,$(value BLOCK)$(value LAUNCH)) in *[!0-9]*) \
	    echo 'error: BLOCK and LAUNCH are whole numbers; blocks count from 0, x fastest, and launches from 1' >&2; exit 1 ;; esac
	@+$(call prepare,libdw) && $(call build,$(if $(FILE),program,$(VERDICTS)) traceable) && \
	    rm -f -- $(TRACE_FILE) && log=$$(mktemp) || exit; \
	    trap 'rm -f "$$log"' EXIT; trap : INT; \
	    $(call launch,$(TRACE_SETTINGS) $(if $(FILE),$(PROGRAM),$(GRADE) trace $(ONE_TASK)),$(if $(FILE),$(value ARGS),|| exit)); \
	    $(BUILD_DIR)/objects/trace-page "$$log" $(TRACE_FILE) $(TRACE_TYPES)
