#!/usr/bin/env bats
# Any profile in any tool, and directories as operands.
load lib/helpers

PHASES=$DATA/v8/phases.cpuprofile

# Makes bin/foldsort, whose converter is a script of these lines.
with_converter() {
	mkdir -p bin
	cp "$BUILD/bin/foldsort" bin
	put bin/cpuprof2folded '#!/bin/sh' "$@"
	chmod +x bin/cpuprof2folded
}

await() {
	for _ in $(seq 500); do
		"$@" && return
		sleep 0.01
	done
	fail "waited in vain for: $*"
}

is_gone() {
	[[ "$(ps -o stat= -p "$(cat pid)")" != *[!Z\ ]* ]] || [[ "$(ps -o stat= -p "$(cat pid)")" == Z* ]]
}

@test "every format is told by its content, by name, by a pipe, gzipped and as UTF-16" {
	for pair in cpuprof:v8/first-delta.cpuprofile cpuprof:v8/hermes.json cpuprof:v8/unterminated.json \
		cpuprof:v8/heap-orphan.heapprofile gecko:gecko/raw-child.json gecko:gecko/samply.json perf:perf/chains.txt \
		perf:perf/no-chains.txt pprof:pprof/heap.pb.gz speedscope:speedscope/sampled.json stackprof:stackprof/wall.json \
		dtrace:printed/keys.dtrace bpftrace:printed/maps.bpftrace bpftrace:printed/maps.json bpftrace:printed/offcpu.bcc \
		sample:printed/app.sample trace:spans/clang.json trace:spans/tsc.json; do
		cp "$DATA/${pair#*:}" in
		"${pair%:*}2folded" -q in >want
		[ -s want ]
		foldsort -q in | cmp - want
		gzip <in | foldsort -q | cmp - want
		foldsort -q -m <(cat in) | cmp - want
		[ "${pair%:*}" = pprof ] || iconv -f UTF-8 -t UTF-16 in | foldsort -q | cmp - want
		[ "${pair%:*}" = perf ] && other=pprof2folded || other=perf2folded
		try "$other" in
		expect_error "^$other: in: this is .*: convert it with ${pair%:*}2folded$"
	done
}

@test "every converter is in the table of formats" {
	for folder in "$ROOT"/cmd/*2folded; do
		grep -aq "${folder##*/}" "$BUILD/bin/foldagg"
	done
}

@test "the keys that tell may come late, or in a wrapper, and names do not mislead" {
	jq -c --arg pad "$(repeat 50000 x)" '{metadata: {threads: $pad, libs: "\"nodes\":"}, result: {profile: .}}' "$PHASES" >in
	try foldagg -g name in
	expect 'boot 500000' 'serve 1250000'
	feed '{"name": "app", "scripts": {"nodes": 1}}' foldagg
	expect_error 'stdin:1: this is JSON, not folded text'
}

@test "folded text is never taken for a profile, and starts no process" {
	with_converter 'touch ran'
	# shellcheck disable=SC2016
	for text in 'job 7 at 1.5: x;b 10' '\nmain 1\n2 2' 'dd 29776\n\tadd 4' '                ab cd 3' '[]byte.grow 3' \
		'PERFILE2;f 1' 'heap profile: a;b 2' '{"a"};b 1\nc 2' \
		'Attaching 1 probe...\n@[\nmain;f 2' '  db`f\ndb`main;db`f 3' '  db`f 3' '@[a]: 1' 'Call graph: 3' 'FLR 3' \
		'events: 3\nfn=main;f 2' \
		'Run at 12.5: warm\nmain 1\nmain;f 2' "job at 1.5: x$(repeat 50000 ';f') 3"; do
		feed "$text\n" env PATH=/nowhere bin/foldsort -q
		succeeded
		[ -s "$OUT" ]
	done
	[ ! -e ran ]
}

@test "formats that no converter reads are named, with the way forward" {
	python3 -m cProfile -o cprofile.out -m this >/dev/null
	python3 -m cProfile -m this >cprofile.txt
	put callgrind 'version: 1' 'creator: xdebug 3.2' 'events: Time' '' 'fl=(1) app.php' 'fn=(1) main' '12 30'
	python3 -c 'import struct, sys; sys.stdout.buffer.write(struct.pack("<5Q", 0, 3, 0, 10000, 0))' >gperftools
	put async '--- Execution profile ---' 'Total samples       : 7'
	put xctrace '<?xml version="1.0"?>' '<trace-query-result>'
	for case in cprofile.out:cProfile.*py-spy.*full-filenames cprofile.txt:cProfile callgrind:callgrind 'gperftools:gperftools.*pprof -proto' \
		'async:async-profiler.*-o collapsed' xctrace:xctrace; do
		for tool in foldagg perf2folded; do
			try "$tool" "${case%%:*}"
			expect_error "^$tool: ${case%%:*}: this is .*${case#*:}"
		done
	done
}

