# Passing words on to a shell, or to another make.

HASH := \#
quote = '$(subst ','\'',$1)'

TYPED_VARIABLES = $(foreach name,$(.VARIABLES),$(if $(filter command,$(origin $(name))),$(name)))
assignments = $(foreach name,$1,$(call quote,$(name)=$(value $(name))))
