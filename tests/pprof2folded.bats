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
	expect_error 'in: byte [0-9]+: two locations have the id 9$'
	crafted '(14, 50)'
	expect_error 'there is no string 50'
	crafted '(2, [(1, 9), (2, -1)])'
	expect_error 'in: byte [0-9]+: .*negative.*folddiff'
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
	expect_error 'in: byte 15: a length of [0-9]+ goes past the end'
}

@test "the old text formats are named, in any tool" {
	feed 'goroutine profile: total 4\n1 @ 0x43 0x44\n' foldagg
	expect_error 'stdin:1: .*old text formats.*go tool pprof -proto'
}
