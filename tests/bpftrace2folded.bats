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
