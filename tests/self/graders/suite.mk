# A whole run tries one of the electives, which SEED picks, and ONLY=graders tries all of them.
seeded_one = $(if $1,$(word $(shell expr 0$(file <$(WORK)/seed) % $(words $1) + 1),$1))
TRIED_ELECTIVES = $(if $(ONLY),$(ELECTIVE_LABS),$(call seeded_one,$(ELECTIVE_LABS)))

SUITE_NEEDS_graders = $(WORKBOOK_PRODUCTS) $(SELF)/tried-labs \
    $(call products_of,$(TRIED_ELECTIVES)) $(call bench_objects_of,$(TRIED_ELECTIVES))

$(SELF)/tried-labs: FORCE
	mkdir -p $(@D) && echo ' $(REQUIRED_LABS) $(TRIED_ELECTIVES) ' >$@
