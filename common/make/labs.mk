# What the labs' task lists say. A lab is any folder of labs/ that has a tasks.txt.

TASK_LISTS := $(sort $(wildcard labs/lab*/tasks.txt))
ALL_LABS := $(TASK_LISTS:labs/%/tasks.txt=%)

# Words such as task:lab02-matmul/naive.cu and libraries:lab01-cholesky-inverse/cusolver.
LISTED := $(shell awk '{ split(FILENAME, path, "/") } \
    $$1 ~ /^(task|challenge|libraries)$$/ { print $$1 ":" path[2] "/" $$2 }' $(TASK_LISTS))

ALL_TASKS := $(patsubst task:%,%,$(filter task:%,$(LISTED)))
ALL_CHALLENGES := $(patsubst challenge:%,%,$(filter challenge:%,$(LISTED)))

# Non-empty if any of the labs $1 uses cuSOLVER or cuBLAS.
uses_libraries = $(filter $(foreach lab,$1,libraries:$(lab)/%),$(LISTED))

# lab02 for lab02-matmul.
lab_command = $(foreach lab,$1,$(firstword $(subst -, ,$(lab))))

quote = '$(subst ','\'',$1)'
