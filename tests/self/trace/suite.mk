SUITE_NEEDS_trace = $(call products_of,lab04-vector-calculator) $(call archives,sim) $(TRACE_PAGE)
