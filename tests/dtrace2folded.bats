#!/usr/bin/env bats
# shellcheck disable=SC2016 # The backquotes are those of frames.
load lib/helpers

KEYS=$DATA/printed/keys.dtrace

@test "stacks in one key are joined, the first innermost, and only offsets are cut" {
	try dtrace2folded "$KEYS"
	expect 'idle (unix) 9' 'main (db);Row::operator+ (db);_read (libc.so.1);read (genunix) 3' \
		'main (sh);(unknown) (Lib);(unknown) 5'
	try dtrace2folded --addresses keep -t '^sh$' "$KEYS"
	expect 'main (sh);Lib+0xfe10;0x7fff1234 5'
}

@test "other keys name the thread, before the stack or beside the count" {
	try dtrace2folded --by-thread --ids -g name -t 'db|sched' "$KEYS"
	expect '[db worker 588];main;Row::operator+;_read;read 3' '[sched 0];idle 9'
	feed 'Sampling...\n\n  m`f\n  2\ndb\n  m`g\n  3\n\n     41\n  m`h\n  4\n\n  m`i\n  sh   5\n' dtrace2folded --by-thread -g name
	expect '[41];h 4' '[db];g 3' '[main];f 2' '[sh];i 5'
}

@test "an empty stack counts, but the rows of another aggregation do not" {
	feed '\n     1\n\n  m`f\n  2\n' dtrace2folded
	expect '(no stack) 1' 'f (m) 2'
	feed '  sh   1\n\n  m`f\n  db   2\n' dtrace2folded --by-thread
	expect '[db];f (m) 2' '[sh];(no stack) 1'
	feed '  41\n  1\n  42\n\n  m`f\n  2\n  43\n\n  m`f\n  2\n' dtrace2folded --by-thread
	expect '[41];(no stack) 1' '[42];f (m) 2' '[43];f (m) 2'
	feed '  m`f\n  2\n\n  sh   70\n  db   80\n' dtrace2folded
	expect_warning 'stdin:4: skipped a count that belongs to no stack; 2 in all' 'f (m) 2'
}

@test "a pasted session, or a key that looks like an address, is known in any tool" {
	feed '# dtrace -n "profile-97 { @[ustack()] = count(); }" -p 41\n^C\n\n  m`f\n  2\n' foldsort -q
	expect 'f (m) 2'
	feed '\n             1234  db\n              m`f\n                2\n' foldsort
	expect 'f (m) 2'
}

@test "a helper's frames may be any text" {
	feed '              add at app.js position 12\n              << adaptor >>\n              node`main\n                4\n' dtrace2folded
	expect 'main (node);<< adaptor >>;add at app.js position_12 4'
}

@test "counts have no unit until one is given, here or to the next tool" {
	dtrace2folded -H "$KEYS" | foldagg -u ms -F table | grep -q '^Total 17 ms'
	try dtrace2folded -H -u samples "$KEYS"
	shows 'unit=samples samples=17'
	try dtrace2folded -l -t sched "$KEYS"
	shows $'sched\t0\t-\t-\t9\t0\t-'
}

@test "what cannot be counted is one error" {
	feed '  m`f\n\n  value  ------------- Distribution ------------- count\n  1 |@@@ 2\n' dtrace2folded
	expect_error 'stdin:3: this is a histogram'
	feed '  m`f\n  1\n\n  m`g\n' dtrace2folded
	expect_error 'stdin:4: the last stack has no count'
	feed '  0  12  read:entry\n  m`f\n\n  0  12  read:entry\n  m`f\n' dtrace2folded
	expect_error 'stdin:4: the stack before this line has no count'
	feed '  m`f\n  -3\n' dtrace2folded
	expect_error 'stdin:2: the count "-3" is negative'
	feed 'main;f 3\n' dtrace2folded
	expect_error "it has none of DTrace's stacks"
	try dtrace2folded --from 1 "$KEYS"
	expect_error 'the samples have no times'
}

@test "a probe that found no stacks is a warning" {
	feed 'CPU  ID  FUNCTION:NAME\n  0  12  :tick-1s\n\n' dtrace2folded
	expect_warning 'no stacks'
}

@test "memory does not grow with the offsets" {
	awk 'BEGIN { for (i = 0; i < 600000; i++) printf "  module`a_function_with_a_long_name+0x%x\n  1\n\n", i }' >in
	try within 32768 dtrace2folded in
	expect 'a_function_with_a_long_name (module) 600000'
}

@test "a message or a prompt is no part of a record, and a key from func() is no frame" {
	feed 'root@host:~# dtrace -s a.d -p 41\n  m`read+0x7\ndtrace: 15 aggregation drops on CPU 3\n  m`main\n  db  30\n' dtrace2folded --by-thread
	expect_warning 'stdin:3: .*drops' '[db];main (m);read (m) 30'
	feed '  unix`idle        9\n\n              unix`write+0x15\n                3\n' dtrace2folded
	expect_warning 'stdin:1: skipped a count' 'write (unix) 3'
}
