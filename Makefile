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
JSON_TOOLS := cpuprof2folded gecko2folded foldmap
BINARIES := $(TOOLS:%=$(BUILD)/bin/%)
COMMON := $(sort $(wildcard common/*.c common/*/*.c))
SOURCES := $(COMMON) $(sort $(wildcard cmd/*/*.c))
LIBRARY := $(BUILD)/libcommon.a
LIBRARIES_FOUND := $(BUILD)/libraries-found

objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
tool_objects = $(call objects,$(sort $(wildcard cmd/$(1)/*.c)))
tool_libraries = $(if $(filter $(1),$(JSON_TOOLS)),-lyajl) -lz -lm $(LDLIBS)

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

demo: all
	@PATH='$(abspath $(BUILD))/bin':$$PATH .scripts/demo $(BUILD)/demo

completions: all
	.scripts/completions $(BUILD)/bin completions

# Each entry is SOURCE:DIRECTORY:NAME:MODE, the directory by the name of its variable. Bash and
# fish look for a command's completions under the command's own name.
INSTALLED := completions/_foldtools:ZSHDIR:_foldtools:644 \
	man/folded.5:MANDIR:man5/folded.5:644 man/foldtools.7:MANDIR:man7/foldtools.7:644 \
	$(foreach tool,$(TOOLS),$(BUILD)/bin/$(tool):BINDIR:$(tool):755 \
		man/$(tool).1:MANDIR:man1/$(tool).1:644 \
		completions/foldtools.bash:BASHDIR:$(tool):644 \
		$(BUILD)/completions/$(tool).fish:FISHDIR:$(tool).fish:644)
field = $(word $(2),$(subst :, ,$(1)))
destination = '$(DESTDIR)$($(call field,$(1),2))/$(call field,$(1),3)'

define install_entry
	@install -d "$$(dirname $(call destination,$(1)))"
	@install -m $(call field,$(1),4) $(call field,$(1),1) $(call destination,$(1))

endef

$(BUILD)/completions/%.fish: completions/foldtools.fish
	@mkdir -p $(@D)
	@grep '^complete -c $* ' $< >$@

install: $(foreach entry,$(INSTALLED),$(call field,$(entry),1))
	$(foreach entry,$(INSTALLED),$(call install_entry,$(entry)))

uninstall:
	@rm -f $(foreach entry,$(INSTALLED),$(call destination,$(entry)))

DIST := foldtools-$(VERSION)

dist:
	rm -rf $(BUILD)/$(DIST)
	mkdir -p $(BUILD)/$(DIST)
	cp -R Makefile README.md cmd common completions man tests .ci .scripts .clang-format \
		.clang-tidy $(BUILD)/$(DIST)
	tar -czf $(BUILD)/$(DIST).tar.gz -C $(BUILD) $(DIST)
	rm -rf $(BUILD)/$(DIST)

deb:
	MAKE='$(MAKE)' .scripts/deb $(BUILD) $(VERSION)

clean:
	rm -rf $(BUILD)

include tests/tests.mk

-include $(patsubst %.c,$(BUILD)/%.d,$(SOURCES) $(EXTRA_SOURCES))
