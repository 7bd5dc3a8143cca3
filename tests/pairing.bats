#!/usr/bin/env bats
# The pairing that folddiff -p, --base and foldgate share.
load lib/helpers

# pair BEFORE AFTER: each is folded text, with backslash escapes.
pair() {
	printf '%b\n' "$1" >base
	feed "$2\n" folddiff -q -p base -
}

@test "another checkout and shifted lines" {
	pair 'run (/ci/41/app.js:3:1);parse (/ci/41/lib.js:10:5) 5' 'run (/ci/42/app.js:5:1);parse (/ci/42/lib.js:14:5) 6'
	expect 'run (/ci/42/app.js:5:1);parse (/ci/42/lib.js:14:5) 5 6'
}

@test "a checkout of another depth, relative, or on Windows" {
	pair 'f (/home/me/work/src/a.js:1:1) 1' 'f (src/a.js:2:1) 2'
	expect 'f (src/a.js:2:1) 1 2'
	pair 'f (C:\\w\\src\\a.js:1:1) 1' 'f (/ci/src/a.js:2:1) 2'
	expect 'f (/ci/src/a.js:2:1) 1 2'
}

@test "a checkout that has the name of one of its directories" {
	pair 'f (/app/index.js:1:1) 1\nf (/app/app/index.js:1:1) 2' 'f (/new/index.js:1:1) 10\nf (/new/app/index.js:1:1) 20'
	expect 'f (/new/app/index.js:1:1) 2 20' 'f (/new/index.js:1:1) 1 10'
}

@test "files of one name stay apart, however many" {
	seq 20 | sed 's|.*|f (/old/d&/index.js:1:1) &|' >base
	seq 20 | sed 's|.*|f (/new/d&/index.js:2:1) &|' >new
	seq 20 | sed 's|.*|f (/new/d&/index.js:2:1) & &|' | sort >want
	folddiff -p base new | cmp - want
}

@test "namesakes that are each on one side only stay apart" {
	pair 'm (/old/m.js:1:1);f (/old/a/index.js:1:1) 1\nz 9' 'm (/new/m.js:1:1);f (/new/b/index.js:1:1) 8\nz 9'
	expect 'm (/new/m.js:1:1);f (/new/a/index.js:1:1) 1 0' 'm (/new/m.js:1:1);f (/new/b/index.js:1:1) 0 8' 'z 9 9'
	pair 'm (/app/m.js:1:1);f (/app/a/index.js:1:1) 1\nz 9' 'm (/app/m.js:1:1);f (/app/b/index.js:1:1) 8\nz 9'
	expect 'm (/app/m.js:1:1);f (/app/a/index.js:1:1) 1 0' 'm (/app/m.js:1:1);f (/app/b/index.js:1:1) 0 8' 'z 9 9'
	pair 'f (/node_modules/x/i.js:1:1) 1\ng (node:a/u:1:1) 3' 'f (/node_modules/y/i.js:1:1) 2\ng (node:b/u:1:1) 4'
	expect 'f (/node_modules/x/i.js:1:1) 1 0' 'f (/node_modules/y/i.js:1:1) 0 2' 'g (node:a/u:1:1) 3 0' 'g (node:b/u:1:1) 0 4'
}

@test "beside code that stayed, one file moves only between folders that differ in a number" {
	pair 'm (/ci/m.js:1:1) 1\nf (/ci/41/a.js:1:1) 2' 'm (/ci/m.js:1:1) 1\nf (/ci/42/a.js:1:1) 4'
	expect 'f (/ci/42/a.js:1:1) 2 4' 'm (/ci/m.js:1:1) 1 1'
}

@test "a directory that is still there has not moved" {
	pair 'f (/a/x.js:1:1) 1\ng (/a/y.js:1:1) 2' 'f (/b/x.js:1:1) 4\nh (/a/z.js:1:1) 8'
	expect 'f (/a/x.js:1:1) 1 0' 'f (/b/x.js:1:1) 0 4' 'g (/a/y.js:1:1) 2 0' 'h (/a/z.js:1:1) 0 8'
}

