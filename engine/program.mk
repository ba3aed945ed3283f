# What the server adds to the Makefile: its threads, and the contract that it serves.

LIBS += -pthread
OBJECTS += $(BUILD)/contract.o

# libevent refers to glibc's name look-ups, which a static program cannot use and the linker warns
# of. The engine takes numeric addresses only, so they are left out.
NAME_LOOKUPS := getaddrinfo freeaddrinfo getprotobynumber getservbyname
leave_out = -Wl,--wrap=$(1),--defsym=__wrap_$(1)=abort
LIBS += $(if $(STATIC),$(foreach name,$(NAME_LOOKUPS),$(call leave_out,$(name))))

$(BUILD)/contract.o: src/program/openapi.generated.json program.mk
	@mkdir -p $(@D)
	{ echo '#include <stddef.h>'; \
	  echo 'const unsigned char CONTRACT[] = {'; \
	  od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g'; \
	  echo '};'; \
	  echo 'const size_t CONTRACT_LENGTH = sizeof CONTRACT;'; \
	} | $(CC) $(ENGINE_CFLAGS) -x c -c - -o $@

# `make fuzz` runs each libFuzzer target in fuzz/ under ASan and UBSan, from a fixed seed. It needs
# clang and its runtime. The inputs in fuzz/fixtures/TARGET/, such as those that once failed, run first.
FUZZ_RUNS ?= 1000
FUZZ_SEED ?= 1
FUZZ_TARGETS := orders scenarios records pipe
THEATRE := fuzz/fixtures/theatre.json

.PHONY: fuzz $(FUZZ_TARGETS:%=run-fuzz-%)
fuzz:
	$(MAKE) CC=clang BUILD=$(BUILD)/fuzz BIN=$(BUILD)/fuzz/engine STATIC= \
	  OPTIMIZE="$(SANITIZE) -fsanitize=fuzzer-no-link" $(FUZZ_TARGETS:%=run-fuzz-%)

$(BUILD)/fuzz/orders.o $(BUILD)/fuzz/pipe.o: ENGINE_CFLAGS += -DTHEATRE='"$(THEATRE)"'

$(FUZZ_TARGETS:%=$(BUILD)/fuzz-%): $(BUILD)/fuzz-%: $(BUILD)/fuzz/%.o $(BUILD)/fuzz/mutate.o \
  $(filter-out %/main.o,$(OBJECTS))
	$(LINK) -fsanitize=fuzzer $^ $(LIBS) -o $@

# The first inputs: the scenario, the start of a record of it, and that record's orders.
# A host exits when its stdin closes, so that is held open until the four replies have come.
$(BUILD)/seeds: $(BIN) $(THEATRE)
	rm -rf $@ && mkdir -p $(FUZZ_TARGETS:%=$@/%)
	cp $(THEATRE) $@/scenarios/
	mkfifo $@/replies
	{ ask() { printf '1 0 -1 %s 0 %d\n%s' "$$1" $$(printf %s "$$2" | wc -c) "$$2"; }; \
	  ask scenario "$$(cat $(THEATRE))"; ask start '{"controls":["random","cpu"]}'; \
	  ask record '{"path":"$@/game"}'; ask play '{}'; answers=$$(head -n 4 $@/replies); \
	} | $(BIN) host > $@/replies
	grep -q '"result"' $@/game
	head -n 16 $@/game > $@/records/game
	sed -n '2,24s/.*"action":\({[^}]*}\).*/\1/p' $@/game > $@/orders/game

$(FUZZ_TARGETS:%=run-fuzz-%): run-fuzz-%: $(BUILD)/fuzz-% $(BUILD)/seeds
	$< -seed=$(FUZZ_SEED) -runs=$(FUZZ_RUNS) -timeout=20 -rss_limit_mb=1024 -verbosity=0 \
	  -max_len=65536 -print_funcs=0 -print_final_stats=1 \
	  -artifact_prefix=$(BUILD)/$*- $(BUILD)/seeds/$* $(wildcard fuzz/fixtures/$*)

-include $(wildcard $(BUILD)/fuzz/*.d)
