#!/usr/bin/env bats
load lib/helpers

PERF=$DATA/perf

# symbols LINE...: converts one record for each frame, given without its address.
symbols() {
	printf 'app 1 1.0: 1 cycles:\n\t10 %s\n\n' "$@" >in
	try perf2folded in
}

@test "awkward commands, symbols and modules, and a last record with no blank line" {
	try perf2folded --by-thread "$PERF/chains.txt"
	expect '[Pool io 12];Box<(Kind)0>::run (/bin/app (deleted));vfs_read ([kernel]) 100' \
		'[node];(anonymous namespace)::f (/bin/node) 5' '[node];(no stack) 25' \
		'[node];(unknown);(unknown) (/lib/libz.so);get size (/srv/my app/a.js:3:9) 50'
}

@test "swapper is idle, and threads have ids" {
	try perf2folded -l --ids "$PERF/chains.txt"
	[ "$(cut -f 2- "$OUT" | tr '\t\n' ',|')" = 'thread,samples,duration_us,interval_us,total,idle,unit|Pool io 12 811/812,1,0,0,100,0,count|swapper 0/0,1,0,0,70,70,count|node 900/900,2,2000,1000,75,0,count|node 900/901,1,0,0,5,0,count|' ]
	try perf2folded --idle -t swapper "$PERF/chains.txt"
	expect 'halt ([kernel]) 70'
}

@test "the idle task is not idle while it handles an interrupt" {
	printf 'swapper 0 [001] 5.0: 7 cycles:\n\t30 %s (/k)\n\t20 %s (/k)\n\t10 do_idle (/k)\n\n' \
		rx __do_softirq tick asm_sysvec_call_function rx gic_handle_irq intel_idle_irq cpuidle_enter rx __do_softirq >in
	try perf2folded -g name in
	expect 'do_idle;__do_softirq;rx 14' 'do_idle;asm_sysvec_call_function;tick 7' 'do_idle;gic_handle_irq;rx 7'
}

@test "an inlined frame takes a module only from a frame at its address" {
	put in 'a 1 1.0: 5 cycles:' $'\tffffffff81000010 copy (inlined)' $'\t50 __GI___libc_read+0x4 (inlined)' \
		$'\t40 inner (inlined)' $'\t40 host (/lib/b.so)' $'\t40 outer (inlined)' $'\t10 main (/a)'
	try perf2folded in
	expect 'main (/a);outer (/lib/b.so);host (/lib/b.so);inner (/lib/b.so);__GI___libc_read;copy ([kernel]) 5'
}

@test "a frame may have another caller than last time, or one whose line is longer" {
	printf 'a 1 1.0: 1 cycles:\n\t30 h\n\t20 %s\n\t10 f\n\n' g g go g >in
	try perf2folded in
	expect 'f;g;h 3' 'f;go;h 1'
	printf 'a 1 1.0: 1 cycles:\n\0\n' >>in
	try perf2folded in
	expect_error 'in:22: a NUL'
}

@test "one event on several kinds of core is summed" {
	for pair in 'cpu_atom/cycles/P cpu_core/cycles/P' 'cpu_atom/cycles:u/ cpu_core/cycles:u/' \
		'armv8_cortex_a53/cycles/ armv8_cortex_a72/cycles/'; do
		printf 'a 1 1.0: 7 %s: \n\t10 f\n\n' "${pair% *}" "${pair#* }" >in
		try perf2folded in
		expect 'f 14'
		try perf2folded -e cycles in
		expect 'f 14'
		try perf2folded -e "${pair#* }" in
		expect 'f 7'
	done
	printf 'a 1 1.0: 7 %s: \n\t10 f\n\n' cpu_atom/event=0x3c/ cpu_core/event=0x3c/ >in
	try perf2folded in
	expect_warning 'and not cpu_core' 'f 7'
}

@test "the header tells a clock from a counter" {
	try perf2folded -H "$PERF/chains.txt"
	shows '# foldtools unit=count kind=cycles samples=5 '
	try perf2folded -H "$PERF/no-chains.txt"
	shows '# foldtools unit=ns kind=cpu samples=3 '
	try perf2folded -H -w samples -g name "$PERF/no-chains.txt"
	shows 'unit=samples kind=cpu'
	shows 'sin 2'
}

@test "records with no call chain, whose command may look like an address" {
	try perf2folded --by-thread -g name "$PERF/no-chains.txt"
	expect '[Pool io worker];read 2000' '[dd];sin 2000' '[engine];sin 2000'
}

