SUITE_NEEDS_upgrades = $(WORKBOOK_PRODUCTS) $(COURSE) $(HIDDEN)
$(SELF)/upgrades.suite: $(call objects_of,tests/self/course/classes.c)
