#!/usr/bin/env bats
# shellcheck disable=SC2016
load lib/helpers

# map FILE MAPPINGS [MORE]: a map of src.ts with the names "one" and "two".
map() {
	mkdir -p "$(dirname "$1")"
	put "$1" "{\"version\":3,\"sources\":[\"src.ts\"],\"names\":[\"one\",\"two\"],\"mappings\":\"$2\"${3-}}"
}

@test "a function gets its own name, not its first parameter's" {
	cpuprof2folded -o in "$DATA/v8/map-names.cpuprofile"
	try foldmap -m "$DATA/v8" --root /srv/app in
	expect '(anonymous) (src/a.js:3:9) 3000' 'scale (src/a.js:2:13) 2000' 'total (src/a.js:1:10) 1000'
}

@test "a class does not take a name from the statement before" {
	map a.js.map 'AAAAA,IACA'
	feed 'd (a.js:1:5) 1\n' foldmap -m a.js.map
	expect 'd (src.ts:2:1) 1'
}

@test "a frame with no mapping on its own line, or no column, stays as it is" {
	map a.js.map 'AAAA,I;IAAA'
	feed 'f (a.js:1:6);g (a.js:2:2);h (a.js:1);i (a.js:3:1) 1\n' foldmap -m a.js.map
	expect_warning 'no frame was mapped' 'f (a.js:1:6);g (a.js:2:2);h (a.js:1);i (a.js:3:1) 1'
}

@test "an index map, with a source root and the XSSI prefix" {
	feed 'a (/d/index.js:1:11);b (/d/index.js:1:21);c (/d/index.js:1:31);d (/d/index.js:2:5) 1\n' foldmap -m "$DATA/maps"
	expect 'first (/d/lib/one.ts:1:15);b (/d/index.js:1:21);second (webpack:///./two.ts:1:16);d (webpack:///./two.ts:2:16) 1'
}

@test "sources resolve against the script's path or URL" {
	put a.js.map '{"version":3,"sources":["../../src/x;y.ts"],"mappings":"AAAA"}'
	feed 'f (/p/q/r/a.js:1:1) 1\nf (https://h/js/a.js?v=1:1:1) 2\nf (d/a.js:1:1) 4\n' foldmap -m a.js.map
	expect 'f (../src/x:y.ts:1:1) 4' 'f (/p/src/x:y.ts:1:1) 1' 'f (https://h/src/x:y.ts:1:1) 2'
}

@test "segments may be out of order" {
	map a.js.map 'UACA,VACA'
	feed 'f (a.js:1:3);g (a.js:1:12) 1\n' foldmap -m .
	expect 'f (src.ts:3:1);g (src.ts:2:1) 1'
}

@test "of maps with one name, the one in the same directories is used" {
	map maps/a/page.js.map AAAA
	map maps/.next/b/page.js.map AACA
	feed 'f (/srv/a/page.js:1:1);g (/srv/b/page.js:1:1);h (/srv/c/page.js:1:1) 1\n' foldmap -m maps
	expect_warning 'several maps fit' 'f (/srv/a/src.ts:1:1);g (/srv/b/src.ts:2:1);h (/srv/c/page.js:1:1) 1'
}

@test "a frame that is already in a source is not mapped again" {
	put index.js.map '{"version":3,"sources":["../src/index.js"],"mappings":"AASA"}'
	feed 'f (/p/src/index.js:1:1);g (/p/dist/index.js:1:1) 1\n' foldmap -m .
	expect 'f (/p/src/index.js:1:1);g (/p/src/index.js:10:1) 1'
}

@test "-a follows the last comment, a data: URL, or else SCRIPT.map" {
	map 'my maps/m.json' AAAA
	put a.js '//# sourceMappingURL=old.map' '/*# sourceMappingURL=my%20maps/m.json?v=1 */' 'x = "//# sourceMappingURL=" + y'
	map inline AACA
	put b.js "//# sourceMappingURL=data:application/json;charset=utf-8;base64,$(base64 <inline | tr -d '\n')"
	map c.js.map AAEA
	feed 'a (a.js:1:1);b (b.js:1:1);c (c.js:1:1) 1\n' foldmap -a
	expect 'a (src.ts:1:1);b (src.ts:2:1);c (src.ts:3:1) 1'
}

