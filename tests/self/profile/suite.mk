SUITE_NEEDS_profile := $(WORKBOOK_PRODUCTS) $(call bench_objects_of,) $(OBJECTS)/profile-page \
    $(OBJECTS)/common/profile/stopwatch.cu.sim.o