@test "source lines, inlined frames and addresses" {
	try perf2folded "$PERF/srcline.txt"
	expect 'main (/srv/app.c:15);(unknown) (/lib/libz.so);sin (/lib/libm.so.6);reduce (/lib/libm.so.6);do_cos (/lib/libm.so.6!./s_sin.c:111) 1000'
	try perf2folded --addresses keep -g name "$PERF/srcline.txt"
	expect 'main;libz.so+0x1104;sin;reduce;do_cos 1000'
}

@test "any field of the head may be missing" {
	for head in 'match 12   811 [002]     5.100000:          3 cycles:u: ' 'match 12   811/812            3 cycles: ' \
		'match 12   811 [002]          3 ' 'match 12   811 K     5.100000:          3 cycles: ' \
		'match 12   811          3 sched:sched_switch: prev_comm=a prev_pid=4 ==> next_prio=120' \
		'match 12   811 K     2026-12-27 10:54:25.019779  5.100000:          3 cycles: ' \
		'match 12   811 2026-12-27 10:54:25.019779          3 ' \
		'match 12    -1/-1        5.100000:          3 cpu/event=0xC4,umask=0x20/pu: '; do
		feed "$head\n\t              10 f (/a)\n\n$head\n\n" perf2folded --by-thread
		expect '[match 12];(no stack) 3' '[match 12];f (/a) 3'
	done
	feed '\n\t  10 f\n\t  20 main\n\n\n\t  20 main\n' foldsort
	expect 'main 1' 'main;f 1'
	feed '       250 \n\t  10 f\n' foldsort
	expect 'f 250'
	feed '           400570 f\n           400570 f\n' foldsort
	expect 'f 2'
	feed '    app 7 1.0: sched:sched_switch: a=1 b=2 ffffffff81000010 __schedule ([kernel.kallsyms])\n' foldsort
	expect '__schedule ([kernel]) 1'
}

@test "with no time, a command may still have a colon, or look like an address" {
	for rest in '  811 cycles: ' '  811 ' ' cycles: ' ' '; do
		feed "dd$rest\n\t10 f (/a)\n\npuma: cluster w$rest\n\t10 f (/a)\n\n" perf2folded --by-thread
		expect '[dd];f (/a) 1' '[puma: cluster w];f (/a) 1'
	done
	printf '%16s  811 [000] sched:sched_switch: prev_comm=a\n' app dd dd >in
	try perf2folded --by-thread in
	expect '[app];(no stack) 1' '[dd];(no stack) 2'
}

@test "fields that look alike are told apart" {
	feed 'solver [0] 1.0:           400570 f\n' perf2folded --by-thread
	expect '[solver [0]];f 1'
	feed 'a 1 1.0: 2 cycles: 40057a f (/a)\n' perf2folded
	expect 'f (/a) 2'
	feed '  fourteen-bytes           400570 f\n  fourteen-bytes           400570 f\n' perf2folded
	expect 'f 2'
	feed 'a 1 1.0: 2 cycles:\n  20 g\n  10 f\n' perf2folded
	expect 'f;g 2'
	feed 'dd  811 cycles:\n\ndd  811 \n\t10 f\n' perf2folded -q
	expect '(no stack) 1'
	feed 'a  811 PERF_RECORD_MMAP2 811/811: r-xp /a\na  811 cycles:\n\t10 f\n' perf2folded
	expect_warning 'skipped a line' 'f 1'
	feed 'a 1 1.0: 2 cycles:\n\t10 f (/a)\n  a.c:3 (discriminator 2)\n' perf2folded
	expect 'f (a.c:3) 2'
	symbols 'JS:f(int, int)-12-turbofan (/tmp/perf-5.map)' 'JS::Call (inlined)'
	expect 'JS::Call 1' 'f(int, int)-12-turbofan 1'
}

@test "an offset in the module, and fields after it, are no part of a frame" {
	symbols 'f+0x1 (/lib/a.so+0x1104)' 'f+0x2 (/lib/a.so+0x1105)' 'g+0x2 ([kernel.kallsyms]+0xff10)'
	expect 'f (/lib/a.so) 2' 'g ([kernel]) 1'
	printf '  app 7 1.0: 2 cycles:      7f555f566992 f(int) const+0x6 %s\n' '(/a (deleted)) insn: c5 fb' '([vdso]) ABI:2    AX:0x0 ' >in
	try perf2folded in
	expect 'f(int) const (/a (deleted)) 2' 'f(int) const ([vdso]) 2'
}