@test "-a opens no URL, FIFO or device" {
	mkfifo fifo d.js e.js.map
	put a.js '//# sourceMappingURL=https://maps.invalid/a.map'
	put b.js '//# sourceMappingURL=fifo'
	put c.js '//# sourceMappingURL=/dev/zero'
	put in 'a (a.js:1:1);b (b.js:1:1);c (c.js:1:1);d (d.js:1:1);e (e.js:1:1) 1'
	try foldmap -a in
	expect_warning 'no source map was found' "$(cat in)"
	try foldmap -m e.js.map in
	expect_error 'regular file'
}

@test "a broken map is an error that names it, but only if a frame needs it" {
	while IFS=/ read -r mappings more message; do
		map a.js.map "$mappings" "$more"
		feed 'f (a.js:1:1) 1\n' foldmap -m a.js.map
		expect_error "^foldmap: a.js.map: byte [0-9]+: .*$message"
	done <<-'LIST'
		A$//not base64
		g//cut short
		AA//1, 4 or 5 fields
		AAAAAA//1, 4 or 5 fields
		A,,A//1, 4 or 5 fields
		F//negative
		ggggggE//32 bits
		ACAA//past the end of "sources"
		AAAAE//past the end of "names"
		AAAA/,"sections":[]/both
		AAAA/,"sourceRoot":5/in place of a string
		AAAA/,/not valid JSON
	LIST
	feed 'f (b.js:1:1) 1\n' foldmap -q -m a.js.map
	expect 'f (b.js:1:1) 1'
	try foldmap -m missing /dev/null
	expect_error 'missing: No such file'
}

@test "--root takes whole directories only" {
	feed "a (/srv/app/x.js:1:1);b (/srv/apple/y.js);c ($(pwd -P)/z.js) 1\n" foldmap --root /srv/app/ --root .
	expect 'a (x.js:1:1);b (/srv/apple/y.js);c (z.js) 1'
}

@test "--path and --name rewrite their own part, and stacks are summed again" {
	feed 'App$$Lambda$17.run 4\nApp$$Lambda$23.run 5\n' foldmap --name 's/Lambda\$[0-9]+/Lambda/'
	expect 'App$$Lambda.run 9'
	feed 'gems - /gems/loader-2.6/lib/a.rb:12;x - y.rb:1;libz.so+0x1 1\n' foldmap \
		--path 's|.*/gems/loader-([0-9.]+)/(.*)|git:h/o/loader:\2:v\1|' --path 's/libz/zlib/'
	expect 'gems (git:h/o/loader:lib/a.rb:v2.6:12);x - y.rb:1;zlib.so+0x1 1'
}

@test "substitutions behave like sed's" {
	for expression in 's/a/<&>/' 's/a/\&/g' 's/A/x/gi' 's/a*/-/g' 's/^a/x/g' 's,b\,,\,,' 's/(a)|(z)/\2\1\1/g' 's/$/!/g'; do
		feed 'aab,ca 1\n' foldmap --name "$expression"
		expect "$(echo aab,ca | sed -E "$expression") 1"
	done
	feed 'a|b 1\n' foldmap --name 's|\||;|'
	expect 'a:b 1'
}

@test "a repeated group that can match nothing ends, if the text does not use it" {
	feed 'a 1\n' foldmap --name "s,(|..s|.('*)|gs|.i('*)||g)*,[&],"
	expect '[a] 1'
}

@test "a bad substitution is an error that quotes it" {
	for expression in 'y/a/b/' 's/a/b' 's/a/b/x' 's/(/b/' 's/a/\1/' 's//b/' s; do
		try foldmap --name "$expression" /dev/null
		expect_error '^foldmap: --name: bad '
		grep -Fq "\"$expression\"" "$ERR"
	done
}

@test "-g comes last, merges neighbours at file, and keeps two counts" {
	feed 'f (/a/x.js:1:1);g (/b/x.js:2:1);h 1 2\n' foldmap -d -g file --path 's|/./||'
	expect 'x.js;(no file) 1 2'
}
