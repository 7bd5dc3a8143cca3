#!/usr/bin/env bats
# Shapes on which naive code is quadratic, and the refusals past each limit.
load lib/helpers

deep_stack() {
	seq "$1" | sed 's/^/f/' | paste -sd ';' - | sed 's/$/ 1/'
}

@test "a stack of 100,000 frames goes through every tool" {
	deep_stack 100000 >in
	foldsort in | foldfilter --leaf-first --min 1 | foldmap -g name | foldfilter --leaf-first | cmp - in
	folded2gecko in | gecko2folded | cmp - in
	[ "$(folddiff -p in in | foldagg -d -t | wc -l)" -eq 100000 ]
	[ "$(foldmd in | wc -c)" -le 16384 ]
	foldmd --full in | grep -q '\[99999\] f100000$'
	folded2speedscope in | grep -q '99998,99999]],"weights":\[1]'
	foldgate --exact in in
}

@test "one frame more is refused" {
	deep_stack 100001 >in
	try within 65536 foldsort in
	expect_error 'in:1: .*100,000 frames'
	deep_stack 100000 >in
	try foldfilter --prefix p in
	expect_error '100,000 frames'
}

@test "a heap profile 100,000 deep converts, and a deeper one is refused" {
	nested() {
		printf '{"head":' && repeat "$1" '{"callFrame":{"functionName":"f"},"children":['
		printf '{"callFrame":{"functionName":"g"},"selfSize":8}' && repeat "$1" ']}' && printf '}'
	}
	[ "$(nested 99999 | cpuprof2folded | foldagg -t | xargs)" = 'f 8 g 8' ]
	nested 100000 >in
	try cpuprof2folded in
	expect_error '100,000 frames'
}

@test "a line of 60 MiB is read, even from a pipe, and one past 64 MiB is refused" {
	{ repeat $((60 << 20)) x && echo ' 1'; } >in
	# shellcheck disable=SC2002
	cat in | foldsort -S 1M -T . | foldmap -g name | cmp - in
	try within 200000 foldsort < <(repeat $((1 << 40)) x 2>/dev/null)
	expect_error 'stdin:1: .*64 MiB'
}

@test "a million distinct leaves" {
	needs_plain_build 'it is only slower under the sanitizers'
	seq 1000000 | sed 's|.*|main;f& (/a/&.js:1:1) 1|' >in
	foldsort -o want in
	within 98304 foldmap -S 16M -T . -g function in | cmp - want
	within 98304 foldfilter -S 16M -T . --no-recursion in | cmp - want
	[ "$(within 32768 foldagg -g package in)" = '(app) 1000000' ]
	[ "$(foldagg -t in | wc -l)" -eq 1000001 ]
	head -n 250000 in >part
	foldmd part >report
	grep -q '250001 functions' report
	TMPDIR=missing foldmd part | cmp - report
}

@test "a 100 MB string that is not needed takes no memory, and one past 256 MiB is refused" {
	padded() {
		printf '{"pad":"' && repeat "$1" 'abcdefgh\"' && printf '",' && tail -c +2 "$DATA/v8/first-delta.cpuprofile"
	}
	try within 32768 cpuprof2folded -g name < <(padded 10000000)
	expect 'a 1000' 'b 3000'
	try within 32768 cpuprof2folded < <(padded 30000000 2>/dev/null)
	expect_error '256 MiB'
}

@test "JSON nested past 250,000, or an endless number, is refused" {
	{ printf '{"x":' && repeat 300000 '['; } >in
	try within 32768 gecko2folded in
	expect_error 'byte 2500[0-9]+: .*250,000'
	{ printf '{"x":' && repeat 3000000 1; } >in
	try within 32768 gecko2folded in
	expect_error 'number is too long'
}
