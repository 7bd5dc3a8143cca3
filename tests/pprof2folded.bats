#!/usr/bin/env bats
load lib/helpers

PPROF=$DATA/pprof

# crafted FIELDS [OPTION]...: converts a profile that has these, one type, and the function f.
crafted() {
	python3 "$LIB/proto.py" "strings('n', 'count', 'f;\\ng', 'a.go') + [(1, [(1, 1), (2, 2)]),
		(5, [(1, 2**40), (2, 3), (4, 4), (5, 7)]), (4, [(1, 9), (4, [(1, 2**40), (2, 8), (3, 2)])]), $1]" >in
	try pprof2folded "${@:2}" in
}

@test "inlined lines are frames, and labels are summed" {
	try pprof2folded "$PPROF/inlined.pb.gz"
	expect 'main.main (app/main.go:5);main.hash (app/hash.go:12);main.mix (app/hash.go:21) 40' \
		'main.main (app/main.go:5);main.hash (app/hash.go:14) 20'
}

@test "--label starts each stack, and warns of a key that none has" {
	try pprof2folded -g name -w samples --label tenant "$PPROF/inlined.pb.gz"
	expect '[tenant=];main.main;main.hash;main.mix 1' '[tenant=north];main.main;main.hash;main.mix 3' \
		'[tenant=south];main.main;main.hash 2'
	crafted '(2, [(1, 9), (2, 5), (3, [(1, 1), (3, -4)])])' -g name --label n --label x
	expect_warning '--label "x": no sample has it' '[n=-4];[x=];f: g 5'
}

@test "a label may be empty, a 0 with a unit, or given twice" {
	crafted '(2, [(2, 1), (3, [(1, 1)])]), (2, [(2, 2), (3, [(1, 1), (4, 2)])]),
		(2, [(2, 3), (3, [(1, 1), (2, 2)]), (3, [(1, 1), (2, 4)])])' --label n
	expect '[n=0];(no stack) 2' '[n=];(no stack) 1' '[n=count,a.go];(no stack) 3'
}

@test "a unit has many spellings" {
	for row in ms:ms:5 Nanoseconds:ns:5 μs:us:5 secs:s:5 hours:s:18000 B:bytes:5 kilobytes:bytes:5120 MB:bytes:5242880 bs:count:5 blocks:count:5; do
		IFS=: read -r spelling unit count <<<"$row"
		python3 "$LIB/proto.py" "[(1, [(1, 1), (2, 2)]), (2, [(2, 5)])] + strings('n', '$spelling')" >in
		try pprof2folded -H in
		shows "# foldtools unit=$unit kind=n"
		[ "$(tail -n 1 "$OUT")" = "(no stack) $count" ]
	done
	crafted '(6, "ms"), (2, [(2, 5)]), (10, 10**9), (11, [(2, 5)]), (12, 10)' -H
	shows 'interval_us=10000'
}

# pruned DROP KEEP STACKS: converts stacks of locations. 1 to 5 have one function each, and 6 has 2 inlined into 1.
pruned() {
	python3 "$LIB/proto.py" "([(1, [])] + strings('main', 'malloc', 'inner', '.(anonymous namespace)::A::operator()(int)', 'mallocx', r'$1', '$2')
		+ [(5, [(1, i), (2, i)]) for i in range(1, 6)] + [(4, [(1, i), (4, [(1, i)])]) for i in range(1, 6)]
		+ [(4, [(1, 6), (4, [(1, 2)]), (4, [(1, 1)])]), (7, 6), (8, 7)] + [(2, [(1, s[::-1]), (2, 1)]) for s in [$3]])" >in
	try pprof2folded in
}

@test "drop_frames cuts a stack, unless keep_frames matches too or nothing would be left" {
	pruned 'malloc|free' '' '(1, 2, 3), (1, 5), (3, 6, 3), (2, 3, 2, 3)'
	expect 'inner;main 1' 'main 1' 'main;mallocx 1' 'malloc;inner 1'
	pruned 'mal.*' 'mallocx' '(1, 2, 3), (1, 5, 3)'
	expect 'main 1' 'main;mallocx;inner 1'
	pruned '\(anonymous namespace\)::A::operator\(\)' '' '(1, 4, 3)'
	expect 'main 1'
}

@test "a bad drop_frames or keep_frames gets a warning and cuts nothing, and (?i) works" {
	pruned 'malloc|[' '' '(1, 2, 3),'
	expect_warning 'bad pattern, so no stack is cut' 'main;malloc;inner 1'
	pruned 'malloc' '(' '(1, 2, 3),'
	expect_warning 'bad pattern, so no stack is cut' 'main;malloc;inner 1'
	pruned '(?i)x|MALLOC' '' '(1, 2, 3),'
	expect 'main 1'
}

@test "the type is the file's default, or the one asked for" {
	try pprof2folded -H -g name "$PPROF/heap.pb.gz"
	expect '# foldtools unit=bytes kind=alloc_space' 'main.main 4096' 'main.main;main.hash 64'
	try pprof2folded -g name -w inuse_space "$PPROF/heap.pb.gz"
	expect 'main.main;main.hash 64'
	try pprof2folded -w cpu "$PPROF/heap.pb.gz"
	expect_error 'no type "cpu", only .*inuse_space'
	try pprof2folded "$PPROF/heap.pb.gz" "$PPROF/inlined.pb.gz"
	expect_error 'cannot be summed'
}

