# Running a course. common/course/ holds the programs, and handouts/guide/course.md explains them.

FROM =
TO =
NAME =
ROSTER =
GROUPS =
COURSE =
WORKFLOW =
THRESHOLD = 50
ASSIGNMENT =
DUE =
LAUNCHER =
SANDBOX = bubblewrap
TASK_SECONDS = 300
TASK_MEMORY_MB = 2048
GRADE_VARIABLES := FROM TO ROSTER GROUPS COURSE ASSIGNMENT DUE LAUNCHER SANDBOX TASK_SECONDS TASK_MEMORY_MB
unexport NAME WORKFLOW THRESHOLD $(GRADE_VARIABLES)

KIT_NEEDS = cuda jansson criterion libdw course $(if $(NEEDS_SOLVER),solver)

.PHONY: kit grade gradebook similar gradescope release update new-lab

# What `grade` and Gradescope's image grade with; see common/course/kit.sh.
kit:
	@$(call require,$(LAB),make kit LAB=02)
	@$(ENSURE) $(KIT_NEEDS)
	@+$(take_turn) && $(call build,kit)

grade:
	@$(call require,$(and $(value FROM),$(LAB),$(value TO)),make grade FROM=download.zip LAB=02 TO=folder)
	@$(if $(filter-out sim,$(BACKEND)),$(error a class is graded on the simulator; to try one student on a GPU: make check SRC=TO/files/STUDENT))
	@$(ENSURE) $(KIT_NEEDS) $(if $(filter bubblewrap,$(SANDBOX)),bubblewrap)
	@+$(take_turn) && $(call build,kit)
	@$(call launch,$(BUILD_DIR)/objects/course grade KIT=$(BUILD_DIR)/kits/$(LABS) LAB=$(LABS) \
	    TASKS='$(notdir $(TASKS))' JOBS=$(patsubst -j%,%,$(lastword $(filter -j%,$(MAKEFLAGS)))) \
	    $(foreach name,SEED $(GRADE_VARIABLES),$(name)=$(call quote,$(value $(name)))))

course_program = $(ENSURE) cuda jansson course && $(take_turn) && $(call build,$(BUILD_DIR)/objects/course)

gradebook:
	@$(call require,$(and $(value FROM),$(value TO)),make gradebook FROM=grades TO=grades/term)
	@+$(course_program)
	@$(BUILD_DIR)/objects/course gradebook $(foreach name,FROM TO ROSTER COURSE ASSIGNMENT,$(name)=$(call quote,$(value $(name))))

similar:
	@$(call require,$(value TO),make similar TO=grades/lab02)
	@+$(course_program)
	@$(BUILD_DIR)/objects/course similar $(foreach name,TO THRESHOLD,$(name)=$(call quote,$(value $(name)))) \
	    env $(SETUP_ENVIRONMENT) sh "$$PWD/common/course/copydetect.sh" "$$PWD"

gradescope:
	@$(call require,$(and $(LAB),$(value TO)),make gradescope LAB=02 TO=file.zip)
	@+$(course_program)
	@sh common/course/gradescope/pack.sh $(BUILD_DIR) $(call quote,$(value TO)) $(LABS) \
	    '$(notdir $(TASKS))' $(call quote,$(value SEED))

# Here LAB may list several labs.
release:
	@$(call require,$(value TO),make release TO=folder)
	@$(call launch,$(SETUP_ENVIRONMENT) WERROR=$(WERROR) $(PROGRESS) 'Making the release' sh common/course/release.sh $(BUILD_DIR) \
	    $(call quote,$(value TO)) $(call quote,$(value LAB)) $(call quote,$(value WORKFLOW)))

update:
	@$(call require,$(value FROM),make update FROM=newer-release)
	@sh common/course/update.sh $(call quote,$(value FROM))

new-lab:
	@$(call require,$(value NAME),make new-lab NAME=histogram)
	@sh common/course/new-lab.sh $(call quote,$(value NAME))
