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

@test "10,000 maps of one name each find their script" {
	python3 - >in <<-'PYTHON'
		import os
		for i in range(10000):
		    os.makedirs(f"m/p{i}")
		    with open(f"m/p{i}/index.js.map", "w") as f:
		        f.write('{"version":3,"sources":["%d.ts"],"mappings":"AAAA"}' % i)
		    print(f"f (/srv/p{i}/index.js:1:1) 1")
	PYTHON
	try foldmap -m m in
	succeeded
	[ "$(grep -c '/p\([0-9]*\)/\1\.ts' "$OUT")" -eq 10000 ]
}

@test "the earliest option breaks a tie, and a script's URL is decoded to find its map" {
	map 'one/[id].js.map' AAAA
	map 'two/[id].js.map' AACA
	feed 'f (https://h/%5Bid%5D.js#x:1:1) 1\n' foldmap -m two -m one
	expect 'f (https://h/src.ts:2:1) 1'
}

@test "sources are URLs" {
	while read -r root source want; do
		put a.js.map "{\"version\":3,\"sourceRoot\":\"${root#-}\",\"sources\":[\"$source\"],\"mappings\":\"AAAA\"}"
		feed 'f (/p/d/a.js:1:1) 1\n' foldmap -m a.js.map
		expect "f ($want:1:1) 1"
	done <<-'LIST'
		- ../%5Bid%5D/caf%C3%A9%20b.ts /p/[id]/café b.ts
		- %2e%2e/100%.ts /p/100%.ts
		- a%2520b.ts /p/d/a%20b.ts
		- /q/./r/../%C3%A9.ts /q/é.ts
		- file:///q/r/../a%20b.ts /q/a b.ts
		- file:/q/a.ts /q/a.ts
		- file:///C:/q/../a.ts C:/a.ts
		file:///q/r ../a.ts /q/a.ts
		my%20src a.ts /p/d/my src/a.ts
		https://h/q/ ../../a%20b.ts https://h/a%20b.ts
		- webpack://app/../lib/a.ts webpack://app/../lib/a.ts
	LIST
}

@test "-a follows the last comment, a data: URL, or else SCRIPT.map" {
	map m.json AAAA
	put a.js '//# sourceMappingURL=old.map' '/*# sourceMappingURL=m.json */'
	map inline AACA
	put b.js "//# sourceMappingURL=data:application/json;charset=utf-8;base64,$(base64 <inline | tr -d '\n')"
	map c.js.map AAEA
	feed 'a (a.js:1:1);b (b.js:1:1);c (c.js:1:1) 1\n' foldmap -a
	expect 'a (src.ts:1:1);b (src.ts:2:1);c (src.ts:3:1) 1'
}

@test "a link is a URL, and the sources of a linked map resolve against the map" {
	map 'my maps/m.json' AAAA
	mkdir d
	for link in '../my%20maps/m.json?v=1' 'none/../../my%20maps/./m.json#x' \
		"$PWD/my%20maps/m.json" "file://$PWD/my%20maps/m.json" "file://localhost$PWD/my%20maps/m.json"; do
		put d/a.js "//# sourceMappingURL=$link"
		feed "f ($PWD/d/a.js:1:1);g (file://$PWD/d/a.js:1:1) 1\n" foldmap -a --root "$PWD"
		expect 'f (my maps/src.ts:1:1);g (my maps/src.ts:1:1) 1'
	done
}

@test "a link counts only among the comments after the last code" {
	map a.js.map AAAA
	map linked AACA
	while read -r line code; do
		echo "$code"
		printf '%b' "${code//LINK/# sourceMappingURL=linked}" >a.js
		feed 'f (a.js:1:1) 1\n' foldmap -a
		expect "f (src.ts:$line:1) 1"
	done <<-'LIST'
		2 f("//");//LINK
		2 f()\r\n  //LINK \r\n\r\n//# debugId=1\r\n
		2 //LINK\n// it's built\n/* a\n * b */ /**/\xc2\xa0\f
		2 f()\xe2\x80\xa8//LINK\xe2\x80\xa9// end
		2 //@ sourceMappingURL=linked
		1 //LINK\nf()
		1 //LINK\nf() // end
		1 w=`\n//LINK\n`
		1 w=`\n//LINK\n// `
		1 w=`\n/*LINK */`
		1 w="\\\n//LINK\\\n//"
		1 w='//# sourceMappingURL=data:,'
		1 w="/*LINK */"
		1 /*\n//LINK\n*/
		1 /*\n//LINK\n// */
		1 // see //LINK
		1 //LINK and more
		1 //LINK%00
	LIST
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
	while IFS=/ read -r more message; do
		map a.js.map AAAA "$more"
		feed 'f (a.js:1:1) 1\n' foldmap -m a.js.map
		expect_error "^foldmap: a.js.map: byte [0-9]+: .*$message"
	done <<-'LIST'
		,"sections":[]/both
		,"sourceRoot":5/in place of a string
		,/not valid JSON
	LIST
	feed 'f (b.js:1:1) 1\n' foldmap -q -m a.js.map
	expect 'f (b.js:1:1) 1'
	try foldmap -m missing /dev/null
	expect_error 'missing: No such file'
}

