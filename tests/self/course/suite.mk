SUITE_NEEDS_course = $(WORKBOOK_PRODUCTS) $(COURSE) $(HIDDEN)
$(SELF)/course.suite: private CXX_RUNTIME_LIBS += -larchive
