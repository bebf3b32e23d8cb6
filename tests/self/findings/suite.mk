$(SELF)/findings.suite: $(call objects_of,common/sim/checks/clock.c common/sim/base/alloc.c)