@test "a bad segment costs only the frames that need it, or is an error under --strict" {
	put in 'f (a.js:1:1);g (a.js:1:6);h (a.js:2:1) 1'
	while IFS=/ read -r mappings second third message; do
		map a.js.map "AAAA,$mappings"
		try foldmap -m a.js.map in
		expect_warning "^foldmap: a.js.map: .*$message" "f (src.ts:1:1);g ($second);h ($third) 1"
		try foldmap --strict -m a.js.map in
		expect_error "^foldmap: a.js.map: byte [0-9]+: .*$message"
	done <<-'LIST'
		IADA;AAEA/a.js:1:6/src.ts:2:1/character 5: .*negative
		ICAA;ADCA/a.js:1:6/src.ts:2:1/past the end of "sources"
		IACAE;AACA/src.ts:2:1/src.ts:3:1/past the end of "names"
		IACAD;AACA/src.ts:2:1/src.ts:3:1/negative
		FACA;AACA/src.ts:1:1/src.ts:3:1/negative
		IA;AACA/a.js:1:6/src.ts:2:1/1, 4 or 5 fields
		IAAAAA;AACA/a.js:1:6/src.ts:2:1/1, 4 or 5 fields
		,IACA;AACA/src.ts:2:1/src.ts:3:1/1, 4 or 5 fields
		IA$A;AACA/a.js:1:6/a.js:2:1/not base64, so nothing after it
		g;AACA/a.js:1:6/a.js:2:1/cut short
		ggggggE;AACA/a.js:1:6/a.js:2:1/32 bits
	LIST
}

@test "a section may start at the last segment of the one before, but no sooner" {
	section() {
		echo "{\"offset\":{\"line\":0,\"column\":$1},\"map\":{\"version\":3,\"sources\":[\"$2\"],\"mappings\":\"$3\"}}"
	}
	put in 'f (a.js:1:4);g (a.js:1:5) 1'
	put a.js.map "{\"version\":3,\"sections\":[$(section 0 a.ts AAAA,IAAI),$(section 4 b.ts AAAA)]}"
	try foldmap -m . in
	expect 'f (a.ts:1:1);g (b.ts:1:1) 1'
	for first in "$(section 0 a.ts AAAA,KAAK)" "$(section 4 a.ts AAAA)"; do
		put a.js.map "{\"version\":3,\"sections\":[$first,$(section 4 b.ts AAAA)]}"
		try foldmap -m . in
		expect_error 'a section starts before'
	done
}

# stack SCRIPT NAME:COLUMN...
stack() {
	printf '%s\n' "${@:2}" | sed "s/:\(.*\)/ ($1:1:\1)/" | paste -s -d ';' -
}

@test "a constructor gets its class's name, from the script or from the map alone" {
	mkdir alone
	cp "$DATA"/maps/shop.*.js.map alone
	for maps in "$DATA/maps" alone; do
		feed "$(stack shop.esbuild.js e:24 t:119 c:166 of:71) 1\n" foldmap -m "$maps" -g name
		expect 'Cart;Stock;Gift;of 1'
		feed "$(stack shop.terser.js s:20 t:114 c:160 of:64) 1\n" foldmap -m "$maps" -g name
		expect 'Cart;Stock;Gift;of 1'
	done
}

@test "a constructor keeps its name where its class is in doubt" {
	map a.js.map 'AAAA,MAAMA,qBACJ,WAAW'
	put a.js 'class t{x=class e{};x=1234;constructor(){}}'
	feed 't (a.js:1:39) 1\n' foldmap -m .
	expect 't (src.ts:2:14) 1'
	put b.js.map '{"version":3,"sources":["b.ts"],"names":["constructor"],"mappings":"QAAEA"}'
	feed 't (b.js:1:20) 1\n' foldmap -m .
	expect 't (b.ts:1:3) 1'
	map c.js.map 'AAAA,MAAMA,WAAW,EACf,WAAW' # class ab extends c{getChildren(){}}
	feed 'ab (c.js:1:31);getChildren (c.js:1:31) 1\n' foldmap -m .
	expect 'one (src.ts:2:14);getChildren (src.ts:2:14) 1'
}