@test "a location with no lines is an offset in its mapping" {
	try pprof2folded -g name "$PPROF/address.pb.gz"
	expect 'main.main;libz.so+0x1104 10'
	crafted '(4, [(1, 1), (3, 77)]), (4, [(1, 2), (4, [])]), (2, [(1, (1, 2)), (2, 5)]), (2, [(2, 1)])'
	expect '(no stack) 1' '(unknown);(unknown) 5'
	crafted '(3, [(1, 1), (2, 4096), (5, 4)]), (5, [(1, 1)]), (4, [(1, 1), (2, 1)]), (4, [(1, 2), (2, 1), (3, 4100), (4, [(1, 1)])]), (2, [(1, (1, 2)), (2, 5)])'
	expect 'a.go+0x4;(unknown) (a.go) 5'
}

@test "strings may come first, numbers packed or not, and a column only starts a function" {
	crafted '(4, [(1, 1), (4, [(1, 2**40), (2, 7), (3, 3)])]), (2, [(1, 9), (1, 1), (2, 5)]), (2, [(2, (2,)), (1, (9, 1))]), (99, "x")'
	expect 'f: g (a.go:7:3);f: g (a.go:8) 7'
	try foldagg -g file in
	expect 'a.go 7'
}

@test "a default type that is 0 throughout points to the others" {
	crafted '(1, [(1, 4), (2, 2)]), (2, [(1, 9), (2, (5, 0))])'
	status_is 0
	stdout_is
	grep -F 'in: every sample has 0 of the type "a.go"; -w chooses among n, a.go' "$ERR"
	[ "$(wc -l <"$ERR")" -eq 1 ]
	try pprof2folded -g name -w n in
	expect 'f: g 5'
}

@test "a profile may have no samples" {
	crafted ''
	expect_warning 'no samples'
}

@test "each fault is one error, with its place" {
	crafted '(2, [(1, 8), (2, 1)])'
	expect_error 'in: byte [0-9]+: no location has the id 8$'
	crafted '(4, [(1, 1), (4, [(1, 3)])])'
	expect_error 'in: byte [0-9]+: no function has the id 3$'
	crafted '(4, [(1, 1), (2, 6)])'
	expect_error 'in: byte [0-9]+: no mapping has the id 6$'
	crafted '(4, [(1, 9)])'
	expect_error 'in: byte [0-9]+: two locations have the id 9, as when two profiles are concatenated'
	crafted '(9, 1), (9, 2)'
	expect_error 'in: byte [0-9]+: .*second time.*concatenated'
	crafted '(14, 50)'
	expect_error 'there is no string 50'
	crafted '(2, [(1, 9), (2, -1)])'
	expect_error 'in: byte [0-9]+: .*negative.*folddiff$'
	crafted '(1, [(1, 4), (2, 2)]), (2, [(1, 9), (2, (5, -1))])'
	expect_error 'negative.*choose with -w among n$'
	crafted '(2, [(2, 2**62)]), (2, [(2, 2**62)]), (2, [(2, 2**62)]), (2, [(2, 2**62)])'
	expect_error 'past the limit'
	try pprof2folded "$PPROF/short-sample.pb.gz"
	expect_error 'short-sample.pb.gz: byte [0-9]+: a sample has 1 values'
	try pprof2folded --from 1 "$PPROF/heap.pb.gz"
	expect_error 'no times'
}

@test "a length is not trusted" {
	printf '\n\004\010\001\020\002\022\377\377\377\377\377\377\377\177abc' >in
	try within 16384 pprof2folded in
	expect_error 'in: byte 15: a length of [0-9]+ is over the limit of 64 MiB'
	printf '\n\004\010\001\020\002\022\377\377\377\037abc' >in
	try within 16384 pprof2folded in
	expect_error 'in: byte 11: a length of [0-9]+ goes past the end'
}

@test "a small file that asks for too much is refused at a limit" {
	crafted '(4, [(1, 1)] + [(4, [(1, 2**40)])] * 5000), (2, [(1, (1,) * 5000), (2, 1)])'
	try within 16384 pprof2folded in
	expect_error 'in: byte [0-9]+: a stack is deeper than the limit'
	crafted '(2, [(1, (9,) * 100001), (2, 1)])'
	expect_error 'in: byte [0-9]+: a stack is deeper than the limit'
	crafted '(4, [(1, 1)] + [(4, [])] * 50000), *[f for i in range(10, 500) for f in [(4, [(1, i)]), (2, [(1, (1, i)), (2, 1)])]]'
	expect_error 'limit of 20000000 inlined calls'
	crafted '(2, [(2, (0,) * 257)])'
	expect_error 'limit of 256 sample types'
	python3 -c 'import sys; sys.stdout.buffer.write(b"\n\0" + b"2\0" * 6000000)' >in
	try within 100000 pprof2folded in
	expect_error 'in: byte [0-9]+: .*limit of 5000000 strings'
}

@test "the old text formats are named, in any tool" {
	feed 'goroutine profile: total 4\n1 @ 0x43 0x44\n' foldagg
	expect_error 'stdin:1: .*old text formats.*go tool pprof -proto'
}
