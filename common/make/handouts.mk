# `make handouts` and `make hint`. handouts/site/ holds the scripts and the site's settings.

LEVEL = 1
.PHONY: handouts hint

handouts:
	@$(ENSURE) handouts cuda jansson criterion $(if $(call uses_libraries,$(ALL_LABS)),solver) $(call uses_libpng,$(ALL_LABS))
	@+$(call build,-f handouts/site/rules.mk weave)
	@$(call launch,CC=$(call quote,$(CC)) WERROR=$(WERROR) $(PROGRESS) 'Building the handouts' sh handouts/site/build.sh $(BUILD_DIR))

hint:
	@$(call require,$(and $(LAB),$(TASK)),make hint LAB=02 TASK=tiled)
	@sh handouts/site/hint.sh $(LABS) $(notdir $(TASKS)) $(call quote,$(value LEVEL))
