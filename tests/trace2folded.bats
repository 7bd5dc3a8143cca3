#!/usr/bin/env bats
load lib/helpers

# spans OPTIONS EVENT...: converts events that are "PHASE NAME TS [DUR [MORE JSON]]".
spans() {
	local event phase name ts dur more options=$1
	shift
	for event; do
		read -r phase name ts dur more <<<"$event"
		echo "{\"pid\":1,\"tid\":1,\"ph\":\"$phase\",\"name\":\"$name\",\"ts\":$ts,\"dur\":${dur:-null}${more:+,$more}},"
	done | sed '1s/^/[/; $s/,$/]/' >in
	# shellcheck disable=SC2086
	try trace2folded $options in
}

@test "clang: a header keeps its length where spans cross it, and totals are left out" {
	try trace2folded "$DATA/spans/clang.json"
	expect 'Frontend 50' 'Frontend;ParseClass: Before 10' 'Frontend;Source: outer.h 25' \
		'Frontend;Source: outer.h;ParseClass: Last 5' 'Frontend;Source: outer.h;Source: inner.h 10'
	try trace2folded --no-detail --by-thread "$DATA/spans/clang.json"
	shows '[clang++];Frontend;Source;Source 10'
}

@test "tsc: starts and ends are rounded, and a window cuts spans" {
	try trace2folded -H --by-thread "$DATA/spans/tsc.json"
	expect '# foldtools unit=us kind=wall duration_us=2000 idle=0 threads=1' \
		'[tsc];checkSourceFile: /a.ts 1700' '[tsc];checkSourceFile: /a.ts;relate 300'
	try trace2folded --no-detail --from 300us "$DATA/spans/tsc.json"
	expect 'checkSourceFile 1499' 'checkSourceFile;relate 201'
}

@test "events may come in any order, and an end needs no name" {
	spans '' 'E x 10' 'E y 7' 'X leaf 3 1' 'B inner 2' 'B outer 0'
	expect 'outer 5' 'outer;inner 4' 'outer;inner;leaf 1'
}

@test "of equal spans, the parent is the one that ends later in the file, or is longer before rounding" {
	spans '' 'X child 0 5' 'X parent 0 5' 'B a 5' 'B b 5' 'E b 8' 'E a 8' 'X long 9.9 2.2' 'X short 10.1 1.8'
	expect 'a;b 3' 'long;short 2' 'parent;child 5'
}

@test "a span of no length adopts nothing" {
	spans '' 'X f 0 5' 'X empty 0 0'
	expect 'f 5'
	spans '' 'X empty 0 0.2'
	expect_warning 'no stacks: the trace has no span that lasts a microsecond'
}

@test "spans that do not nest are repaired, with one warning" {
	spans '' 'X a 0 10' 'X b 6 9' 'X c 7 9'
	expect_warning 'cross another, and were cut: 2, by 11 us in all' 'a 6' 'a;b 1' 'a;b;c 3'
	spans '' 'B a 0' 'B b 0' 'X c 4 5'
	expect_warning 'left open, which end with their parent or thread: 2' 'a;b 4' 'a;b;c 5'
	spans '' 'E a 0' 'X c 4 5'
	expect_warning 'end a span when none is open: 1' 'c 5'
	spans '' 'X a 0 -1' 'X c 4 5'
	expect_warning 'negative length: 1' 'c 5'
}

@test "of two spans that cross, the longer keeps its time" {
	spans '' 'X a 0 100' 'X b 10 5000'
	expect_warning 'were cut: 1, by 90 us' 'a 10' 'b 5000'
}

@test "an end closes the span of its name" {
	spans '' 'B main 0' 'B read 2' 'B write 5' 'E read 5' 'E write 9' 'E main 10'
	expect 'main 3' 'main;read 3' 'main;write 4'
	spans '' 'B main 0' 'B throws 2' 'E main 10' 'X later 20 90'
	expect_warning 'left open.*: 1' 'later 90' 'main 2' 'main;throws 8'
}

@test "Bazel's merged events only fill the time between spans" {
	merged='"name":"merged 4 events"'
	spans '' "X m 0 100 $merged" 'X inside 10 20' 'X action 90 500' "X m 200 50 $merged" "X m 580 30 $merged"
	expect 'action 450' 'action;merged 4 events 50' 'inside 20' 'merged 4 events 90'
}

@test "tsc's findSourceFile has its file, and a function may be called stackFrames" {
	spans '' 'X findSourceFile 0 9 "args":{"fileName":"/a.ts"}' 'X Opt 9 1 "args":{"detail":"stackFrames"}'
	try foldsort in
	expect 'Opt: stackFrames 1' 'findSourceFile: /a.ts 9'
}

@test "the spans of a trace that has samples too are read" {
	spans '' 'X plugin 0 9' 'I CpuProfile 9 0 "args":{"data":{"cpuProfile":{"nodes":[]},"more":1}}'
	expect_warning 'cpuprof2folded reads' 'plugin 9'
}

