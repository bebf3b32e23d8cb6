SUITE_NEEDS_course = $(WORKBOOK_PRODUCTS) $(COURSE)
$(SELF)/course.suite: private CXX_RUNTIME_LIBS += -larchive
