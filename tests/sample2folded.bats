#!/usr/bin/env bats
load lib/helpers

REPORT=$DATA/printed/app.sample
SCAN='main (My App);(anonymous namespace)::scan(int) (My App)'

@test "a frame's own count is what its callees leave, and call sites merge" {
	try sample2folded "$REPORT"
	expect 'main (My App) 1' "$SCAN 6" "$SCAN;(unknown) (My App) 2" "$SCAN;pread (libsystem_kernel.dylib) 4" \
		'main (My App);(unknown) 1' 'poll (My App) 20'
	try sample2folded --addresses keep "$REPORT"
	shows "$SCAN;My App+0x1a2b 2"
	shows 'main (My App);0x344e2239cf47 1'
}

@test "threads go by name, else queue, and only the kernel's waits are idle" {
	try sample2folded -l <"$REPORT"
	succeeded
	[ "$(tail -n +2 "$OUT" | cut -f 2- | tr '\t\n' ',|')" = \
		'com.apple.main-thread,20,200000,10000,20,6,samples|pool: 1,20,200000,10000,20,0,samples|thread,20,200000,10000,20,20,samples|' ]
	try sample2folded --idle --by-thread --ids -t '^thread' "$REPORT"
	expect '[thread 73];__workq_kernreturn (libsystem_kernel.dylib) 20'
}

@test "reports that were joined are summed, and what follows a graph may be trimmed" {
	{ cat "$REPORT" && sed '/^Total/,$d' "$REPORT"; } >both
	try sample2folded -t pool both
	expect 'poll (My App) 40'
}

@test "a damaged graph is one error" {
	for case in 's/! 4 pread/! 8 pread/=:10: this row has 2 samples, but its caller has only 1 left' \
		's/! 4 pread/!   4 pread/=:9: this row is not indented one step' 's/! 4 pread/!4 pread/=:9: this row is not indented' \
		's/! 4 pread/! pread/=:9: .* is no row' '/Thread_71/d=:6: "main .* is in no thread' \
		'15q=:15: the call graph is cut off' '/Call graph/d=: not a report of sample'; do
		sed "${case%=*}" "$REPORT" >in
		try sample2folded in
		expect_error "in${case#*=}"
	done
}

@test "the main thread has one name, and --lines keeps a frame's line" {
	put in 'Call graph:' '    9 Thread_70: Main Thread   DispatchQueue_<multiple>' '      9 main  (in db) + 4  [0x100000f00]  db.c:12' ''
	try sample2folded --by-thread in
	expect '[com.apple.main-thread];main (db) 9'
	try sample2folded --lines in
	expect 'main (db.c:12) 9'
}

@test "a report of spindump is named" {
	put in 'Date/Time:        2026-01-01 10:00:00.000 +0000' 'Report Version:   44' 'Steps:            10 (100ms sampling interval)'
	try foldagg in
	expect_error 'this is a report of .*spindump'
}
