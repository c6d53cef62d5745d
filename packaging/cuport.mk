# Ports CUDA files as a step of a build. Set these, then include this file:
#
#   CUPORT_SOURCES  the .cu files to compile; each becomes $(CUPORT_OUT)/NAME.hip
#   CUPORT_HEADERS  the project's files that they include; each keeps its name there
#
# It sets CUPORT_PORTED to the .hip files, and CUPORT_CFLAGS to what they are compiled with.
# CUPORT_HOST_CFLAGS is for ported files that GCC compiles.
CUPORT ?= cuport
CUPORT_OUT ?= ported
CUPORT_PORT_FLAGS ?= --line-directives

CUPORT_PORTED := $(CUPORT_SOURCES:%.cu=$(CUPORT_OUT)/%.hip)
CUPORT_PORTED_HEADERS := $(CUPORT_HEADERS:%=$(CUPORT_OUT)/%)
CUPORT_CFLAGS := $(shell $(CUPORT) cflags --hip)
CUPORT_HOST_CFLAGS := $(shell $(CUPORT) cflags)

# The including file keeps its own default goal.
cuport_goal := $(.DEFAULT_GOAL)
cuport_port = $(CUPORT) port $(CUPORT_PORT_FLAGS) --depfile $@.d -o $@ $<

$(CUPORT_PORTED): $(CUPORT_OUT)/%.hip: %.cu $(CUPORT_PORTED_HEADERS)
	$(cuport_port)

$(CUPORT_PORTED_HEADERS): $(CUPORT_OUT)/%: %
	$(cuport_port)

-include $(CUPORT_PORTED:=.d) $(CUPORT_PORTED_HEADERS:=.d)
.DEFAULT_GOAL := $(cuport_goal)
