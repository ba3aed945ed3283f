# Builds lgeneral-engine into bin/PLATFORM-ARCH/. Targets: all, test, sanitize, replayer, fitter,
# clean.
# `make BUILD=/some/folder` keeps the objects apart; `BIN=...` does the same for the program.

BUILD ?= build
SYSTEM := $(shell uname -s | tr A-Z a-z)
ARCH := $(shell uname -m | sed -e s/x86_64/x64/ -e s/aarch64/arm64/)
BIN ?= bin/$(SYSTEM)-$(ARCH)/lgeneral-engine

LIBRARIES := libevent jansson
ifeq ($(shell pkg-config --exists $(LIBRARIES) 2>/dev/null && echo found),found)
  LIBRARY_CFLAGS := $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(LIBRARIES)))
  LIBRARY_LIBS := $(shell pkg-config --libs $(LIBRARIES))
else
  BREW := $(shell brew --prefix 2>/dev/null)
  LIBRARY_CFLAGS := $(if $(BREW),-isystem $(BREW)/include)
  LIBRARY_LIBS := $(if $(BREW),-L$(BREW)/lib) -levent -ljansson
endif

# gcc runs the parts of a link in parallel only when asked, and warns if it is not.
LTO := $(if $(findstring clang,$(shell $(CC) --version)),-flto,-flto=auto)
OPTIMIZE ?= -O2 -g $(LTO)
STATIC ?= $(if $(filter linux,$(SYSTEM)),-static)
SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
# Merging and rugged defence round at every step, so multiply-adds must never be fused.
ENGINE_CFLAGS = -std=c11 -D_DEFAULT_SOURCE -D_DARWIN_C_SOURCE $(OPTIMIZE) -ffp-contract=off -fno-math-errno \
  -Wall -Wextra -Wpedantic -Werror -Isrc $(LIBRARY_CFLAGS) $(CFLAGS)
LINK = $(CC) $(ENGINE_CFLAGS) $(LDFLAGS)
LIBS = $(LIBRARY_LIBS) -lm

objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
OBJECTS := $(call objects,$(wildcard src/*/*.c))
# All that the tests and the trace replayer need: no match, but its scenario loader.
CORE := $(filter-out $(BUILD)/src/program/% $(BUILD)/src/match/%,$(OBJECTS)) \
  $(call objects,$(wildcard src/match/scenario_json*.c src/match/points_json.c))
TEST_OBJECTS := $(call objects,$(wildcard test/*.c))
REPLAYER_OBJECTS := $(call objects,$(wildcard conformance/*.c))
FITTER_OBJECTS := $(call objects,$(wildcard fit/*.c) src/match/result_json.c src/match/text.c)

.PHONY: all test sanitize replayer fitter clean
all: $(BIN)

# May add to OBJECTS.
-include program.mk

# Renamed into place, so that a running engine or a parallel build never meets half a file.
$(BIN): $(OBJECTS)
	@mkdir -p $(@D)
	$(LINK) $(STATIC) $^ $(LIBS) -o $@.$$$$ && mv -f $@.$$$$ $@

$(BUILD)/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(CC) $(ENGINE_CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/engine-test: $(TEST_OBJECTS) $(CORE)
	$(LINK) $^ $(LIBS) -o $@

$(BUILD)/replayer: $(REPLAYER_OBJECTS) $(CORE)
	$(LINK) $^ $(LIBS) -o $@

replayer: $(BUILD)/replayer

$(BUILD)/fitter: $(FITTER_OBJECTS) $(CORE)
	$(LINK) $^ $(LIBS) -o $@

# Wider vectors change no result: they leave each sum in its order.
fitter:
	$(MAKE) BUILD=$(BUILD)/fit OPTIMIZE="-O2 -g $(LTO) -march=native -ftree-vectorize -fno-trapping-math" $(BUILD)/fit/fitter

test: $(BUILD)/engine-test
	$<

sanitize:
	$(MAKE) BUILD=$(BUILD)/sanitize OPTIMIZE="$(SANITIZE)" STATIC= test

clean:
	rm -rf $(BUILD) bin

-include $(patsubst %.o,%.d,$(OBJECTS) $(TEST_OBJECTS) $(REPLAYER_OBJECTS) $(FITTER_OBJECTS))
