#!/usr/bin/env bats
# shellcheck disable=SC2016
# What a directory of runs stands for, and that all tools compare alike.
load lib/helpers

@test "a subdirectory is one run, and a side is the mean of its runs" {
	mkdir -p a/1 a/2
	put a/1/p 'm;f 10'
	put a/1/q 'm;f 2'
	put a/2/p 'm;f 20'
	put b 'm;f 30'
	for tool in folddiff 'folddiff -p'; do
		try sh -c "$tool a b"
		expect 'm;f 16 30'
	done
	try foldagg --base a b
	expect 'f 16 30'
	try foldsort a
	expect 'm;f 32'
	try foldsort --mean a b
	expect 'm;f 20.666666667'
}

@test "a function's mean is exact, however many stacks it is spread over" {
	mkdir a
	for i in 1 2 3; do put a/$i "m;s$i;f 1"; done
	put b 'm;s1;f 1'
	try foldagg --base a b
	expect 'f 1 1'
	try foldagg --callees m --base a b
	expect 's1 0.333333333 1' 's2 0.333333333 0' 's3 0.333333333 0'
}

@test "a mean keeps the samples that it rests on, and its idle weight is a mean too" {
	mkdir a
	put a/1 '# foldtools unit=us samples=4 idle=10' 'f 30'
	put a/2 '# foldtools unit=us samples=6 idle=20' 'f 40'
	try foldsort --mean a
	expect '# foldtools unit=us samples=10 idle=15' 'f 35'
	try foldsort --mean -m a
	expect_error 'only one of'
}

@test "a subdirectory beside files is left out with a warning, or refused" {
	mkdir -p a/2 c/1/old
	put a/1 'f 10'
	put a/2/p 'f 20'
	put b 'f 90'
	cp a/1 c/1/p
	for side in a c; do
		try foldagg --base $side b
		expect_warning '(a/2|c/1/old): it is a directory .*, so it was left out' 'f 10 90'
		for tool in 'foldgate --exact' 'folddiff --strict' 'foldsort --strict' 'foldmd --strict --base'; do
			try sh -c "$tool $side b"
			expect_error '(a/2|c/1/old): it is a directory .*, so it is no run'
		done
	done
}

@test "a tool's own output is no run, by any name" {
	mkdir -p a b/1 b/2
	put a/1 'm;f 5'
	put a/2 'm;f 7'
	ln -s a/total link
	ln -s total a/latest
	foldsort -q -o a/total a
	ln a/total a/hard
	try foldsort --strict -o "$PWD/b/../link" a
	expect
	try cat a/total
	expect 'm;f 12'
	cp a/1 b/1 && cp a/2 b/2
	for tool in 'foldsort --strict' 'foldgate --exact b/2/2' 'folddiff --strict a/1' 'foldmd --strict --base a/1'; do
		for _ in first second; do
			try sh -c "$tool -o b/out b"
			expect
		done
		mv b/out second
		sh -c "$tool b" | cmp - second
	done
}

@test "a stray file or a dangling link is left out with a warning, or refused" {
	mkdir a
	put a/1 'm;f 100'
	put b 'm;f 100'
	for text in 'Recorded with node 22' '# Profiles of main' '' '#!/bin/sh\nsleep 5' 'Notes\nto self\nnode 22' link; do
		if [ "$text" = link ]; then ln -sf gone a/x; else printf '%b\n' "$text" >a/x; fi
		try foldagg --base a b
		expect_warning 'a/x: .*, so it was left out' 'f 100 100'
		try folddiff a b
		expect_warning 'a/x: ' 'm;f 100 100'
		try foldsort --strict a
		expect_error 'a/x: .*, so it is no run'
		try foldgate --exact a b
		expect_error 'a/x: '
	done
}

@test "figures that look like lone frames are no run among real ones, but may be part of a sum" {
	mkdir a
	put a/1 'm;f 100'
	put a/2 'm;f 100'
	put a/time 'real 12' 'user 11'
	try foldsort --mean a
	expect_warning 'a/time: it holds no stacks' 'm;f 100'
	try foldgate --exact a/1 a
	expect_error 'a/time: '
	try foldsort a
	expect 'm;f 200' 'real 12' 'user 11'
}

@test "a mean of one thread's runs is not taken for several threads" {
	mkdir a
	for i in 1 2 3; do put a/$i '# foldtools unit=us kind=time samples=9 duration_us=900 interval_us=100 threads=1' 'f 900'; done
	foldsort --mean a >mean
	try foldmd mean
	shows '900 us'
	lacks 'summed over the threads'
}