@test "a trace with no closing bracket is a warning, or under --strict an error" {
	put in '[{"ph":"X","name":"f","ts":0,"dur":1},'
	try trace2folded in
	expect_warning 'no closing bracket' 'f 1'
	try trace2folded --strict in
	expect_error 'no closing bracket'
}

@test "an overlap of a microsecond is rounding" {
	spans '' 'X a 0 10' 'X child 5 6' 'X b 20 10' 'X next 29 50'
	expect 'a 5' 'a;child 5' 'b 10' 'next 49'
}

@test "Bazel's critical path, asynchronous spans and instants are left out" {
	spans '' 'X compile 0 5' 'X again 0 5 "tid":2,"cat":"critical path component"' 'b fetch 0' 'e fetch 4' 'i mark 2'
	expect 'compile 5'
}

@test "PyTorch: times from 1970, ids that are names, and streams" {
	at=1700000000000000
	events=("X mm $at.125 4" "X all $at 9 \"pid\":\"Spans\"" "X old $at 9 \"pid\":\"Traces\"" "X gemm $at 7 \"pid\":0,\"tid\":\"stream 7\"")
	spans '--by-thread --ids' "${events[@]}"
	expect '[main 1/1];mm 4' '[stream 7 0/stream 7];gemm 7'
	spans '' "${events[@]}"
	expect_warning "GPU's streams are summed" 'gemm 7' 'mm 4'
}

@test "viztracer: names are frames, and a full buffer is a warning" {
	feed '{"traceEvents":[{"ph":"X","ts":0,"dur":2,"name":"f (/app.py:3)"},{"ph":"X","ts":2,"dur":1,"name":"load (cold)"}],
		"viztracer_metadata":{"overflow":true}}' trace2folded -g file
	expect_warning 'viztracer lost' '(no file) 1' '/app.py 2'
}

@test "a trace goes to the converter that reads it, however late its samples come" {
	{ echo '['; repeat 5000 '{"ph":"X","ts":0,"dur":0,"name":"task"},'; } >start
	{ cat start; echo '{"ph":"X","ts":0,"dur":3,"name":"last"}]'; } >spans.json
	{ cat start; tail -n +2 "$DATA/v8/unterminated.json"; } >samples.json
	try foldsort spans.json
	expect 'last 3'
	foldsort samples.json | grep -F x.js
	try cpuprof2folded spans.json
	expect_error 'holds no CPU profile.*trace2folded'
	for file in samples.json "$DATA/v8/hermes.json"; do
		try trace2folded "$file"
		expect_error 'convert it with cpuprof2folded'
	done
}

@test "a trace that is too long to search goes by its events' categories" {
	for case in 'build:last 3' 'devtools.timeline:x.js'; do
		{
			echo "[{\"ph\":\"i\",\"cat\":\"${case%:*}\"}," && repeat 70000000 ' '
			if [ "${case%:*}" = build ]; then echo '{"ph":"X","ts":0,"dur":3,"name":"last"}]'; else tail -n +2 "$DATA/v8/unterminated.json"; fi
		} >in
		foldsort in | grep -F "${case#*:}"
	done
}

@test "what is no trace is one error" {
	feed '[{"id":1,"intrinsicName":"any"}]' foldagg
	expect_error 'not a trace: the array has no event'
	feed '{"name":"app"}' trace2folded
	expect_error 'the JSON has no "traceEvents"'
	feed '[{"ph":"X","name":"f","dur":1}]' trace2folded
	expect_error 'stdin: byte 29: the event "f" has no "ts"'
	spans '' 'X f 0 9e15'
	expect_error 'the time of "f" is out of range'
	spans '' 'X f 0 1' 'X f 9e15 1'
	expect_error 'over 36 years apart'
}

@test "tsc's folder is read without its types, and the gate refuses a trace that is cut off" {
	mkdir t
	put t/trace.json '[{"ph":"X","name":"f","ts":0,"dur":1}]'
	put t/types.json '[{"id":1,"intrinsicName":"any"}]'
	try foldagg t
	expect 'f 1'
	tr -d ']' <t/trace.json >cut.json
	try foldgate --exact t/trace.json cut.json
	expect_error 'cut.json: the trace has no closing bracket'
}

@test "a span's file pairs between checkouts" {
	spans '' 'X Source 0 20 "args":{"detail":"/ci/base/b.h"}' 'X Source 50 30 "args":{"detail":"/ci/base/c.h"}'
	mv in base
	spans '' 'X Source 0 30 "args":{"detail":"/ci/new/b.h"}' 'X Source 50 20 "args":{"detail":"/ci/new/c.h"}'
	try folddiff -p base in
	expect 'Source: /ci/new/b.h 20 30' 'Source: /ci/new/c.h 30 20'
}
