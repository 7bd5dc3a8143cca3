#!/usr/bin/env bats
load lib/helpers

@test "several files and standard input are summed" {
	put one 'b 1' 'a 2'
	feed 'a 3\nc 4\n' foldsort one - one
	expect 'a 7' 'b 2' 'c 4'
}

@test "--count-first reads uniq -c and perf report" {
	feed '# Children Self\n  12.50%  1.00%  demo  [.] main\n      2 a;b c\n1 z\n3 a;b c\n' foldsort -q --count-first
	expect 'a;b c 5' 'z 1'
}

@test "-c names the first line out of order or repeated, and -C is silent" {
	put in 'a 1' 'c 1' 'b 1' 'a 1'
	try foldsort -c in
	status_is 1
	stderr_says '^foldsort: in:3: out of order: "b"'
	feed 'a 1\na 2\n' foldsort -c
	status_is 1
	stderr_says 'stdin:2: repeated'
	try foldsort -C in
	status_is 1
	[ ! -s "$ERR" ]
	feed 'f 9\nf (x) 1\nf;g 1\n' foldsort -c
	expect
}

@test "-m merges, and fails at a line out of order" {
	put one 'a 1' 'a 1' 'c 1'
	put two 'b 2' 'c 2'
	try foldsort -m one two
	expect 'a 2' 'b 2' 'c 3'
	put two 'c 2' 'b 2'
	try foldsort -m one two
	expect_error 'two:2: out of order.*foldsort'
}

@test "-m merges 5,000 gzipped files with 64 descriptors" {
	python3 -c 'import gzip
for i in range(5000): open(f"{i}.gz", "wb").write(gzip.compress(b"all 1\nf%d 1\n" % (i % 3)))'
	try bash -c 'ulimit -n 64; foldsort -m -S 1K -T . ./*.gz'
	expect 'all 5000' 'f0 1667' 'f1 1667' 'f2 1666'
}

@test "spilling goes to -T, else TMPDIR, and leaves nothing" {
	seq 3000 | sed 's/.*/main;f& 1/' >in
	foldsort in >want
	mkdir spill
	TMPDIR=missing foldsort -S 1K -T spill in | cmp - want
	files_are in spill want
	TMPDIR=missing try foldsort -S 1K in
	expect_error 'temporary file in missing'
}

@test "-S takes the suffixes of sort" {
	for size in 0 1b 100 2k 2K 64M 1G 1T 10%; do
		feed 'b 1\na 1\n' foldsort -S "$size"
		expect 'a 1' 'b 1'
	done
	for size in '' M -1 1.5G 1MB 99999999999999E; do
		try foldsort -S "$size" /dev/null
		expect_error 'is not a size'
	done
}

@test "modes exclude each other" {
	try foldsort -m -c /dev/null
	expect_error 'only one of'
	try foldsort -c -o out /dev/null
	expect_error 'takes no -o'
}

@test "--count-first does not take an indented count for one of perf's addresses" {
	feed '\t12 main;f (a.js:1:1)\n' foldsort --count-first
	expect 'main;f (a.js:1:1) 12'
}
