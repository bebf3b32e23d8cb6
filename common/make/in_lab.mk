# What a lab's own Makefile includes. It passes each command to the workbook's, for this lab: `make`
# is `make lab02`, `make tiled` adds TASK=tiled, and `make hint TASK=tiled` adds LAB=02.

include ../../common/make/words.mk
MAKEFLAGS += --no-builtin-rules --no-print-directory
MAKEOVERRIDES :=
.NOTPARALLEL:

HERE := $(shell basename "$$(pwd -P)")
ABOVE := $(shell basename "$$(dirname "$$(pwd -P)")")
STEMS := $(basename $(notdir $(filter task:% challenge:%,$(shell \
    awk -v key=make -f ../../common/make/tasks.awk $(call quote,../../labs/$(HERE)/tasks.txt)))))

# The command runs at the top, and paths were typed from here.
PATHS := $(filter FILE SRC REPORT PROFILE FROM TO ROSTER GROUPS COURSE,$(TYPED_VARIABLES))
from_top = $(if $(filter /%,$(firstword $1)),,$(ABOVE)/$(HERE)/)$1
path_of = $(if $(filter FILE,$1),$(foreach file,$(FILE),$(call from_top,$(file))),$(call from_top,$(value $1)))

TAKES_NO_LAB := help status test editor doctor clean handouts release update new-lab speed
task_in = $(filter $(STEMS),$(basename $1))
command = $(strip $(if $(call task_in,$1),$(HERE) TASK=$1,$1) \
    $(if $(call task_in,$1)$(filter lab% $(TAKES_NO_LAB),$1)$(filter LAB FILE,$(TYPED_VARIABLES)),,LAB=$(HERE)))

GOALS := $(or $(MAKECMDGOALS),$(HERE))
.PHONY: $(GOALS)
$(GOALS):
	@echo $(call quote,In ../..: make $(call command,$@)) >&2
	@+$(MAKE) -C ../.. $(call command,$@) SRC=$(call quote,$(ABOVE)) $(call assignments,$(filter-out $(PATHS),$(TYPED_VARIABLES))) \
	    $(foreach name,$(PATHS),$(call quote,$(name)=$(call path_of,$(name))))
