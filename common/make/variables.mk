# The variables that a user may set, and the labs and tasks that they select.

include common/make/labs.mk

# Plain assignments, so that only the command line can change them: a shell may well export SRC.
SRC = labs
LAB =
TASK =
BACKEND =
BUILD_DIR = build
REPORT =
SEED = 1
FILE =
ARGS =
NVCCFLAGS =
PROFILE =
CARD =
SAMPLE =
STEP_LIMIT =
MEMORY_MB =
ONLY =
WERROR =

# A secret SEED must reach no student's process, and a $ in a folder's name is only a character.
unexport SRC LAB TASK BACKEND BUILD_DIR REPORT SEED FILE ARGS NVCCFLAGS PROFILE STEP_LIMIT
unexport CARD SAMPLE MEMORY_MB ONLY WERROR
MAKEOVERRIDES :=
MAKEFLAGS += --no-builtin-rules --no-print-directory
.NOTPARALLEL:

ifneq ($(words $(BUILD_DIR)),1)
$(error BUILD_DIR must be one folder, with no space in its name)
endif
ifneq ($(filter-out $(wildcard $(FILE)),$(FILE)),)
$(error there is no file $(firstword $(filter-out $(wildcard $(FILE)),$(FILE))) (FILE lists names without spaces))
endif
ifneq ($(filter-out %.cu %.c %.cpp %.cc,$(FILE)),)
$(error FILE takes .cu, .c and .cpp files, not $(filter-out %.cu %.c %.cpp %.cc,$(FILE)))
endif
ifneq ($(and $(FILE),$(LAB)),)
$(error give LAB or FILE, not both)
endif

CARDS := $(sort $(basename $(notdir $(wildcard common/cards/*.txt))))
ifneq ($(if $(filter calibrate,$(MAKECMDGOALS)),,$(filter-out $(CARDS),$(value CARD))$(word 2,$(value CARD))),)
$(error there is no card '$(value CARD)'; the cards are $(CARDS), and make calibrate adds this machine's)
endif

LAB_COMMANDS := $(call lab_command,$(ALL_LABS))

# LAB may be spelled 02, 2, lab02, lab2 or lab02-matmul.
NAMED_LAB = $(if $(word 2,$(LAB)),,$(filter lab$(LAB)-% lab0$(LAB)-% $(LAB)-% $(LAB:lab%=lab0%)-% $(LAB),$(ALL_LABS)))
NO_SUCH_LAB = $(error there is no lab '$(LAB)'; the labs are $(LAB_COMMANDS:lab%=%))

# An elective counts only when LAB names it or says `all`.
NEEDS_ONE_LAB = $(filter-out check status bench test,$(MAKECMDGOALS))
EVERY_LAB = $(if $(NEEDS_ONE_LAB),$(error make $(NEEDS_ONE_LAB) works on one lab, as in LAB=02; LAB=all is for check and bench),$(ALL_LABS))
LABS = $(if $(FILE),,$(if $(filter all,$(LAB)),$(EVERY_LAB),$(if $(LAB),$(or $(NAMED_LAB),$(NO_SUCH_LAB)),$(REQUIRED_LABS))))

# A challenge counts only when it is named.
LAB_TASKS = $(filter $(addsuffix /%,$(LABS)),$(ALL_TASKS) $(if $(TASK),$(ALL_CHALLENGES)))
NAMED_TASK = $(strip $(foreach task,$(LAB_TASKS),$(if $(filter $(basename $(TASK)),$(basename $(notdir $(task)))),$(task))))
NO_SUCH_TASK = $(error $(LABS) has no task '$(TASK)'; its tasks are $(basename $(notdir $(LAB_TASKS))))
TASK_NEEDS_LAB = $(error TASK needs LAB, as in LAB=02 TASK=tiled)
TASKS = $(if $(TASK),$(if $(LAB),$(or $(NAMED_TASK),$(NO_SUCH_TASK)),$(TASK_NEEDS_LAB)),$(LAB_TASKS))
