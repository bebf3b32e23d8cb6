# The second make, which steps.mk starts once the tools are found and the work is copied.

MAKEFLAGS += --no-builtin-rules
.SECONDARY:
.SECONDEXPANSION:
.DELETE_ON_ERROR:

include $(BUILD_DIR)/toolchain.mk
include common/make/labs.mk
include common/make/workbook.mk
include common/make/graders.mk
include common/make/tasks.mk
include common/make/programs.mk
include common/bench/rules.mk common/course/rules.mk
include common/trace/rules.mk common/profile/rules.mk common/debug/rules.mk
include tests/self/tests.mk
