#!/usr/bin/env bats
load lib/helpers

# Prints a chunk, given the arguments of chunk() in lib/jfr.py.
chunk() {
	PYTHONPATH=$LIB python3 -c "import sys; from jfr import *; CPU = 'jdk.ExecutionSample'
sys.stdout.buffer.write(chunk($1))"
}

# overwrite FILE OFFSET BYTES
overwrite() {
	printf '%b' "$3" | dd of="$1" bs=1 seek="$2" conv=notrunc 2>/dev/null
}

@test "samples count by stack, and each thread keeps its name" {
	chunk '[(CPU, 0, "main", ["a/b/Main.main", "a/b/Main.<init>"])] * 2 + [(CPU, 0, "", ["A.f"]), (CPU, 0, "pool-1", [])]' >in
	try jfr2folded --by-thread --ids in
	expect '[main 4];a.b.Main.main;a.b.Main.<init> 2' '[os 0];A.f 1' '[pool-1 6];(no stack) 1'
}

@test "a hidden class loses what changes with each run, and no other class does" {
	# shellcheck disable=SC2016
	chunk '[(CPU, 0, "t", [(name, "run", "()V")]) for name in ["a/W$$Lambda$87+0x00007f10/688726285", "a/W$$Lambda$3/17",
		"a/W$$Lambda.0x00007f10", "a/W$$Lambda/0x7f", "a/LambdaForm$MH+0x0800.12", "a/W$1", "v2/Face10"]]' >in
	try jfr2folded in
	# shellcheck disable=SC2016
	expect 'a.LambdaForm$MH.run 1' 'a.W$$Lambda.run 4' 'a.W$1.run 1' 'v2.Face10.run 1'
}

@test "async-profiler's native and kernel frames have modules" {
	chunk '[(CPU, 0, "t", ["A.f", ("libc.so.6", "read", "()L;"), ("", "vfs_read", "(Lk;)L;"), ("", "stub", "()L;"),
		("libz.so", "/lib/libz.so", "()L;")])]' >in
	try jfr2folded in
	expect 'A.f;read (libc.so.6);vfs_read ([kernel]);stub;(unknown) (libz.so) 1'
}

@test "strings come in every encoding" {
	chunk '[(CPU, 0, "t", [(b"\2\1", name, "()V") for name in [b"\5\1\xe9", encode(4, [0xe9, 0xd835, 0xdc00]),
		b"\3\6\xed\xa0\xb5\xed\xb0\x80", "a;b"]])], strings=["P"]' >in
	try jfr2folded in
	expect 'P.é;P.é𝐀;P.𝐀;P.a:b 1'
}

@test "a stack that the recorder cut is marked" {
	chunk '[(CPU, 0, "t", [None, "A.f"]), (CPU, 0, "t", ["A.f"])]' >in
	try jfr2folded in
	expect_warning '1 of 2 stacks .*stackdepth' '(truncated);A.f 1' 'A.f 1'
}

@test "-e chooses what is counted, and nothing is counted twice" {
	events='[("jdk.ObjectAllocationInNewTLAB", 0, "t", ["A.f"], 16, 4000), ("jdk.ObjectAllocationOutsideTLAB", 0, "t", ["A.f"], 500),
		("jdk.JavaMonitorEnter", 0, "t", ["A.g"], bytes(8), 3), ("profiler.WallClockSample", 0, "t", ["A.h"], 7),
		("jdk.CPUTimeSample", 0, "t", ["A.i"])]'
	chunk "$events" >in
	[ "$(for e in alloc lock wall cpu; do jfr2folded -H -e "$e" in; done | sed 's/# foldtools \([^ ]* [^ ]*\).*/\1/' | xargs)" = \
		'unit=bytes kind=alloc_space A.f 4500 unit=ns kind=lock A.g 1500 unit=samples kind=wall A.h 7 unit=samples kind=cpu A.i 1' ]
	chunk "$events + [('jdk.ObjectAllocationSample', 0, 't', ['A.f'], 4400)] * 2 + [(CPU, 0, 't', ['A.j'])]" >in
	[ "$(jfr2folded -e alloc in; jfr2folded in)" = $'A.f 4400\nA.i 1' ]
}

