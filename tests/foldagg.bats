#!/usr/bin/env bats
load lib/helpers

CALLS='main;a;b;c 1\nmain;a;b;a;d 2\nmain;x;c 4\nmain;y 8\nmain;a;a;a;e 16\n'

@test "self weight by function is folded text, sorted by key" {
	feed 'm;g (a.js:7:1) 8\nm;f (a.py:3) 1\nm;f - a.py:9 2\nm;g (a.js:1:1) 4\nm;z 0\n' foldagg
	expect 'f (a.py) 3' 'g (a.js:1:1) 4' 'g (a.js:7:1) 8'
}

@test "totals count recursion once, and -n ranks, with ties by key" {
	feed "$CALLS" foldagg -t -n 0
	expect 'main 31' 'a 19' 'e 16' 'y 8' 'c 5' 'x 4' 'b 3' 'd 2'
	feed 'b 1\nc 2\na 1\n' foldagg -n 2
	expect 'c 2' 'a 1'
}

# shellcheck disable=SC2034
@test "levels" {
	while IFS='|' read -r frame symbol name file package; do
		for level in symbol name file package; do
			feed "$frame 1\n" foldagg -g "$level"
			expect "${!level} 1"
		done
	done <<-'LIST'
		f (/a (1)/b:c.js:3:4)|f (/a (1)/b:c.js)|f|/a (1)/b:c.js|(app)
		f (/node_modules/.pnpm/x@1/node_modules/@s/x/i.js:1:1)|f (/node_modules/.pnpm/x@1/node_modules/@s/x/i.js)|f|/node_modules/.pnpm/x@1/node_modules/@s/x/i.js|@s/x
		f (/site-packages/six.py:2)|f (/site-packages/six.py)|f|/site-packages/six.py|six
		f [c function] - (unknown)|f [c function]|f [c function]|(no file)|(no file)
		f [c function] - (unknown):0|f [c function]|f [c function]|(no file)|(no file)
		f - /gems/3.2.0/gems/net-http-0.4.1/a.rb:2|f (/gems/3.2.0/gems/net-http-0.4.1/a.rb)|f|/gems/3.2.0/gems/net-http-0.4.1/a.rb|net-http
		f (/registry/src/index-6f/sha-1-0.9.8/a.rs:1)|f (/registry/src/index-6f/sha-1-0.9.8/a.rs)|f|/registry/src/index-6f/sha-1-0.9.8/a.rs|sha-1
		f (node:fs:1:1)|f (node:fs)|f|node:fs|node
		f (/lib/libc.so.6)|f (/lib/libc.so.6)|f|/lib/libc.so.6|libc.so.6
		libz.so+0x1104|libz.so+0x1104|libz.so+0x1104|libz.so|libz.so
		thread (12)|thread (12)|thread (12)|(no file)|(no file)
		f<long (int)>::operator()|f<long (int)>::operator()|f<long (int)>::operator()|(no file)|(no file)
		(anonymous)|(anonymous)|(anonymous)|(no file)|(no file)
		(garbage collector)|(garbage collector)|(garbage collector)|(garbage collector)|(garbage collector)
		[main]|[main]|[main]|[main]|[main]
	LIST
}

@test "callers and callees count a stack once, and a key is not its own" {
	feed "$CALLS" foldagg --callers '^a$'
	expect 'b 2' 'main 19'
	feed "$CALLS" foldagg --callees '^a$'
	expect 'b 3' 'd 2' 'e 16'
	feed 'x;a1;x;a2 5\n' foldagg --callers '^a'
	expect 'x 5'
	feed "$CALLS" foldagg --callers typo
	expect_warning '"typo" matches nothing'
}

@test "--leaf keeps stacks by their leaf" {
	feed 'm;a;c 1\nm;a;d 2\nm;b;d 4\nm;b;e;c 8\n' foldagg -t --leaf '^c$'
	expect 'a 1' 'b 8' 'c 9' 'e 8' 'm 9'
}

