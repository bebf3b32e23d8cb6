# The commands that a person types. `make help` explains them; common/make/ holds the rules.
include common/make/variables.mk
include common/make/steps.mk
include common/make/bench.mk
include common/make/course.mk
include common/make/handouts.mk
include common/make/learner.mk
include common/trace/command.mk
include common/profile/command.mk

.DEFAULT_GOAL := help
.PHONY: help $(LAB_COMMANDS) check cases run debug debug-setup editor submit test speed calibrate doctor clean

help:
	@sh common/make/help.sh

$(LAB_COMMANDS) $(LAB_SPELLINGS):
	@+$(call prepare) && $(call build,$(VERDICTS)) || exit; $(GRADE) lab $(WORK) $(VERDICTS); case $$? in \
	    0) $(if $(TASK),,$(call build,program) && printf "\nThe lab's program:\n\n" && $(call launch,$(PROGRAM),$(LAB_ARGS)) && \
	        $(GRADE) next '$(ALL_LABS)' $(LABS)) ;; \
	    3) ;; \
	    *) exit 1 ;; \
	esac

check:
	@+$(call prepare) && rm -f $(VERDICTS) $(call quote,$(REPORT_DIR))/results.json $(call quote,$(REPORT_DIR))/junit.xml && \
	    $(call build,$(VERDICTS)) && $(GRADE) check $(WORK) $(call quote,$(REPORT_DIR)) $(VERDICTS)

cases:
	@$(call require,$(and $(LAB),$(TASK)),make cases LAB=02 TASK=tiled)
	@+$(call prepare) && $(call build,$(VERDICTS:.verdict=.built)) && $(GRADE) cases $(ONE_TASK) $(value ARGS)

run:
	@$(call require,$(LAB)$(FILE),make run LAB=02 or make run FILE=any.cu)
	@+$(call prepare) && $(call build,program) && $(call launch,$(PROGRAM),$(value ARGS))

debug debug-setup: override NVCCFLAGS := $(value NVCCFLAGS)$(if $(FILE), -G)
debug:
	@+$(call prepare_debugging,$(WORK)/debug$(TASK)) && \
	    echo "Type 'break LINE', 'continue', 'next', 'step', 'print NAME', 'backtrace', 'help cuda' or 'quit'." && \
	    $(call launch,$(WORK)/debug$(TASK)/gdb $(FIRST_STOP) --args $(WORK)/debug$(TASK)/program,$(if $(FILE),$(value ARGS)))

# For an editor, which then runs BUILD_DIR/debug/gdb.
debug-setup:
	@+$(call prepare_debugging,$(BUILD_DIR)/debug)

# Every lab's headers, so that any file opens without false errors.
editor: LABS = $(ALL_LABS)
editor:
	@$(call prepare) && echo "Editors find their settings in $(BUILD_DIR)/compile_commands.json."

submit:
	@$(call require,$(LAB),make submit LAB=02)
	@+$(call prepare) && $(call build,$(VERDICTS)) && $(GRADE) score $(WORK) $(VERDICTS) && \
	    sh common/make/submit.sh $(WORK) $(LABS) $(BUILD_DIR)/submit

test: override SRC := $(or $(wildcard solutions),labs)
test: override BACKEND = sim
test: override LAB = all
test:
	@+$(call prepare,curand sanitizers gdb gdbserver patch course bubblewrap handouts gnuplot) && $(call build,self-tests)
	@$(call launch,TEST_WERROR=$(WERROR) TEST_SEED=$(call quote,$(SEED)) $(PROGRESS) Testing sh tests/self/run.sh $(BUILD_DIR),$(call quote,$(ONLY)))

speed: override FILE = tests/self/speed/work.cu
speed: override BACKEND = sim
speed: tests/self/speed/work.cu
	@+$(call prepare) && $(call build,program) && $(call launch,bash tests/self/speed/run.sh $(PROGRAM))

calibrate: override FILE = common/calibrate/calibrate.cu
calibrate: override BACKEND = gpu
calibrate:
	@+$(call prepare) && $(call build,program) && \
	    $(call launch,sh common/calibrate/save.sh common/cards $(call quote,$(value CARD)) $(PROGRAM))

doctor:
	@$(SETUP_ENVIRONMENT) sh common/setup/doctor.sh $(TOOLCHAIN)

clean:
	rm -rf $(addprefix $(BUILD_DIR)/,objects staged self submit report handouts debug compile_commands.json toolchain.mk toolchain.mk.cache)
