include ../../common/make/in_lab.mk
