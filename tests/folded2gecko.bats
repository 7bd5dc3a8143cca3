#!/usr/bin/env bats
load lib/helpers

@test "gecko2folded returns the input, in every unit that it can give" {
	put in '(garbage collector) 0' '(idle) 1' '0x1f;libz.so+0x10;a[3];thread (12) 0.123456789' \
		'main (git:github.com/example/app:lib/app.rb:v1.2.0:3);Array#each 3000000' 'main (x.js:1:5);é (y.c) 9007199254740993'
	for unit in samples us bytes; do
		folded2gecko -u "$unit" in | gecko2folded --idle | cmp - in
	done
	cpuprof2folded --by-thread -o real "$DATA/demo/after.cpuprofile.gz"
	folded2gecko -u us --split real | gecko2folded --by-thread | cmp - real
}

@test "time becomes milliseconds, and samples follow each other" {
	for case in 'ns [0.00125,0.000002]' 'us [1.25,0.002]' 'ms [1250,2]' 's [1250000,2000]'; do
		feed 'a 1250\nb 2\n' folded2gecko -u "${case% *}"
		shows "\"weight\":${case#* }"
		json_is '.threads[0].samples | [.weightType, .time == [0, .weight[0]]]' '["tracing-ms",true]'
	done
}

@test "script frames are told from native ones, and GC and idle have categories" {
	feed 'a (a.py:1);b;c (libc.so.6);d (d.cpp:1);e (e.rs:1:1);f [c function] - f.rb:1;g (git:h/o/r:g.c:v1);(garbage collector);(idle);h (git:h/o/r:h.rb:v1) 1\n' folded2gecko
	# shellcheck disable=SC2016
	json_is '.meta.categories as $c | [$c[.threads[0].frameTable.category[]].name] | join(" ")' \
		'"Script Native Native Native Native Native Native GC Idle Script"'
	json_is '.threads[0].funcTable.isJS | indices(true)' '[0,9]'
	feed 'split [c function] - (unknown) 1\n' folded2gecko
	json_is '.threads[0].funcTable | [.isJS, .fileName]' '[[false],[null]]'
	feed 'a (a.py:1);b 1\n' folded2gecko --mark-js '^b'
	json_is '.threads[0].funcTable.isJS' '[false,true]'
}

@test "a path reaches the source view with its line" {
	feed 'f (git:github.com/o/r:a.rb:v1:12) 1\n' folded2gecko
	json_is '.threads[0] | [.stringArray[.funcTable.fileName[0]], .funcTable.lineNumber, .frameTable.line]' '["git:github.com/o/r:a.rb:v1",[12],[12]]'
}

@test "every column has its table's length, and parents come first" {
	try folded2gecko -d --title T "$DATA/folded/diff.folded"
	json_is '[.meta | .product, .preprocessedProfileVersion] + [.threads[].name]' '["T",48,"before","after"]'
	# shellcheck disable=SC2016
	json_is '[.threads[][] | objects | .length as $n | .[] | arrays | length == $n] | unique' '[true]'
	json_is '[.threads[].stackTable.prefix | to_entries[] | .value < .key] | unique' '[true]'
}

@test "empty input gives a thread with no samples" {
	feed '' folded2gecko -q
	json_is '[.threads[].samples.length]' '[0]'
}

@test "perf's programs and kernel are no scripts" {
	folded2gecko -o out "$DATA/perf/chains.txt"
	try gecko2folded --js -g name out
	expect '(no stack) 130' 'get size 50'
}
