SUITE_NEEDS_upgrades = shared-kit $(call products_of,lab04-vector-calculator) $(call archives,sim)
$(SELF)/upgrades.suite: $(call objects_of,tests/self/course/classes.c)
