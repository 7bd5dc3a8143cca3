#!/usr/bin/env bats
load lib/helpers

MAPS=$DATA/printed/maps.bpftrace

@test "the first map with stacks counts, with its empty ones, and the next is named" {
	try bpftrace2folded --by-thread --ids "$MAPS"
	expect_warning 'counted the map @calls, though @ns has stacks too; choose with -e' \
		'[db 588];main;(unknown);std::map<int, int>::operator[](int const&);vfs_read 12' '[sh 41];(no stack) 1'
}

@test "-e chooses a map, and the perf mode gives modules" {
	try bpftrace2folded -H -u ns -e ns "$MAPS"
	expect '# foldtools unit=ns kind=ns idle=0' 'main (/srv/db);(unknown) (/lib/libc.so.6);schedule ([kernel]) 900'
	try bpftrace2folded --addresses keep -g name -e @ns "$MAPS"
	expect 'main;libc.so.6+0x7f10;schedule 900'
	try bpftrace2folded -e other "$MAPS"
	expect_error 'it has no map "@other"; its maps with keys are: @bytes, @calls, @ns, @waits'
}

@test "different maps are not summed across files" {
	put a '@a[' f+1 ']: 1'
	put b '@b[' f+1 ']: 1'
	try bpftrace2folded a b
	expect_error 'b: it counts b, which cannot be summed with the a of a'
}

@test "keys come in any order, frames need no indent, and equal stacks are summed" {
	feed '@[db, \nf+1\n]: 1\n@[db,\n        f+2\n]: 2\n@[a,b, \n4010\nffffffff\n]: 4\n' bpftrace2folded --by-thread --addresses keep
	expect '[a,b];0xffffffff;0x4010 4' '[db];f 3'
}

@test "-f json gives the same stacks" {
	try bpftrace2folded -q --by-thread "$DATA/printed/maps.json"
	expect '[db];main;f(int, int) 3' '[sh];(no stack) 1'
	try bpftrace2folded -e h "$DATA/printed/maps.json"
	expect_error 'maps.json:5: the map @h holds histograms'
}

@test "bcc's stacks, also as its libbpf tools number them" {
	try bpftrace2folded --by-thread --ids "$DATA/printed/offcpu.bcc"
	expect '[db (worker) 588];main;(unknown);add;schedule;finish_task_switch 7000' '[sh 41];[Missed User Stack];schedule 250'
	feed '    #0  0xffff8110 schedule+0x7\n    #1  0x4010 main+0x9 (db+0x10)\n    -    db (5)\n        2\n' bpftrace2folded
	expect 'main (db);schedule 2'
}

@test "what cannot be counted is one error" {
	try bpftrace2folded -e waits "$MAPS"
	expect_error 'maps.bpftrace:22: the map @waits holds histograms'
	feed '@[\n f+1\n]: count 2, average 1, total 2\n' bpftrace2folded
	expect_error 'stdin:3: the count "count 2, .*" is not a plain number'
	feed '@[\n f+1\n]: 1\n@[\n f+1\n' bpftrace2folded
	expect_error 'stdin:5: the last entry has no count'
	feed '@[\n f+1\n@[\n f+1\n]: 1\n' bpftrace2folded
	expect_error 'stdin:3: the entry before this line has no count'
	feed '  f\n  -   db (1)\n    2\n\n  g\n' bpftrace2folded
	expect_error 'stdin:5: the stack that ends here has no count'
	feed '    waker:   sh 1\n    f\n' bpftrace2folded
	expect_error 'offwaketime.* give it -f'
	feed 'Attaching 1 probe...\n@[db]: 3\n' foldagg
	expect_error 'it has no stacks from bpftrace or bcc'
}

@test "bpftrace's source lines and inlined calls" {
	put in '@[' '  [inlined] step@/m@v1/a.c:5' '  spin@V1+37@/a.c:14' '  main+9@/a.c:0' ']: 7'
	try bpftrace2folded in
	expect 'main (/a.c);spin@V1 (/a.c:14);step (/m@v1/a.c:5) 7'
	feed '@[\n\t55d0a1 a (inlined)\n\t55d0a1 b (inlined)\n\t55d0a1 spin+37 (/bin/db)\n]: 7\n' bpftrace2folded
	expect 'spin (/bin/db);b (/bin/db);a (/bin/db) 7'
}

@test "bcc's modules, and its banner's rate" {
	put in 'Sampling at 49 Hertz of all threads by user + kernel stack... Hit Ctrl-C to end.' '' '    xfs_read+0x1 [xfs]' '    vfs_read+0x9d [kernel]' \
		'    0x00007f12 read+0x12 [libc.so.6]' '    [unknown] [db]' '    jit+0x1 [perf-5.map]' '    f() [clone .cold]' '    -                db (588)' '        5'
	try bpftrace2folded -H in
	expect '# foldtools unit=samples samples=5 interval_us=20408.163 idle=0 threads=1' \
		'f() [clone .cold];jit;(unknown) (db);read (libc.so.6);vfs_read ([kernel]);xfs_read ([xfs]) 5'
}

@test "memleak's last report is weighed in bytes, in any tool" {
	report='[11:16:33] Top 10 stacks with outstanding allocations:'
	put in "$report" $'\t80 bytes in 5 allocations from stack' $'\t\t0x000055aa00001111\tgone+0x6d [db]' \
		"$report" $'\taddr = 55 size = 9' $'\t90 bytes in 2 allocations from stack' $'\t\t0x000055aa00001111\tgrow+0x6d [db]' $'\t\tmain+0x1 [db]' \
		'7 bytes in 1 allocations from stack' $'\t0 [<000055aa00001111>] f+0x1 /a.c:3' $'\t1 [<000055aa00001111>] <null sym>' 'done'
	try foldsort -H in
	expect '# foldtools unit=bytes kind=inuse_space' '(unknown);f (/a.c:3) 7' 'main (db);grow (db) 90'
}

@test "stackcount's stacks, with a command or without, in any tool" {
	put in '  submit_bio' '  main' '    db [588]' '    7'
	try foldsort in
	expect 'main;submit_bio 7'
	put in 'Tracing 1 functions for "f"... Hit Ctrl-C to end.' '' '  ffffffff8110 f' '  ffffffff8120 g' '    2' '' 'Detaching...'
	try foldsort in
	expect 'g;f 2'
	feed '    target:          db\n    ffffffff810df082 wake_up+0x1\n' foldsort
	expect_error 'give it -f'
}

@test "the idle task is idle, except in an interrupt" {
	put in '@[' '  do_idle+4' ', swapper/1]: 900' '@[' '  __do_softirq+1' '  do_idle+4' ', swapper/1]: 5'
	try bpftrace2folded in
	expect 'do_idle;__do_softirq 5'
}

@test "messages, prompts and colours are no frames" {
	put in "root@host:~# bpftrace -e 'profile:hz:99 { f(); }' -p 1234" '@[ustack] = count();' '@[' '  read+12' 'Lost 14 events' \
		$'  \e[01;31m\e[Kmain\e[m\e[K+9' ']: 30'
	try foldsort in
	expect_warning 'in:5: skipped the message "Lost 14 events"' 'main;read 30'
	feed '    f\nWARNING: lost\n    g\n    -   db (1)\n        2\n' bpftrace2folded
	expect 'g;f 2'
}
