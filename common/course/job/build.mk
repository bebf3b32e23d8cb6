# The usual rules for a task, in a kit: the workbook's own objects are there, and their sources not.

MAKEFLAGS += --no-builtin-rules
.SECONDEXPANSION:
BUILD_DIR := build
WORK := work
override FLAGS_NOW := $(file <build/objects/flags)

include build/toolchain.mk
include common/make/labs.mk
include common/make/workbook.mk
include common/make/tasks.mk