@test "a run that has a header and no stacks does not lower the mean" {
	mkdir a
	put a/1 'f 100'
	put a/2 '# foldtools unit=us'
	try foldsort --no-header --mean a
	expect_warning 'a/2: no stacks' 'f 100'
}

@test "folded text of every shape is a run" {
	mkdir a
	put a/1 'f 1' 'g 1'
	put a/2 'operator new (lib.so) 2'
	put a/3 '# foldtools' 'two words 4'
	put a/4 'two words;more words 8'
	{ repeat 9000 'f;' && echo 'g 16'; } | gzip >a/5
	try foldagg --strict a
	expect 'f 1' 'g 17' 'more words 8' 'operator new (lib.so) 2' 'two words 4'
}

@test "the file that perf or an editor replaced is no run" {
	mkdir a
	put a/1.data 'f 1'
	put a/1.data.old 'f 2'
	put a/1.data~ 'f 8'
	put a/2.old 'f 4'
	try foldsort a
	expect 'f 5'
}

@test "what tsc leaves beside a trace is no run, but a profile may be called types" {
	mkdir a
	put a/trace.7-1.json 'f 1'
	put a/types.7-1.json '[{"id": 1}]'
	put a/legend.json '[{"tracePath": "trace.7-1.json"}]'
	put a/types.json 'f 2'
	try foldsort a
	expect 'f 3'
}

@test "a link to a run beside it is no second run, but other links are runs" {
	mkdir -p a b/1 b/2
	put a/1 'f 1'
	put a/.hidden 'f 2'
	put 'a/back\slash' 'f 8'
	put outside 'f 4'
	ln -s 1 a/latest
	ln -s "$PWD/a/1" a/absolute
	ln -s .hidden a/2
	ln -s ../outside a/3
	ln -s a link
	for side in a link/; do
		try foldsort "$side"
		expect 'f 15'
	done
	put b/1/x 'f 2'
	put b/2/x 'f 8'
	ln -s 2 b/latest
	try foldsort --mean b
	expect 'f 5'
}

@test "kinds that differ are refused, in sums and in comparisons" {
	put a '# foldtools unit=bytes kind=inuse_space' 'f 1'
	put b '# foldtools unit=bytes kind=alloc_space' 'f 2'
	for tool in foldsort folddiff 'foldgate --exact' 'foldagg --base' 'foldmd --base' 'folded2svg --base'; do
		try sh -c "$tool a b"
		expect_error 'b: it measures alloc_space, but an earlier input measures inuse_space'
	done
}

@test "a stored diff of two kinds still opens" {
	put a '# foldtools unit=bytes kind=inuse_space,alloc_space columns=2' 'f 1 2'
	try foldagg a
	expect 'f 1 2'
}

@test "a baseline that is a sum of runs gets a warning, and their mean none" {
	mkdir a
	for i in 1 2 3 4 5 6; do seq 8 | sed "s/.*/m;f& &0$i/" >a/$i; done
	foldsort -o sum a
	try foldagg -n 1 --base sum a/3
	expect_warning 'sum: .* about 6.0 times .* foldsort --mean' 'f8 4821 803'
	foldsort --mean -o mean a
	try foldagg -n 1 --base mean a/3
	succeeded
}

@test "every tool sees the same rename, and none shows people an unrounded mean" {
	mkdir a b
	for i in 1 2 3; do
		put a/$i "m;old 100$((i / 3))" 'm;z 5000'
		put b/$i "m;young 140$((i / 3))" 'm;z 5000'
	done
	try folddiff -p a b
	expect 'm;young 1000.333333333 1400.333333333' 'm;z 5000 5000'
	for tool in 'foldgate' 'foldagg -F table --base' 'foldmd --base' 'folded2svg --no-script --base'; do
		try sh -c "$tool a b"
		grep -Eq '1000[^.0-9].*1400[^.0-9]' "$OUT"
		lacks .333
	done
}

@test "the report blames the machine only where that explains the total" {
	seq 9 | sed 's/.*/m;f& 1000 800/' >in
	try foldmd -d -u samples in
	shows 'Most of the program shrank alike, by about 20%'
	echo 'm;more 0 1790' >>in
	try foldmd -d -u samples in
	shows '**+1790** in `more`'
	lacks alike
}

@test "one run a side is taken for a recording of fixed length only if the totals are very close" {
	feed 'm;a 5500 3790\nm;b 4500 6230\n' foldmd -d -u samples
	shows '`b` grew as `a` fell, and either may be the cause'
	feed 'm;a 5500 3790\nm;b 4500 6530\n' foldmd -d -u samples
	shows '**+2030** in `b`'
	lacks 'fixed length'
}