@test "two equally likely partners cancel out" {
	pair 'f (/x/a/i.js:1:1) 1\nf (/x/b/i.js:1:1) 2' 'f (/y/i.js:1:1) 4'
	expect 'f (/x/a/i.js:1:1) 1 0' 'f (/x/b/i.js:1:1) 2 0' 'f (/y/i.js:1:1) 0 4'
}

@test "content hashes, queries and version directories" {
	while read -r before after; do
		pair "m (/a/m.js:1:1);f ($before:1:7) 1" "m (/a/m.js:1:1);f ($after:1:9) 2"
		expect "m (/a/m.js:1:1);f ($after:1:9) 1 2"
	done <<-'LIST'
		https://h/main.3f2a9c1b.js https://h/main.9d0e44aa.js
		/a/index-BxK3_a9Z.js /a/index-D-4fGh_k.js
		/a/chunk-5XQ7ZK2M.js /a/chunk-HTWPLMNB.js
		/a/page-0a1b2c3d4e5f6071.js /a/page-ffeeddccbbaa9988.js
		https://h/a.js?v=3 https://h/a.js?v=4
		/a/.pnpm/x@1.2.3_react@18.2.0/node_modules/x/i.js /a/.pnpm/x@1.3.0/node_modules/x/i.js
		/a/gems/rack-3.0.8/lib/r.rb /a/gems/rack-3.1.0/lib/r.rb
		/usr/lib/python3.11/json.py /usr/lib/python3.12/json.py
	LIST
}

@test "words are not taken for hashes" {
	pair 'f (/a/use-DataGrid.js:1:1) 1' 'f (/a/use-TreeView.js:1:1) 2'
	expect 'f (/a/use-DataGrid.js:1:1) 1 0' 'f (/a/use-TreeView.js:1:1) 0 2'
}

@test "two versions of a package stay apart when one is upgraded" {
	pair 'f (/1/x@1.0/i.js:1:1) 1\nf (/1/x@2.0/i.js:1:1) 2' 'f (/2/x@1.0/i.js:1:1) 10\nf (/2/x@2.1/i.js:1:1) 20'
	expect 'f (/2/x@1.0/i.js:1:1) 1 10' 'f (/2/x@2.1/i.js:1:1) 2 20'
}

# shellcheck disable=SC2016
@test "generated suffixes" {
	pair 'A$$Lambda$17/0x0800c4.run;drop::h0123456789abcdef 1' 'A$$Lambda$23/0x0800d1.run;drop::hfedcba9876543210 2'
	expect 'A$$Lambda$23/0x0800d1.run;drop::hfedcba9876543210 1 2'
	pair 'A$$Lambda$1/0x1.run 1\nA$$Lambda$2/0x2.run 2' 'A$$Lambda$3/0x3.run 4\nA$$Lambda$4/0x4.run 8'
	expect 'A$$Lambda.run 3 12'
}

@test "equally many namesakes pair in order" {
	pair 'f (a.js:3:9) 1\nf (a.js:10:9) 2' 'f (a.js:10:9) 10\nf (a.js:17:9) 20'
	expect 'f (a.js:10:9) 1 10' 'f (a.js:17:9) 2 20'
}

@test "otherwise they merge, on both sides" {
	pair 'f (a.js:3:9) 1\nf (a.js:5:9) 2' 'f (a.js:5:9) 10\nf (a.js:7:9) 20\nf (a.js:9:9) 40'
	expect 'f (a.js) 3 70'
}

@test "unless the functions around them show which is which" {
	pair 'a (a.js:1:5);f (a.js:3:9) 1\na (a.js:1:5);f (a.js:5:9) 2\nz (a.js:9:5) 4' 'a (a.js:3:5);f (a.js:7:9) 20\nz (a.js:11:5) 40'
	expect 'a (a.js:3:5);f (a.js:3:9) 1 0' 'a (a.js:3:5);f (a.js:7:9) 2 20' 'z (a.js:11:5) 4 40'
}

@test "or show that equally many are not the same ones" {
	pair 'a (a.js:1:5);f (a.js:3:9) 1\na (a.js:1:5);f (a.js:5:9) 2\nz (a.js:9:5) 4' 'a (a.js:1:5);f (a.js:5:9) 20\na (a.js:1:5);f (a.js:7:9) 10\nz (a.js:9:5) 40'
	expect 'a (a.js:1:5);f (a.js) 1 10' 'a (a.js:1:5);f (a.js:5:9) 2 20' 'z (a.js:9:5) 4 40'
}