@test "the first bucket that matches a path wins" {
	put in 'f (/next/dist/page.prod.js:1:1) 1' 'g (/next/dist/a.js:1:1) 2' 'next (/a.js:1:1) 4'
	try foldagg -b '<&> \&=[a-z]+\.prod' -b 'next;js=next' in
	expect '<page.prod> & 1' 'next (/a.js:1:1) 4' 'next:js 2'
	printf '\xef\xbb\xbf# ours\r\n\r\nall=\\.js$\r\n' >buckets
	try foldagg --buckets buckets in
	expect 'all 7'
	put buckets 'a=a' 'no pattern'
	try foldagg --buckets buckets in
	expect_error 'buckets:2: "no pattern" is not LABEL=RE'
}

@test "a semicolon at the end of a stack starts no frame" {
	feed 'm;a; 7\nm;a;b; 3\n' foldagg
	expect 'a 7' 'b 3'
	feed 'm;a; 7\nm;a;b; 3\n' foldagg -t
	expect 'a 10' 'b 3' 'm 10'
}

@test "a key never reads back as a comment" {
	feed 'm;# x 1\nm; y 2\nm;; 4\n' foldagg
	expect '#_x 1' '(anonymous) 4' 'y 2'
}

@test "with -d, the largest change either way comes first" {
	feed 'm;a 9 1\nm;b 1 5\nm;c 99 99\n' foldagg -d -n 0
	expect 'a 9 1' 'b 1 5' 'c 99 99'
}

@test "it does not guess at two counts" {
	feed 'w 1 10\nw 2 20\n' foldagg
	expect_error 'give -d.*--no-diff'
	feed 'w 1 10\nw 2 20\n' foldagg --no-diff
	expect 'w 1 10' 'w 2 20'
}

@test "JSON is ranked, exact and valid" {
	feed 'm;caf\xe9 "x"\x01 0.5\nm 9007199254740993\n' foldagg -F json -u us
	expect '{"total":9007199254740993.5,"rows":[{"key":"m","self":9007199254740993,"total":9007199254740993.5},{"key":"caf� \"x\"\u0001","self":0.5,"total":0.5}]}'
	feed 'f 1 2\n' foldagg -d -F json
	expect '{"total":[1,2],"rows":[{"key":"f","self":[1,2],"total":[1,2]}]}'
}

@test "the table" {
	feed 'm;f 1500000\nm;g 100000\n' foldagg -F table -u us
	expect 'Total 1.6 s; showing 3 of 3, by self weight' \
		'    self  self%     total  total%              function' \
		'   1.5 s  93.8%     1.5 s   93.8%  ##########  f' \
		'100.0 ms   6.3%  100.0 ms    6.3%  #           g' \
		'    0 us   0.0%     1.6 s  100.0%              m'
	feed 'a 0 8\nb 10 6\n' foldagg -d -F table
	expect 'Total 10 before, 14 after (+40.0%); showing 2 of 2, by change in self weight' \
		'before  after  change  change%              function' \
		'     0      8      +8      new  ++++++++++  a' \
		'    10      6      -4   -40.0%  -----       b'
}

@test "figures are rounded half up, to a readable unit" {
	while read -r unit count figure; do
		feed "f $count\n" foldagg -F table -u "$unit"
		shows "Total $figure;"
	done <<-'LIST'
		us 950 950 us
		us 1200 1.2 ms
		us 1235 1.24 ms
		us 12350 12.4 ms
		us 999960 1.0 s
		ms 0.25 250.0 us
		ns 5000000000000 5000.0 s
		bytes 1536 1.5 KiB
		samples 1234567 1234567 samples
	LIST
}

