#!/usr/bin/env bats
load lib/helpers

CALLS='main (a.py:9);f (a.py:3) 30\nmain (a.py:9);f (a.py:4) 10\nmain (a.py:10) 5\n'

@test "the table has each function's weights, and its lines among their neighbours" {
	seq -f 'text %g' 20 >a.py
	feed 'm (a.py:1);f (a.py:8) 3000\nm (a.py:1);f (a.py:9);(gc) 500\nm (a.py:1);f (a.py:20) 1500\n' foldlist -u us
	expect 'f: self 4.5 ms (90.0%), total 5.0 ms (100.0%)' \
		'      self      total   line  a.py' \
		'                           6  text 6' \
		'                           7  text 7' \
		'    3.0 ms     3.0 ms      8  text 8' \
		'               500 us      9  text 9' \
		'                          10  text 10' \
		'                          11  text 11' \
		'                         ...' \
		'                          18  text 18' \
		'                          19  text 19' \
		'    1.5 ms     1.5 ms     20  text 20' \
		'' \
		'm: self 0 us (0.0%), total 5.0 ms (100.0%)' \
		'      self      total   line  a.py' \
		'               5.0 ms      1  text 1' \
		'                           2  text 2' \
		'                           3  text 3'
}

@test "grep's form is by self weight and then total, and recursion counts once" {
	feed "$CALLS" foldlist -q -F grep
	expect 'a.py:3: 30 30 f' 'a.py:4: 10 10 f' 'a.py:10: 5 5 main' 'a.py:9: 0 40 main'
	feed 'f (a.py:5);f (a.py:5);f (a.py:2) 8\n' foldlist -q -F grep
	expect 'a.py:2: 8 8 f' 'a.py:5: 0 8 f'
}

@test "-n and -f choose whole functions, and several files are summed" {
	printf '%b' "$CALLS" >in
	try foldlist -q -F grep -n 1 in in
	expect 'a.py:3: 60 60 f' 'a.py:4: 20 20 f'
	for wanted in '^main$' 'a\.py:10' 'main (a.py)' 'main a.py:8'; do
		try foldlist -q -F grep -f "$wanted" in
		expect 'a.py:10: 5 5 main' 'a.py:9: 0 40 main'
	done
	try foldlist -f typo in
	expect_warning '"typo" matches nothing'
	seq 7 | sed 's/.*/f& (a.py:&) &/' >in
	[ "$(foldlist -q -F grep in | wc -l) $(foldlist -q -F grep -n 0 in | wc -l)" = '5 7' ]
}

@test "machine code is one function in all its files, and is found by its module" {
	put in 'f<int>() (/s/a.cc:2) 1' 'f<int>() (/w!/usr/include/v.h:7) 4' 'f<int>() (/w) 2' 'g (/s/a.cc:9) 1'
	try foldlist -q -f 'f (/w)' in
	expect 'f: self 7 (87.5%), total 7 (87.5%)' \
		'      self      total   line  /usr/include/v.h' '         4          4      7' \
		'      self      total   line  /s/a.cc' '         1          1      2'
}

@test "a converter is asked for lines, and V8's get no weight from callees" {
	gzip -dc "$DATA/demo/after.cpuprofile.gz" >in
	try foldlist -F grep -n 0 --source "$DATA/demo" -q in
	succeeded
	head -n 1 "$OUT" | grep -q "^$DATA/demo/library.js:[0-9]*: .* findBook$"
	[ "$(awk '$2 != $3' "$OUT")" = '' ]
	put other '# foldtools unit=us' 'f (a.py:1) 1'
	try foldlist -q -F grep -n 0 in other
	shows 'a.py:1: 1 1 f'
	[ "$(awk '$2 != $3' "$OUT")" = '' ]
}

@test "a source is found as it is, then by its longest ending in each directory" {
	mkdir -p s/lib t lib
	for file in s/util.py s/lib/util.py t/util.py lib/util.py util.py; do put $file x; done
	for path in /ci/lib/util.py 'C:\ci\lib\util.py' 'https://host/lib/util.py?v=1'; do
		put in "f ($path:1) 3"
		try foldlist -F grep --source s/ --source t in
		expect 's/lib/util.py:1: 3 3 f'
	done
	try foldlist -F grep --source t --source s in
	expect 't/util.py:1: 3 3 f'
	try foldlist -F grep in
	expect 'lib/util.py:1: 3 3 f'
	feed 'f (util.py:1) 3\n' foldlist -F grep --source s
	expect 'util.py:1: 3 3 f'
	try foldlist --source nowhere in
	expect_error '"nowhere" is not a directory'
}

@test "a package's file is not taken for the application's namesake" {
	put index.js x
	put in 'f (/ci/node_modules/p/index.js:1) 3'
	try foldlist -F grep in
	expect_warning --source '/ci/node_modules/p/index.js:1: 3 3 f'
	try foldlist -F grep --source . in
	expect './index.js:1: 3 3 f'
}

@test "a source that is missing, no regular file, or too short gets one warning" {
	mkfifo b.py
	feed 'f (/gone/a.go:7) 3\ng (b.py:1) 2\n' timeout 10 foldlist
	stderr_says 'no source for "/gone/a.go" and others.*--source'
	shows '         2          2      1'
	put a.py x
	feed 'f (a.py:4294967295) 3\n' foldlist
	stderr_says '"a.py" has no line 4294967295'
}

@test "a source reads alike however it was saved, and cannot control the terminal" {
	printf '\xef\xbb\xbfa\r\n\r\n\tb\033[2J' >a.py
	feed 'f\033 (a.py:3) 3\n' foldlist
	expect 'f\x1b: self 3 (100.0%), total 3 (100.0%)' '      self      total   line  a.py' \
		'                           1  a' '                           2' \
		'         3          3      3      b\x1b[2J'
}

@test "no lines is an error that says how to get them, and a diff is refused" {
	feed 'main (/w);f (a.js:3:4) 1\n' foldlist
	expect_error 'no lines.*--lines.*srcline'
	feed 'main (a.c:1);memcpy (/lib/libc.so.6) 1\n' foldlist -f memcpy
	expect_error 'that match have no lines'
	feed '# foldtools columns=2\nf (a.py:1) 1 2\n' foldlist
	expect_error 'is a diff'
}
