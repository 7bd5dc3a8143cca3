# Everything is built under $(BUILD). V=1 shows the commands.
VERSION := $(shell sed -n 's/.*TOOL_VERSION "\(.*\)"/\1/p' common/cli/help.h)

BUILD ?= build
PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man
BASHDIR ?= $(DATADIR)/bash-completion/completions
ZSHDIR ?= $(DATADIR)/zsh/site-functions
FISHDIR ?= $(DATADIR)/fish/vendor_completions.d

CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wcast-qual -Wwrite-strings -Wformat=2 -Wundef -Wvla
# Homebrew's prefix is not on the compiler's paths.
BREW := $(if $(filter Darwin,$(shell uname)),$(shell brew --prefix 2>/dev/null))
ALL_CPPFLAGS = -I. $(BREW:%=-isystem %/include) -D_XOPEN_SOURCE=700 -D_DARWIN_C_SOURCE \
	-D_FILE_OFFSET_BITS=64 $(CPPFLAGS)
ALL_CFLAGS = -std=c11 $(WARNINGS) $(CFLAGS)
ALL_LDFLAGS = $(BREW:%=-L%/lib) $(LDFLAGS)

TOOLS := $(notdir $(wildcard cmd/*))
BINARIES := $(TOOLS:%=$(BUILD)/bin/%)
COMMON := $(sort $(wildcard common/*/*.c))
SOURCES := $(COMMON) $(sort $(wildcard cmd/*/*.c))
LIBRARY := $(BUILD)/libcommon.a
LIBRARIES_FOUND := $(BUILD)/libraries-found

objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
tool_objects = $(call objects,$(sort $(wildcard cmd/$(1)/*.c)))
# A tool depends only on the libraries that it calls.
AS_NEEDED := -Wl,$(if $(filter Darwin,$(shell uname)),-dead_strip_dylibs,--as-needed)
tool_libraries = $(AS_NEEDED) $($(1)_LIBRARIES) -lpcre2-8 -lz -lm $(LDLIBS)

.PHONY: all setup demo completions install uninstall dist deb clean
.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:

all: $(BINARIES)

setup:
	@.scripts/setup

# In "make -j setup all", nothing may be compiled before setup has finished.
$(BUILD)/libraries-found: | $(filter setup,$(MAKECMDGOALS))
	@mkdir -p $(@D)
	@.scripts/find-libraries $@ $(CC) $(ALL_CPPFLAGS) $(CFLAGS) $(ALL_LDFLAGS)

$(BUILD)/%.o: %.c | $(LIBRARIES_FOUND)
	@mkdir -p $(@D)
	$(if $(V),,@echo "CC $<";) $(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

$(LIBRARY): $(call objects,$(COMMON))
	@rm -f $@
	$(if $(V),,@) $(AR) rcs $@ $^

$(BUILD)/bin/%: $$(call tool_objects,$$*) $(call objects,$(EXTRA_SOURCES)) $(LIBRARY)
	@mkdir -p $(@D)
	$(if $(V),,@echo "LD $@";) $(CC) $(CFLAGS) $(ALL_LDFLAGS) -o $@ $^ $(call tool_libraries,$*)

demo: | $(filter setup,$(MAKECMDGOALS))
	@$(MAKE) --no-print-directory all >/dev/null
	@PATH='$(abspath $(BUILD))/bin':$$PATH .scripts/demo $(BUILD)/demo

completions: all
	.scripts/completions $(BUILD)/bin completions

# Bash and fish look for a command's completions under the command's own name.
install: all
	install -d '$(DESTDIR)$(BINDIR)' '$(DESTDIR)$(BASHDIR)' '$(DESTDIR)$(ZSHDIR)' '$(DESTDIR)$(FISHDIR)'
	install -m 755 $(BINARIES) '$(DESTDIR)$(BINDIR)'
	install -m 644 completions/_foldtools '$(DESTDIR)$(ZSHDIR)'
	for section in 1 5 7; do \
		install -d '$(DESTDIR)$(MANDIR)'/man$$section && \
		install -m 644 man/*.$$section '$(DESTDIR)$(MANDIR)'/man$$section || exit; \
	done
	for tool in $(TOOLS); do \
		install -m 644 completions/foldtools.bash '$(DESTDIR)$(BASHDIR)'/$$tool && \
		grep "^complete -c $$tool " completions/foldtools.fish >'$(DESTDIR)$(FISHDIR)'/$$tool.fish && \
		chmod 644 '$(DESTDIR)$(FISHDIR)'/$$tool.fish || exit; \
	done

uninstall:
	rm -f '$(DESTDIR)$(ZSHDIR)'/_foldtools
	for page in $(notdir $(wildcard man/*)); do \
		rm -f '$(DESTDIR)$(MANDIR)'/man$${page##*.}/$$page || exit; \
	done
	for tool in $(TOOLS); do \
		rm -f '$(DESTDIR)$(BINDIR)'/$$tool '$(DESTDIR)$(BASHDIR)'/$$tool \
			'$(DESTDIR)$(FISHDIR)'/$$tool.fish || exit; \
	done

DIST := foldtools-$(VERSION)

dist:
	rm -rf $(BUILD)/$(DIST)
	mkdir -p $(BUILD)/$(DIST)
	cp -R Makefile README.md cmd common completions man tests .ci .scripts .clang-format \
		.clang-tidy .eslint.config.cjs $(BUILD)/$(DIST)
	tar -czf $(BUILD)/$(DIST).tar.gz -C $(BUILD) $(DIST)
	rm -rf $(BUILD)/$(DIST)

deb:
	MAKE='$(MAKE)' .scripts/deb $(BUILD) $(VERSION)

clean:
	rm -rf $(BUILD)

# A tool's own libraries, as TOOL_LIBRARIES, and any rules that it needs.
include $(wildcard cmd/*/build.mk)
include tests/tests.mk

-include $(patsubst %.c,$(BUILD)/%.d,$(SOURCES) $(EXTRA_SOURCES))