@test "the table has 20 rows, fits the terminal, and lets no control through" {
	seq 30 | sed 's|.*|関数の名前&😀 (/長い/directory/and/another/and/one/more/file.js:&:1) &|' >in
	printf 'evil\033[2J\xc2\x9b\xe2\x80\xae 99\n' >>in
	python3 "$LIB/terminal.py" 60 foldagg -F table in >screen
	[ "$(wc -l <screen)" -eq 22 ]
	grep -Fq 'evil\x1b[2J\x9b\u202e' screen
	grep -q '関数の名前30😀 (….*:30:1)$' screen
	python3 -c 'import unicodedata as u
widths = [sum(1 + (u.east_asian_width(c) == "W") for c in line[:-1]) for line in open("screen", encoding="utf-8")]
assert max(widths) == 60, widths'
}

@test "empty input gives an empty table" {
	feed '' foldagg -q -F table
	expect 'Total 0; showing 0 of 0, by self weight' 'self  self%  total  total%  function'
	feed '' foldagg -q -F json
	expect '{"total":0,"rows":[]}'
}

@test "--base compares the means of two sides, paired across checkouts" {
	mkdir base
	put base/1 'run (/ci/1/a.js:3:1) 10'
	put base/2 'run (/ci/1/a.js:3:1) 20'
	feed 'run (/ci/2/a.js:5:1) 40\n' foldagg --base base
	expect 'run (/ci/2/a.js:5:1) 15 40'
}

@test "a header gives the unit and the columns, and is written only under -H" {
	put in '# foldtools unit=count columns=2' 'm;f 1 3'
	try foldagg in
	expect 'f 1 3'
	try foldagg -H in
	expect '# foldtools unit=count columns=2' 'f 1 3'
	try foldagg -H -F json in
	expect_error 'only with folded output'
}

@test "--callers and --callees try the frames when no key matches" {
	put in 'main (m.py:1);load (a.py:2);load (a.py:4);parse (b.py:3) 5' \
		'main (m.py:1);load (a.py:2);open (a.py:9) 2' 'main (m.py:1);other (a.py:7);x (c.py:1) 1'
	try foldagg --callees '^load' -g file in
	expect 'a.py 2' 'b.py 5'
	try foldagg --callers '^load' -g file in
	expect 'm.py 7'
	try foldagg --callees 'a\.py:4' in
	expect 'parse (b.py) 5'
}

@test "a key that matches, however late, is preferred to frames" {
	put in 'a (x.py:1);load (x.py:2);b (y.py:1) 5' 'c (load.py:1);d (z.py:1) 2'
	try foldagg --callees '^load' -g file in
	expect 'z.py 2'
}

@test "each bucket that takes nothing warns" {
	put in 'f (/a/x.js:1:1);g (/b/y.js:1:1) 1'
	foldagg -t -b 'a=^/a/' -b 'none=^/c/' -b 'late=x\.js' in >out 2>err
	[ "$(wc -l <err)" -eq 2 ]
	grep -q 'none=^/c/. matches nothing' err
	grep -q 'late=.* only what an earlier bucket takes' err
	foldagg -b 'a=^/a/' in 2>&1 | grep -q 'only on the last frame'
}

@test "shares are rounded exactly, with counts that a double cannot hold" {
	feed 'a 4499999999999999\nb 8995500000000000001\n' foldagg -F table
	shows ' 0.0%'
	feed 'a 4500000000000000\nb 8995500000000000000\n' foldagg -F table
	shows ' 0.1%'
}

@test "a terminal gets a table, unless -F or -H says otherwise" {
	put in 'a;b 1500'
	python3 "$LIB/terminal.py" 80 foldagg in | grep -q '100.0% .* b'
	python3 "$LIB/terminal.py" 80 foldagg -F folded in | grep -q '^b 1500'
	python3 "$LIB/terminal.py" 80 foldagg -H in | grep -q '^b 1500'
	python3 "$LIB/terminal.py" 80 foldagg -o out in
	[ "$(cat out)" = 'b 1500' ]
}
