# The style sheets and the script become arrays of bytes, which picture.c includes.
SVG_ASSETS := $(patsubst %,$(BUILD)/cmd/folded2svg/%.inc,picture.css viewer.css viewer.js)
SVG_ASSET_USERS := $(BUILD)/cmd/folded2svg/picture.o $(BUILD)/tidy/cmd/folded2svg/picture.ok

$(SVG_ASSET_USERS): $(SVG_ASSETS)
$(SVG_ASSET_USERS): ALL_CPPFLAGS += -I$(BUILD)

# A module comes after those that it imports.
$(BUILD)/cmd/folded2svg/viewer.js.inc: $(patsubst %,cmd/folded2svg/viewer/%.js,\
	numbers elements colours profile trees view search layout details canvas clipboard\
	page viewer main)
$(BUILD)/cmd/folded2svg/viewer.css.inc: cmd/folded2svg/viewer/viewer.css
$(BUILD)/cmd/folded2svg/picture.css.inc: cmd/folded2svg/picture.css

$(SVG_ASSETS): cmd/folded2svg/embed.sh
	@mkdir -p $(@D)
	$(if $(V),,@) sh cmd/folded2svg/embed.sh $(filter-out %.sh,$^) >$@