@test "the header of perf script may be long, and hold a command of several lines" {
	{ printf '%s\n' '# ========' '# captured on    : Fri' '# cmdline : perf record python3 -c import a' 'x = 5' &&
		repeat 9000 $'# CPU 0: Core ID 0\n' && cat "$PERF/no-chains.txt"; } >in
	try foldagg -q -g name in
	expect 'read 2000' 'sin 4000'
}

@test "frames that lost their tabs, CRLF and double spacing change nothing" {
	perf2folded "$PERF/chains.txt" >want
	[ -s want ]
	for edit in 's/\t/        /' 's/^\t *//' 's/$/\r/' 's/ *$//' G 's/$/\r\r/' 's/\t/    /;G'; do
		sed "$edit" "$PERF/chains.txt" | perf2folded | cmp - want
	done
	perf2folded "$PERF/srcline.txt" >want
	sed G "$PERF/srcline.txt" | perf2folded | cmp - want
}

@test "the names of compiled scripts" {
	symbols 'JS:~f /a.js:3:9+0x1 (/tmp/perf-5.map)' "JS:*'f file:///a.js:3:9 (/tmp/jitted-5-77.so)" \
		'LazyCompile:^f /a.js:3:9 (/tmp/perf-6.map)' 'Script:~ /my app/a.js:1:1 (/tmp/perf-5.map)' \
		'JS:+get x node:fs:2:1 (/tmp/perf-5.map)' 'Eval:~ :1:1 (/tmp/perf-5.map)' 'RegExp:(a;b+0x3 (/tmp/perf-5.map)' \
		'py::A.run:/srv/a.py+0x6 (/tmp/perf-5.map)' 'Ljava/A;::b->Ljava/C;::d (/tmp/perf-5.map)' 'JS::Call (/lib/libxul.so)'
	expect '(anonymous) 1' '(anonymous) (/my app/a.js:1:1) 1' 'A.run (/srv/a.py) 1' 'JS::Call (/lib/libxul.so) 1' \
		'RegExp: (a:b 1' 'f (/a.js:3:9) 3' 'get x (node:fs:2:1) 1' 'java/A::b->java/C::d 1'
}

@test "events are never summed, in one file or over several" {
	printf 'a 1 1.0: 7 %s: \n\t10 %s (/a)\n\n' cycles:u f cpu_core/instructions/u g cpu-clock/freq=9/ h >in
	try perf2folded -g name in
	expect_warning 'counted the event cycles:u, and not cpu_core/instructions/u, cpu-clock/freq=9/' 'f 7'
	try perf2folded -g name -e instructions in
	expect 'g 7'
	try perf2folded -g name -e cpu-clock/freq=9/ in
	expect 'h 7'
	try perf2folded -e faults in
	expect_error 'in: it has no event "faults", only cycles:u, '
	try perf2folded "$PERF/chains.txt" "$PERF/no-chains.txt"
	expect_error 'no-chains.txt: it has no event "cycles:ppp", only cpu-clock$'
}

@test "lines of no record are skipped with a tally" {
	put in 'Warning:' 'a 1 1.0: PERF_RECORD_COMM: a:1/1' 'a 1 1.1: 7 cycles:' $'\t10 f (/a)' '' \
		' instruction trace error type 1 time 1.2 cpu 0 pid 1 tid 1 ip 0x1 code 6: lost' 'Processed 2 events and lost 1'
	try perf2folded in
	expect_warning 'in:1: skipped a line that belongs to no record; 4 in all' 'f (/a) 7'
}

@test "what is cut, or is no recording, is one error" {
	head -c 200 "$PERF/chains.txt" >half
	try perf2folded half
	expect_error 'half:6: .*cut off'
	for end in '\t 2 std::function<void ()' '\t 2 (anonymous namespace)' '\t 2 f' '\t   '; do
		feed "a 1 1.0: 1 cycles:\n\t 1 g (/a)\n$end" perf2folded
		expect_error 'stdin:3: .*cut off'
	done
	feed 'a 1 1.0: 1 cycles:\n\t 1 g (/a)\n\t 2 f() (/a)' perf2folded
	expect 'f() (/a);g (/a) 1'
	feed 'main;f 1\nhello\n' perf2folded
	expect_error 'stdin:1: not the text of perf script'
	feed 'a 1 99999999999999999999.0: 1 cycles:\n' perf2folded -H
	expect_error 'stdin:1: .*out of range'
	feed "$(repeat 20 '  45.00%  app  [.] add\n')\n   --7--f\n      10 g\n" perf2folded
	expect_error 'stdin:1: not the text of perf script'
	feed '' perf2folded
	expect_error 'empty'
}

