# The commands that a person types. `make help` explains them; common/make/ holds the rules.
include common/make/variables.mk
include common/make/steps.mk
include common/make/bench.mk
include common/make/course.mk
include common/make/handouts.mk

.DEFAULT_GOAL := help
.PHONY: help $(LAB_COMMANDS) check run debug submit test speed doctor clean

help:
	@sh common/make/help.sh

$(LAB_COMMANDS): override LAB = $@
$(LAB_COMMANDS):
	@$(call prepare,criterion)
	@+$(call build,$(VERDICTS))
	@+$(GRADE) lab $(WORK) $(VERDICTS); case $$? in \
	    0) $(if $(TASK),,$(call build,program) && printf "\nThe lab's program:\n\n" && $(call launch,$(PROGRAM),$(LAB_ARGS))) ;; \
	    3) ;; \
	    *) exit 1 ;; \
	esac

check:
	@$(call prepare,criterion)
	@rm -f $(VERDICTS) $(call quote,$(REPORT_DIR))/results.json $(call quote,$(REPORT_DIR))/junit.xml
	@+$(call build,$(VERDICTS))
	@mkdir -p $(call quote,$(REPORT_DIR))
	@$(GRADE) check $(WORK) $(call quote,$(REPORT_DIR)) $(VERDICTS)

run:
	@$(call require,$(LAB)$(FILE),make run LAB=02 or make run FILE=any.cu)
	@$(call prepare)
	@+$(call build,program)
	@$(call launch,$(PROGRAM),$(value ARGS))

debug:
	@$(call require,$(and $(LAB),$(TASK)),make debug LAB=02 TASK=tiled)
	@$(call prepare,criterion)
	@+$(call build,$(VERDICTS) debuggable)
	@$(call launch,sh common/make/debug.sh $(TOOLCHAIN) $(GRADE) $(WORK) $(basename $(TASKS)))

submit:
	@$(call require,$(LAB),make submit LAB=02)
	@$(call prepare,criterion)
	@+$(call build,$(VERDICTS))
	@$(GRADE) score $(WORK) $(VERDICTS)
	@sh common/make/submit.sh $(WORK) $(LABS) $(BUILD_DIR)/submit

test: override SRC := $(or $(wildcard solutions),labs)
test: override BACKEND = sim
test: override LAB =
test:
	@$(call prepare,criterion curand sanitizers gdb patch course bubblewrap handouts)
	@+$(call build,self-tests)
	@$(call launch,TEST_WERROR=$(WERROR) TEST_SEED=$(call quote,$(SEED)) sh tests/self/run.sh $(BUILD_DIR),$(call quote,$(ONLY)))

speed: override FILE = tests/self/speed/work.cu
speed: override BACKEND = sim
speed: tests/self/speed/work.cu
	@$(call prepare)
	@+$(call build,program)
	@$(call launch,bash tests/self/speed/run.sh $(PROGRAM))

doctor:
	@$(SETUP_ENVIRONMENT) sh common/setup/doctor.sh $(TOOLCHAIN)

clean:
	rm -rf $(addprefix $(BUILD_DIR)/,objects staged self submit report handouts toolchain.mk toolchain.mk.cache)
