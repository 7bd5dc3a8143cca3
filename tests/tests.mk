# Tests, linters and benchmarks. Included by the Makefile.
TEST_SOURCES := $(wildcard tests/*/*.c)
HEADERS := $(wildcard common/*/*.h cmd/*/*.h tests/*/*.h)
PYTHON_SCRIPTS := .scripts/completions .scripts/layers
SCRIPTS := $(filter-out $(PYTHON_SCRIPTS),$(wildcard .ci/* .scripts/* tests/*.bats tests/lib/*.bash cmd/*/*.sh)) \
	completions/foldtools.bash
SANITIZERS := -O1 -g -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all
FUZZ_TOOLS = $(shell python3 -B tests/lib/fuzz.py --tools $(FUZZ_TARGETS))

TESTS ?= tests
# Bats needs GNU parallel to run files side by side. Within a file it would wait by polling.
TEST_JOBS ?= $(shell parallel --number-of-threads 2>/dev/null </dev/null | grep -x '[0-9]*')
BATS = bats $(if $(filter-out 1,$(TEST_JOBS)),--jobs $(TEST_JOBS) --no-parallelize-within-files)
FUZZ_SECONDS ?= 600

.PHONY: check sanitize vacuous shimmed fuzzers fuzz bench lint lint-tidy format

# The test build: see tests/shim/shim.h. Fortified calls would go round the stand-ins.
SHIM_FLAGS = $(CPPFLAGS) -U_FORTIFY_SOURCE -D_GNU_SOURCE -include tests/shim/shim.h
$(BUILD)/tests/%.o: ALL_CPPFLAGS += -DSHIM_IMPLEMENTATION

shimmed: | $(BUILD)/libraries-found
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/shimmed CPPFLAGS='$(SHIM_FLAGS)' \
		EXTRA_SOURCES='tests/shim/calls.c tests/shim/main.c' LIBRARIES_FOUND= all

check: all shimmed
	@command -v bats >/dev/null || { echo "the tests need bats: run 'make setup'" >&2; exit 1; }
	FOLDTOOLS_BUILD='$(abspath $(BUILD))' $(BATS) $(TESTS)

# This build also takes the portable scanner, in place of the vector one. ASan writes to files,
# since a converter that is killed in its leak check would add a line to its tool's one error.
sanitize: REPORTS = $(abspath $(BUILD))/sanitized/reports
sanitize:
	@rm -rf '$(REPORTS)' && mkdir -p '$(REPORTS)'
	@FOLDTOOLS_SANITIZED=1 ASAN_OPTIONS='log_path="$(REPORTS)/asan"' \
		$(MAKE) --no-print-directory BUILD=$(BUILD)/sanitized \
		CFLAGS='$(SANITIZERS)' CPPFLAGS='$(CPPFLAGS) -DPORTABLE' check; status=$$?; \
		! grep -r -A 40 -e 'ERROR: ' -e 'runtime error' '$(REPORTS)' && exit $$status

# A test that passes when every tool is "exit 0" cannot fail.
vacuous:
	@rm -rf $(BUILD)/vacuous && mkdir -p $(BUILD)/vacuous/bin && ln -s . $(BUILD)/vacuous/shimmed
	@for tool in $(TOOLS); do printf '#!/bin/sh\nexit 0\n' >$(BUILD)/vacuous/bin/$$tool; done
	@chmod +x $(BUILD)/vacuous/bin/*
	@FOLDTOOLS_BUILD='$(abspath $(BUILD))/vacuous' $(BATS) --tap --filter-tags '!no-tools' $(TESTS) \
		</dev/null 2>&1 | awk '/^ok/ && !/# skip/ { print "passes:", $$0; bad = 1 } /^not ok/ { n++ } \
		END { print n + 0, "tests fail, as they should"; exit bad || !n }'

fuzzers:
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/fuzz CC=clang CPPFLAGS='$(SHIM_FLAGS)' \
		CFLAGS='$(SANITIZERS) -fsanitize=fuzzer-no-link' LDFLAGS=-fsanitize=fuzzer \
		EXTRA_SOURCES='tests/shim/calls.c tests/fuzz/target.c' LIBRARIES_FOUND= \
		$(FUZZ_TOOLS:%=$(BUILD)/fuzz/bin/%)

fuzz: fuzzers
	python3 -B tests/lib/fuzz.py $(BUILD)/fuzz $(FUZZ_SECONDS) $(FUZZ_TARGETS)

$(BUILD)/bench/%: tests/bench/%.c
	@mkdir -p $(@D)
	$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) $(ALL_LDFLAGS) -o $@ $< -lyajl

bench: all $(BUILD)/bench/yajl-empty $(BUILD)/bench/measure
	python3 -B tests/bench/main.py --build $(BUILD) $(BENCH_DATA:%=--data %) \
		$(BENCH_RUNS:%=--runs %) $(BENCH_PARTS)

lint: lint-tidy
	.scripts/layers
	@clang-format --dry-run -Werror $(SOURCES) $(TEST_SOURCES) $(HEADERS)
	shellcheck -x $(SCRIPTS)
	flake8 --max-line-length 100 tests $(PYTHON_SCRIPTS)
	eslint -c .eslint.config.cjs cmd tests/browser tests/bench
	tsc -p cmd/folded2svg/viewer
	mandoc -Tlint -Wwarning man/*

lint-tidy: $(patsubst %.c,$(BUILD)/tidy/%.ok,$(SOURCES) $(TEST_SOURCES))

$(BUILD)/tidy/%.ok: %.c $(HEADERS) .clang-tidy | $(BUILD)/libraries-found
	@mkdir -p $(@D)
	@echo "TIDY $<"; clang-tidy --quiet $< -- $(ALL_CPPFLAGS) -std=c11 >$@.log 2>&1 || \
		{ cat $@.log; exit 1; }
	@mv $@.log $@

format:
	@clang-format -i $(SOURCES) $(TEST_SOURCES) $(HEADERS)