@test "text is no profile if most lines have no count, unless a stack has two frames" {
	feed 'Notes\non the run of\nMay 12\n' foldagg
	expect_error 'stdin:1: not folded text: most lines have no count'
	feed 'Notes\non the run of\nmain;f 12\n' foldagg -q
	expect 'f 12'
	feed 'Notes\nmain 12\n' foldagg -q
	expect 'main 12'
}

@test "the converter beside the tool comes first, then the one on PATH" {
	with_converter 'echo "mine 1"'
	try bin/foldsort "$PHASES"
	expect 'mine 1'
	rm bin/cpuprof2folded
	try bin/foldsort "$PHASES"
	shows 'boot (/srv/app.js:1:1) 500000'
	try env PATH=/nowhere bin/foldsort "$PHASES"
	expect_error 'phases.cpuprofile: it is read by cpuprof2folded, which cannot be run'
}

@test "a converter that fails or is killed half-way gives one error and no output" {
	for mode in -q -m; do
		with_converter 'seq 100000 | sed "s/.*/f& 1/" | sort' 'printf "half -"' 'kill -9 $$'
		try bin/foldsort "$mode" "$PHASES"
		expect_error 'phases.cpuprofile: cpuprof2folded was killed'
		with_converter 'echo "a 1"' 'exit 3'
		try bin/foldsort "$mode" < <(cat "$PHASES" && repeat 300000 ' ')
		expect_error 'stdin: cpuprof2folded failed with the status 3'
	done
}

@test "a converter's messages come once, name the user's file, and obey -q" {
	head -c 200 "$PHASES" >half
	try foldmd half
	expect_error '^cpuprof2folded: half: byte'
	mkfifo fifo
	cat half >fifo &
	try foldmd fifo
	expect_error '^cpuprof2folded: fifo: byte'
	jq '.samples = [] | .timeDeltas = []' "$PHASES" >empty
	try foldsort empty
	expect_warning 'empty: no stacks: the profile has no samples'
	try foldsort -q empty
	expect
}

@test "no converter outlives its tool" {
	with_converter 'echo $$ >pid.new' 'mv pid.new pid' 'exec sleep 60'
	for signal in TERM HUP $([ "$(uname)" != Linux ] || echo KILL); do
		rm -f pid
		# Under nohup the tool would inherit an ignored SIGHUP, and rightly keep it so.
		python3 -c 'import os, signal as s, sys; s.signal(s.SIGHUP, s.SIG_DFL); os.execv(sys.argv[1], sys.argv[1:])' \
			bin/foldsort "$PHASES" 3>&- &
		await test -s pid
		kill -s "$signal" $!
		await is_gone
	done
	with_converter 'echo $$ >pid' 'echo "a -1"' 'seq 100000' 'exec sleep 60'
	try bin/foldsort "$PHASES"
	expect_error 'is negative'
	is_gone
}

@test "a file's name is never an option or a command" {
	# shellcheck disable=SC2016
	name='-l $(touch ran); x'
	cp "$PHASES" "./$name"
	try foldagg -g name -- "$name"
	expect 'boot 500000' 'serve 1250000'
	[ ! -e ran ]
}

@test "a profile is no diff, and cannot be checked for order" {
	try foldagg -d "$PHASES"
	expect_error 'this is one profile'
	try foldsort -c "$PHASES"
	expect_error 'not folded text; convert it with cpuprof2folded'
}

@test "a directory is its regular files, without hidden ones and symbols" {
	mkdir -p d/sub
	cp "$DATA"/gecko/samply.json "$DATA"/gecko/samply.syms.json d
	put d/.hidden junk
	gecko2folded d/samply.json >want
	[ -s want ]
	gecko2folded d | cmp - want
	foldsort d/ | cmp - want
	try foldsort d/sub
	expect_error 'd/sub: the directory has no files'
}

@test "to folddiff a directory is the mean of its files" {
	mkdir d
	put d/1 'a 1' 'b 4'
	put d/2 'a 2'
	feed 'a 7\n' folddiff d -
	expect 'a 1.5 7' 'b 2 0'
	feed 'a 7\n' folddiff -n d -
	expect 'a 3 7' 'b 4 0'
}

@test "other compressors are named, with the command that unpacks them" {
	for magic in '\xfd7zXZ\0:xz -dc' 'BZh91AY&SY:bzip2 -dc' '\x28\xb5\x2f\xfd:zstd -dc' 'PK\003\004:unzip -p'; do
		for tool in foldsort cpuprof2folded pprof2folded; do
			feed "${magic%:*}rest" "$tool"
			expect_error "stdin: this is compressed with .*${magic#*:}$"
		done
	done
}

@test "after a gzip stream, space is nothing and other bytes are named" {
	try foldsort < <(echo 'a 1' | gzip && echo)
	expect 'a 1'
	try foldsort < <(echo 'a 1' | gzip && echo 'b 2')
	expect_error 'stdin: byte 24: .*after the end of the gzip stream'
}