@test "a class with no constructor of its own is named from the script, by UTF-16 columns" {
	map a.js.map ';KAAA,MAAMC'
	printf '\r\n"😀";class t{}' >a.js
	feed 't (a.js:2:6);u (a.js:2:6) 1\n' foldmap -a
	expect 'two (src.ts:1:1);u (src.ts:1:1) 1'
}

@test "Hermes bytecode takes the only map, and no name from the function before" {
	map main.jsbundle.map AAAAA,UAAU ',"x_hermes_function_offsets":{"0":[0,10]}'
	feed 'f (bytecode:1:11);g (main.jsbundle:1:11) 1\n' foldmap -m main.jsbundle.map
	expect 'f (src.ts:1:11);g (src.ts:1:11) 1'
	map other.map AAAA
	feed 'f (bytecode:1:11) 1\n' foldmap -m .
	expect_warning 'no source map was found' 'f (bytecode:1:11) 1'
}

@test "--root takes whole directories only, and warns if no path is under it" {
	feed "a (/srv/app/x.js:1:1);b (/srv/apple/y.js);c ($(pwd -P)/z.js) 1\n" foldmap --root /srv/app/ --root .
	expect 'a (x.js:1:1);b (/srv/apple/y.js);c (z.js) 1'
	feed 'a (/srv/app/x.js) 1\n' foldmap --root /srv/ap --root /srv --root /srv/app
	expect_warning '--root "/srv/ap" matches nothing' 'a (app/x.js) 1'
}

@test "--path and --name rewrite their own part, and stacks are summed again" {
	feed 'App$$Lambda$17.run 4\nApp$$Lambda$23.run 5\n' foldmap --name 's/Lambda\$[0-9]+/Lambda/'
	expect 'App$$Lambda.run 9'
	feed 'gems - /gems/loader-2.6/lib/a.rb:12;x - y.rb:1;libz.so+0x1 1\n' foldmap \
		--path 's|.*/gems/loader-([0-9.]+)/(.*)|git:h/o/loader:\2:v\1|' --path 's/libz/zlib/'
	expect 'gems (git:h/o/loader:lib/a.rb:v2.6:12);x - y.rb:1;zlib.so+0x1 1'
}

@test "substitutions behave like sed's" {
	for expression in 's/a/<&>/' 's/a/\&/g' 's/A/x/gi' 's/a*/-/g' 's/^a/x/g' 's,b\,,\,,' 's/(a)|(z)/\2\1\1/g' 's/$/!/g' \
		's/[^/]a/x/' 's,[,],x,' 's/[]/a]/x/g' 's/[[:punct:]/]/x/' 's/b*/-/g' 's/x*/-/g' 's/a|$/-/g'; do
		feed 'aab,ca 1\n' foldmap --name "$expression"
		expect "$(echo aab,ca | sed -E "$expression") 1"
	done
	feed 'a|b 1\n' foldmap --name 's|\||;|'
	expect 'a:b 1'
}

@test "a global substitution sees the text before each match" {
	feed 'job.123 1\n' foldmap --name 's/\b[0-9]/N/g' --name 's/\b\w/_/g'
	expect '_ob._23 1'
}

@test "a substitution that matches nothing warns, and so does JavaScript's \$1" {
	feed 'a12 1\n' foldmap --path 's/a/b/'
	expect_warning '--path "s/a/b/" matches nothing$' 'a12 1'
	feed 'a12 1\n' foldmap --name 's/(a)12/$1/'
	expect_warning 'write \\1 for a group' '$1 1'
	feed 'a12 1\n' foldmap --name 's/a/$&/'
	expect_warning '& for the match' '$a12 1'
	feed 'a12 1\n' foldmap --name 's/(a)1/\1\$1/' --name 's/2/$2/'
	expect 'a$1$2 1'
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

@test "the header is passed on, dropped or added, and a profile is an input" {
	feed '# foldtools unit=us\nf (a.js:1:1) 1\n' foldmap -g name
	expect '# foldtools unit=us' 'f 1'
	feed '# foldtools unit=us\nf (a.js:1:1) 1\n' foldmap -g name --no-header
	expect 'f 1'
	try foldmap -H -m "$DATA/v8" -g name "$DATA/v8/map-names.cpuprofile"
	succeeded
	shows '# foldtools unit=us'
	shows 'scale 2000'
}