@test "perf.data is given to perf script, by name or through a file" {
	mkdir bin
	# shellcheck disable=SC2016
	put bin/perf '#!/bin/sh' '[ "$1 $2" = "script -i" ] && [ -f "$3" ] && tail -n +2 <"$3"'
	chmod +x bin/perf
	{ echo PERFILE2 && cat "$PERF/srcline.txt"; } >./-data
	perf2folded "$PERF/srcline.txt" >want
	[ -s want ]
	PATH=$PWD/bin:$PATH foldsort -- -data | cmp - want
	gzip <./-data | PATH=$PWD/bin:$PATH foldsort | cmp - want
	PATH=$BUILD/bin try perf2folded -- -data
	expect_error '-data: it is read by perf, which cannot be run'
}

@test "perf script is asked for whole stacks, periods and frames, and gets the folder of --threads" {
	mkdir bin run
	# shellcheck disable=SC2016
	put bin/perf '#!/bin/sh' 'printf "a 1 1.0: 1 cycles:\n\t10 %s\n" "$*"'
	chmod +x bin/perf
	echo PERFILE2 >run/data
	PATH=$PWD/bin:$PATH try perf2folded run/data
	expect 'script -i run/data --max-stack 8192 -F +period,+ip,+sym,+dso 1'
	touch run/data.0
	PATH=$PWD/bin:$PATH try perf2folded run/data
	shows 'script -i run/. '
}

@test "memory does not grow with the records" {
	records() {
		repeat 500000 $'a 1 1.0: 2 cycles:\n\t30 h (/a)\n\t20 g (/a)\n\t10 f (/a)\n\n'
	}
	try within 16384 perf2folded -H -g name < <(records)
	shows 'samples=500000'
	shows 'f;g;h 1000000'
}

@test "source lines do not change the owners" {
	put in 'a 1 1.0: 10 cycles:' $'\t 50 vfs_read+0x1 ([kernel.kallsyms])' '  fs/read_write.c:9' $'\t 40 read+0x1 (/lib/libc.so.6)' '  ./io/read.c:26' \
		$'\t 30 eval+0x1 (/usr/bin/python3.11)' '  /build/ceval.c:5' $'\t 20 tally+0x1 (/srv/app)' '  /usr/include/c++/12/map:7' \
		$'\t 10 main+0x1 (/srv/app)' '  /srv/app.cc:3' ''
	try perf2folded -g owner in
	expect '(app);python;libc.so.6;[kernel] 10'
	try perf2folded -g package in
	expect '(app);libc.so.6;[kernel] 10'
	try perf2folded in
	shows 'main (/srv/app.cc:3);tally (/srv/app!/usr/include/c++/12/map:7);'
}

@test "a program is not the kernel because its name starts with vmlinux" {
	put in 'a 1 1.0: 10 cycles:' $'\t 20 f+0x1 (/boot/vmlinux-6.1.0-9)' $'\t 10 main+0x1 (/bin/vmlinux-to-elf)' ''
	try perf2folded in
	expect 'main (/bin/vmlinux-to-elf);f ([kernel]) 10'
}

@test "perf runs without the user's configuration, and is asked for lines" {
	mkdir bin
	# shellcheck disable=SC2016
	put bin/perf '#!/bin/sh' 'printf "a 1 1.0: 10 cycles:\n\t 10 %s\n\n" "$PERF_CONFIG $7 $8"'
	chmod +x bin/perf
	put data PERFILE2
	PATH=$PWD/bin:$PATH try perf2folded --lines data
	expect '/dev/null +period,+ip,+sym,+dso,+srcline --full-source-path 10'
}

@test "a recording is known by its magic number whatever it holds, and any failure of perf is told" {
	mkdir bin
	put bin/perf '#!/bin/sh' 'exit 121'
	chmod +x bin/perf
	# shellcheck disable=SC2016
	put data PERFILE2 '  libc`read'
	PATH=$PWD/bin:$PATH try foldsort data
	expect_error 'data: perf failed with the status 121'
}

@test "a stack that perf could not unwind to its root is marked" {
	end=$'\tffffffffffffffff [unknown] ([unknown])'
	put in 'a 1 1.0: 10 cycles:' $'\t 10 deep+0x1 (/a)' "$end" '' 'a 1 2.0: 5 cycles:' $'\t 20 _start+0x1 (/a)' "$end" ''
	try perf2folded in
	expect_warning '1 of 2 stacks .*dwarf,65528' '(truncated);deep (/a) 10' '_start (/a) 5'
}