@test "executed lines pair as functions, and a coarser level comes after" {
	pair 'f (/1/a.py:3) 1\nf (/1/a.py:4) 2' 'f (/2/a.py:9) 4'
	expect 'f (/2/a.py) 3 4'
	put base 'gone (/1/a.js:1:1) 1' 'kept (/1/a.js:5:1) 2'
	feed 'kept (/2/a.js:1:1) 4\n' folddiff -p -g file base -
	expect '/2/a.js 3 4'
}

@test "threads and processes pair although their ids differ" {
	pair 'process 12:"py a.py";thread (71): Thread-1 (rx);f 1\nthread (0x7F3A10);g 2' 'process 98:"py a.py";thread (99): Thread-1 (rx);f 10\nthread (0x7FB2C0);g 20'
	expect 'process 98:"py a.py";thread (99): Thread-1 (rx);f 1 10' 'thread (0x7FB2C0);g 2 20'
	pair 'thread (1): rx;f 1\nprocess 1:"a";f 2' 'thread (2): tx;f 10\nprocess 2:"b";f 20'
	expect 'process 1:"a";f 2 0' 'process 2:"b";f 0 20' 'thread (1): rx;f 1 0' 'thread (2): tx;f 0 10'
}

@test "threads that only an id tells apart merge, under the id 0" {
	pair 'thread (1): w (rx);f 1\nthread (2): w (rx);f 2' 'thread (3): w (rx);f 10\nthread (4): w (rx);f 20'
	expect 'thread (0): w (rx);f 3 30'
}

@test "a number in any other name is no id" {
	pair 'process 1 1\nthread (1x) 2\nworker (1) 4' 'process 2 10\nthread (2x) 20\nworker (2) 40'
	expect 'process 1 1 0' 'process 2 0 10' 'thread (1x) 2 0' 'thread (2x) 0 20' 'worker (1) 4 0' 'worker (2) 0 40'
}

# functions PATH NAME...: folded text in which each function of a file has a line of its own.
functions() {
	printf '%s\n' "${@:2}" | awk -v path="$1" -v shift="${SHIFT:-0}" '{ print $1 " (" path ":" NR + shift ":1) 10" }'
}

paired_lines() {
	folddiff -q -p "$@" | awk '$NF > 0 && $(NF - 1) > 0 { n++ } END { if (NR) print n + 0 }'
}

@test "a file pairs by what it holds, although a loader took its name" {
	functions /ts/tsc.js scan parse bind check emit write >base
	{ SHIFT=7 functions /ts/_tsc.ts scan parse bind check emit write && functions /ts/tsc.js load; } >new
	[ "$(paired_lines base new)" = 6 ]
}

@test "a package under another name takes its other files with it" {
	for side in old young; do
		{ functions /p/node_modules/$side/index.js main work && functions /p/node_modules/$side/min.js a; } >$side
	done
	[ "$(paired_lines old young)" = 3 ]
}

@test "files that share a few common names stay apart" {
	functions /s/cart.js init render update add remove >base
	functions /s/user.js init render update login logout >new
	[ "$(paired_lines base new)" = 0 ]
	functions /s/cart.js init render >base
	SHIFT=3 functions /s/user.js init render >new
	[ "$(paired_lines base new)" = 0 ]
}

@test "names that several files have tell none of them" {
	{ functions /s/a.js init render update && functions /s/b.js init render update; } >base
	functions /s/c.js init render update >new
	[ "$(paired_lines base new)" = 0 ]
}

@test "a renamed function is one line, but not if its name and file both changed" {
	pair 'm;old (a.js:1:1) 5\nm;z 5' 'm;young (a.js:1:1) 6\nm;z 5'
	expect 'm;young (a.js:1:1) 5 6' 'm;z 5 5'
	pair 'm;old (a.js:1:1) 5\nm;z 5' 'm;young (b.js:1:1) 6\nm;z 5'
	expect 'm;old (a.js:1:1) 5 0' 'm;young (b.js:1:1) 0 6' 'm;z 5 5'
	pair 'm;old (a.js:1:1);z 5' 'm;young (b.js:1:1);z 6'
	expect 'm;young (b.js:1:1);z 5 6'
}

