$(SELF)/findings.suite: $(call objects_of,common/sim/checks/clock.c common/base/alloc.c)
