# Each lab's program, from the solutions.
SUITE_NEEDS_programs := $(addprefix $(SELF)/programs/,$(call lab_command,$(ALL_LABS)))

$(foreach lab,$(ALL_LABS),$(eval $(SELF)/programs/$(call lab_command,$(lab)): $(WORK)/$(lab)/program))
$(SUITE_NEEDS_programs):
	mkdir -p $(@D) && cp $< $@
