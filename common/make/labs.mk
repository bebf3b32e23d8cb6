# What the labs' task lists say. A lab is any folder of labs/ that has a tasks.txt.

include common/make/words.mk

TASK_LISTS := $(sort $(wildcard labs/lab*/tasks.txt))
ALL_LABS := $(TASK_LISTS:labs/%/tasks.txt=%)

LISTED := $(shell awk -v key=make -v warns=$(if $(WORK),0,1) -f common/make/tasks.awk $(TASK_LISTS) </dev/null)
ifneq ($(.SHELLSTATUS),0)
$(error a lab's tasks.txt cannot be read)
endif

# The words of the kind $1 that start with $2, less both.
listed = $(patsubst $1:$2%,%,$(filter $1:$2%,$(LISTED)))

ELECTIVE_LABS := $(call listed,elective,)
REQUIRED_LABS := $(or $(filter-out $(ELECTIVE_LABS),$(ALL_LABS)),$(ALL_LABS))
ALL_TASKS := $(call listed,task,)
ALL_CHALLENGES := $(call listed,challenge,)

# Non-empty if any of the labs $1 uses cuSOLVER or cuBLAS.
libraries_of = $(foreach lab,$1,$(call listed,libraries,$(lab)/))
uses_libraries = $(strip $(filter-out libpng,$(call libraries_of,$1)))

# The same for libpng, which only a lab's program may use.
uses_libpng = $(filter libpng,$(call libraries_of,$1))

# The functions of the task $2 in the lab $1. For a header, they are its harness's.
exports = $(if $(filter %.cuh,$2),run_$(basename $2),$(call listed,function,$1/$2/))

# lab02 for lab02-matmul.
lab_command = $(foreach lab,$1,$(firstword $(subst -, ,$(lab))))
