#!/usr/bin/env bats
load lib/helpers

@test "pprof2folded gives the same stacks back" {
	put in 'f (a.js:3:1);f (a.js:3:9);f (a.js:9:1) 5' 'f (a.js:3:1);g (b.py:7);g (b.py:8);h (c.rb);libz.so+0x10;é 9223372036854775802'
	folded2pprof in | pprof2folded | cmp - in
	cpuprof2folded "$DATA/demo/after.cpuprofile.gz" >want
	folded2pprof "$DATA/demo/after.cpuprofile.gz" | foldsort | cmp - want
}

@test "the type comes from the header, the unit or --type" {
	type_of() {
		folded2pprof "$@" | pprof2folded -H | head -n 1 | cut -d ' ' -f 3,4
	}
	put in 'f 2'
	[ "$(type_of in)" = 'unit=samples kind=samples' ]
	[ "$(type_of -u ms in)" = 'unit=ms kind=time' ]
	[ "$(type_of -u bytes --type leaked in)" = 'unit=bytes kind=leaked' ]
	[ "$(type_of "$DATA/pprof/heap.pb.gz")" = 'unit=bytes kind=alloc_space' ]
}

@test "a diff has the types before and after" {
	put in 'f 1 2' 'g 3 0'
	folded2pprof -d -o out.pb in
	try pprof2folded -w before out.pb
	expect 'f 1' 'g 3'
	try pprof2folded out.pb
	expect 'f 2'
	try folded2pprof -d --type x in
	expect_error '--type does not apply'
}

@test "a fraction is an error, and so is a terminal" {
	feed 'main;f 0.5\n' folded2pprof
	expect_error 'stdin: .*"f" counts 0.5.*foldfilter --scale'
	put in 'f 1'
	python3 "$LIB/terminal.py" 80 sh -c 'folded2pprof in; echo "status $?"' >screen
	grep -q 'not written to a terminal' screen
	grep -q 'status 2' screen
}

@test "go tool pprof opens it, and shows our totals" {
	needs go
	folded2pprof -o app.pb.gz "$DATA/demo/after.cpuprofile.gz"
	try go tool pprof -top -unit us -nodefraction 0 app.pb.gz
	status_is 0
	shows "of $(foldagg -F json app.pb.gz | jq .total)us total"
	grep -Eq "^ *$(foldagg -g name "$DATA/demo/after.cpuprofile.gz" | awk '$1 == "findBook" { print $2 }')us .* findBook$" "$OUT"
}

@test "the period has the type that Go gives it, so that pprof compares the two" {
	needs go
	for row in 'ns kind=cpu:cpu nanoseconds' 'samples kind=samples:cpu nanoseconds' 'count kind=alloc_objects:space bytes' \
		'ns kind=delay:contentions count' 'count kind=goroutine:goroutine count'; do
		put in "# foldtools unit=${row%:*}" 'f 1'
		folded2pprof -o out.pb.gz in
		go tool pprof -raw out.pb.gz | grep -x "PeriodType: ${row#*:}"
	done
}
