# `make status`, `make watch`, and the other ways to spell a lab's command.

.PHONY: status watch

# A file that is still its skeleton needs no grading.
ifneq ($(filter status,$(MAKECMDGOALS)),)
CHANGED_TASKS := $(shell for task in $(ALL_TASKS); do file=$(call quote,$(value SRC))/$$task; \
    [ ! -f "$$file" ] || cmp -s -- "$$file" "tests/$${task%/*}/skeleton/$${task$(HASH)*/}" || echo $$task; done)
endif

status: TASKS = $(CHANGED_TASKS)
status: LABS = $(sort $(patsubst %/,%,$(dir $(CHANGED_TASKS))))
status:
	@+$(call prepare) && $(call build,$(GRADE) $(VERDICTS)) && $(GRADE) status $(WORK) '$(ALL_LABS)' $(VERDICTS)

watch:
	@: $(if $(LAB)$(TASK),$(TASKS))
	@$(call launch,sh common/make/watch.sh $(call quote,$(value SRC)) '$(if $(LAB),$(LABS))' $(call quote,$(FILE)),$(call assignments,$(TYPED_VARIABLES)))

# lab4 and lab04-vector-calculator; any other is told which labs there are.
LAB_SPELLINGS := $(filter-out $(LAB_COMMANDS),$(filter lab%,$(MAKECMDGOALS)))
.PHONY: $(LAB_SPELLINGS)
$(LAB_COMMANDS) $(LAB_SPELLINGS): override LAB = $(notdir $(@:/=))