@test "execution samples are told apart by their states" {
	types='{**TYPES, CPU: TYPES[CPU] + " state:Named"}'
	wall='(CPU, 0, "t", ["A.f"], "STATE_RUNNABLE"), (CPU, 0, "t", ["A.g"], "STATE_SLEEPING")'
	chunk "[$wall], $types" >in
	try jfr2folded in
	expect 'A.f 1'
	try jfr2folded --idle in
	expect 'A.f 1' 'A.g 1'
	chunk "[$wall, (CPU, 0, 't', ['A.h'], 'STATE_DEFAULT')], $types" >in
	try jfr2folded --idle in
	expect 'A.h 1'
	try jfr2folded -e wall in
	expect 'A.f 1' 'A.g 1'
	chunk "[(CPU, 0, 't', ['A.f'], 'STATE_RUNNABLE')], $types" >in
	try jfr2folded -e wall in
	expect_warning 'no wall events; -e can choose cpu$'
}

@test "the settings give the header its kind and its interval, in later chunks too" {
	header() {
		{ chunk "[$1]" && chunk "[$2], start=10**9"; } | jfr2folded -H "${@:3}" |
			grep -oE '(kind|samples|interval_us)=[^ ]*' | xargs
	}
	sample='(CPU, 0, "t", ["A.f"])'
	[ "$(header 'setting(CPU, "period", "20 ms")' "$sample")" = 'kind=cpu samples=1 interval_us=20000' ]
	[ "$(header 'setting(CPU, "event", "itimer")' "$sample")" = 'kind=cpu samples=1 interval_us=10000' ]
	[ "$(header 'setting(CPU, "event", "page-faults"), setting(CPU, "interval", "9000")' "$sample, (CPU, 9000, 't', [])")" = 'kind=page-faults samples=2' ]
	[ "$(header 'setting(CPU, "wall", "5000000")' '("profiler.WallClockSample", 0, "t", ["A.f"], 7)' -e wall)" = \
		'kind=wall samples=7 interval_us=5000' ]
}

@test "a thread's first sample of allocation is left out, unless the thread is new" {
	sample() { echo "('jdk.ObjectAllocationSample', $1, '$2', ['A.$2'], $3),"; }
	chunk "[$(sample 9 t 1) $(sample 5 t 7000) $(sample 6 new 20) ('jdk.ThreadStart', 0, 'new', [], 1)]" >one
	chunk "[$(sample 0 t 300) $(sample 0 late 9000)], start=10**9" >two
	try jfr2folded -e alloc <(cat one two)
	expect 'A.new 20' 'A.t 301'
	try jfr2folded -e alloc <(cat one one)
	expect 'A.new 40' 'A.t 2'
}

@test "a thread that parks for a lock waits for it, and one that parks for a condition does not" {
	# shellcheck disable=SC2016
	chunk '[("jdk.ThreadPark", 0, "t", ["A.f"], "java/util/concurrent/" + name, ticks) for name, ticks in [
		("locks/ReentrantLock$NonfairSync", 2), ("Semaphore$FairSync", 20), ("locks/AbstractQueuedSynchronizer$ConditionObject", 200)]]' >in
	try jfr2folded -e lock in
	expect 'A.f 11000'
}

@test "samples in native methods are mentioned when they outnumber the others" {
	chunk '[(CPU, 0, "t", ["A.f"])] + [("jdk.NativeMethodSample", 0, "t", ["A.g"])] * 2' >in
	try jfr2folded in
	expect_warning 'it has 2 in native methods.* -e native' 'A.f 1'
	try jfr2folded -e native in
	expect 'A.g 2'
}

@test "a recording of other events says what it holds" {
	chunk '[("profiler.Malloc", 0, "t", ["A.f"], 64)], {**TYPES, "profiler.Malloc": EVENT + " size:long"}' >in
	try jfr2folded in
	expect_warning '-e can choose malloc$'
	try jfr2folded -e malloc in
	expect 'A.f 64'
	chunk '[("jdk.FileRead", 0, "t", ["A.f"])], {**TYPES, "jdk.FileRead": EVENT}' >in
	try jfr2folded in
	expect_warning 'not read: jdk.FileRead$'
}