@test "minified names that were dealt out afresh pair by position" {
	pair 'a (m.js:1:20) 1\nb (m.js:1:50) 2\nc (m.js:1:80) 4' 'b (m.js:1:20) 1\nc (m.js:1:50) 2\nd (m.js:1:80) 4'
	expect 'b (m.js:1:20) 1 1' 'c (m.js:1:50) 2 2' 'd (m.js:1:80) 4 4'
}

@test "minified names are believed where an edit moved them all alike" {
	pair 'a (m.js:1:20) 1\nb (m.js:1:50) 2\nc (m.js:1:80) 4' 'a (m.js:1:50) 1\nb (m.js:1:80) 2\nc (m.js:1:110) 4'
	expect 'a (m.js:1:50) 1 1' 'b (m.js:1:80) 2 2' 'c (m.js:1:110) 4 4'
}

@test "minified functions that also moved pair by their callers and callees, and are no renames" {
	put base 'read;a (m.js:1:20);scan 40' 'write;b (m.js:1:50);flush 50'
	put new 'read;b (m.js:1:31);scan 40' 'write;a (m.js:1:77);flush 50'
	try folddiff -p base new
	expect 'read;b (m.js:1:31);scan 40 40' 'write;a (m.js:1:77);flush 50 50'
	try foldgate --exact -F json base new
	json_is .renamed '[]'
}

@test "sides with little in common get a warning, in every tool" {
	put base 'a (/x.c);b (/x.c) 90'
	put new 'p (/y.py:1);q (/z.py:2);b (/w.py:3) 10'
	for tool in 'folddiff -p' 'foldgate --exact' 'foldagg --base' 'foldmd --base' 'folded2svg --base'; do
		try sh -c "$tool base new"
		stderr_says "only 0% of one side's weight .* try -g name"
	done
	try foldagg -g name --base base new
	expect 'b 90 10'
}

@test "a function with under a hundredth of the weight is not taken for renamed" {
	pair 'm;old 1\nm;z 100' 'm;young 1\nm;z 100'
	expect 'm;old 1 0' 'm;young 0 1' 'm;z 100 100'
	pair 'm;old 1\nm;z 98' 'm;young 1\nm;z 98'
	expect 'm;young 1 1' 'm;z 98 98'
}

@test "functions that move to another file together pair, however their weights change" {
	pair 'm;f (a.js:1:1) 10\nm;g (a.js:2:1) 10\nm;h (a.js:3:1) 10\nm 50' 'm;f (b.js:5:1) 90\nm;g (b.js:9:1) 2\nm 50'
	expect 'm 50 50' 'm;f (b.js:5:1) 10 90' 'm;g (b.js:9:1) 10 2' 'm;h (a.js:3:1) 10 0'
}

@test "a shift that all named functions share holds beyond them, but not for the script's own frame" {
	local named='a (a.js:4:5) 1\nb (a.js:6:5) 1' shifted='a (a.js:7:5) 1\nb (a.js:9:5) 1'
	pair "$named\nf (a.js:1:1) 2\nf (a.js:20:9) 4" "$shifted\nf (a.js:1:1) 20\nf (a.js:23:9) 40\nf (a.js:30:9) 80"
	expect 'a (a.js:7:5) 1 1' 'b (a.js:9:5) 1 1' 'f (a.js:1:1) 2 20' 'f (a.js:23:9) 4 40' 'f (a.js:30:9) 0 80'
	pair "$named\nc (a.js:2:5) 1\nf (a.js:20:9) 4" "$shifted\nc (a.js:2:5) 1\nf (a.js:23:9) 40\nf (a.js:30:9) 80"
	shows 'f (a.js) 4 120'
	# Beyond the named functions, that shift is too weak a sign to overrule the order.
	pair "$named\nf (a.js:20:9) 2\nf (a.js:30:9) 4" "$shifted\nf (a.js:21:9) 20\nf (a.js:23:9) 40"
	shows 'f (a.js:23:9) 4 40'
}
