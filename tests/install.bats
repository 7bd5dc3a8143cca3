#!/usr/bin/env bats
load lib/helpers

run_make() {
	MAKEFLAGS='' try make -s -C "$ROOT" BUILD="$BUILD" "$@"
}

@test "install honours PREFIX and DESTDIR, and uninstall removes just that" {
	mkdir -p 'a stage/opt/bin'
	touch 'a stage/opt/bin/other'
	run_make install PREFIX=/opt DESTDIR="$PWD/a stage"
	succeeded
	for tool in "$ROOT"/cmd/*; do
		tool=${tool##*/}
		"a stage/opt/bin/$tool" --version | grep "^$tool "
		for file in "man/man1/$tool.1" "bash-completion/completions/$tool" "fish/vendor_completions.d/$tool.fish" \
			man/man5/folded.5 man/man7/foldtools{,-cookbook}.7 zsh/site-functions/_foldtools; do
			[ -s "a stage/opt/share/$file" ]
		done
	done
	run_make uninstall PREFIX=/opt DESTDIR="$PWD/a stage"
	succeeded
	[ "$(find . ! -type d)" = './a stage/opt/bin/other' ]
}

# bats test_tags=no-tools
@test "a missing library is reported by name" {
	mkdir yajl
	put yajl/yajl_parse.h '#error not installed'
	run_make BUILD="$PWD/build" CPPFLAGS="-I$PWD"
	status_is 2
	grep -q "needs the yajl library.*make setup" "$ERR"
	[ "$(grep -c 'error:\|zlib' "$ERR")" -eq 0 ]
}

@test "a tool that takes no pattern does not load PCRE2" {
	needs readelf
	readelf -d "$BUILD/bin/foldfilter" | grep -q libpcre2-8
	[ "$(readelf -d "$BUILD/bin/foldsort" | grep -c libpcre2)" -eq 0 ]
}

@test "the demo shows a table, a report and stacks, and makes the README's picture" {
	run_make demo
	succeeded
	grep -Eq 'findBook.* [0-9]+ [0-9]+$' "$OUT"
	shows 'change%'
	if command -v node >/dev/null; then grep -A 1 '^\$ foldrun' "$OUT" | grep -q '^Total '; fi
	shows '## Largest changes'
	lacks 'CC '
	cmp "$BUILD/demo/demo.svg" "$DATA/demo/demo.svg"
}