# shellcheck disable=SC2016
@test "--lines names the file of the outermost class" {
	chunk '[(CPU, 0, "t", [("a/b/W$In$1", "f", "()V", 7), ("a/$Proxy", "g", "()V", 2**32 - 1), ("W", "h", "()V", line)]) for line in [3, 4, 4]]' >in
	try jfr2folded --lines in
	expect 'a.b.W$In$1.f (a/b/W.java:7);a.$Proxy.g (a/$Proxy.java);W.h (W.java:'{'3) 1','4) 2'}
}

@test "--class ends a stack with the class, as Java spells it" {
	chunk '[("jdk.ObjectAllocationOutsideTLAB", 0, "t", ["A.f"], 8, name) for name in ["[B", "[[Ljava/lang/String;", "I", "a/L"]],
		{**TYPES, "jdk.ObjectAllocationOutsideTLAB": EVENT + " allocationSize:long objectClass:Named"}' >in
	try jfr2folded -e alloc --class in
	expect 'A.f;new '{I,a.L,'byte[]','java.lang.String[][]'}' 8'
	try jfr2folded --class in
	status_is 2
	grep -q 'needs -e alloc' "$ERR"
}

@test "events that did not happen are a warning, and those that cannot are an error" {
	chunk '[(CPU, 0, "t", ["A.f"])], {name: fields for name, fields in TYPES.items() if "Wall" not in name}' >in
	try jfr2folded -e lock in
	expect_warning 'no stacks: the recording has no lock events; -e can choose cpu$'
	try jfr2folded -e wall in
	expect_error 'in: the recording has no wall events'
}

@test "each chunk has its own ids, types and clock" {
	chunk '[(CPU, 0, "t", ["A.f"]), (CPU, 2000000, "t", ["A.f"])]' >in
	chunk '[(CPU, 1000000, "t", ["B.g"])], dict(reversed(TYPES.items())), start=2 * 10**9' >>in
	try jfr2folded --slice 500ms in
	expect '[0000.000s];A.f 1' '[0001.000s];A.f 1' '[0002.500s];B.g 1'
	try foldsort in
	expect 'A.f 2' 'B.g 1'
}

@test "the whole chunks of a recording that is cut off are read" {
	chunk '[(CPU, 0, "t", ["A.f"])]' >one
	cp one killed
	overwrite killed 24 '\0\0\0\0\0\0\0\0'
	cp one huge
	overwrite huge 8 '\x7f'
	head -c 30 one >short
	for rest in killed huge short; do
		try within 32768 jfr2folded <(cat one "$rest")
		expect_warning "byte $(wc -c <one | xargs): the recording is cut off" 'A.f 1'
		try jfr2folded --strict <(cat one "$rest")
		expect_error 'the recording is cut off'
		try jfr2folded "$rest"
		expect_error 'cut off in its first chunk'
	done
}

@test "damage is one error that names the byte" {
	chunk '[(CPU, 0, "t", ["A.f"])]' >one
	for case in '68 \0 byte 68: .* size does not fit' '5 \7 byte 0: .* version is 7' '24 \1 byte 0: .* no metadata' \
		'0 X not a recording'; do
		read -r offset bytes message <<<"$case"
		cp one in
		overwrite in "$offset" "$bytes"
		try jfr2folded in
		expect_error "in: $message"
	done
	chunk '[(CPU, 0, "t", ["A.f"])], {**TYPES, "jdk.types.Symbol": "string:jdk.types.Symbol"}' >in
	try jfr2folded in
	expect_error "byte [0-9]+: the recording is damaged: a value's type is empty, or holds itself"
}

# shellcheck disable=SC2016
@test "generated classes pair, although their numbers changed" {
	put a 'GeneratedMethodAccessor12.invoke;f 5' 'GeneratedMethodAccessor13.invoke;g 3' 'jdk.proxy2.$Proxy7.h;A$$EnhancerByCGLIB$$1f.h 1'
	put b 'GeneratedMethodAccessor13.invoke;f 5' 'GeneratedMethodAccessor14.invoke;g 3' 'jdk.proxy1.$Proxy9.h;A$$EnhancerByCGLIB$$e2.h 1'
	try folddiff -p a b
	expect 'GeneratedMethodAccessor.invoke;'{'f 5 5','g 3 3'} 'jdk.proxy.$Proxy.h;A$$EnhancerByCGLIB$$.h 1 1'
}
