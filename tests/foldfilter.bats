#!/usr/bin/env bats
load lib/helpers

CALLS='main;a;b;c 1\nmain;a;b;a;d 2\nmain;y 8\nmain;a;a;e 16\n'

@test "--focus and --ignore, with any of their patterns" {
	feed "$CALLS" foldfilter --focus '^b$' --focus '^y$' --ignore '^d$'
	expect 'main;a;b;c 1' 'main;y 8'
}

@test "--show-from takes the outermost match, and --prune-from the innermost" {
	feed "$CALLS" foldfilter --show-from '^a$'
	expect 'a;a;e 16' 'a;b;a;d 2' 'a;b;c 1'
	feed "$CALLS" foldfilter --prune-from '^a$'
	expect 'main;a 1' 'main;a;a 16' 'main;a;b;a 2' 'main;y 8'
}

@test "--hide and --show keep the total" {
	feed "$CALLS" foldfilter --hide '^[a-d]$'
	expect 'main 3' 'main;e 16' 'main;y 8'
	feed "$CALLS" foldfilter --show '^[bc]$'
	expect '(no stack) 24' 'b 2' 'b;c 1'
}

@test "the steps apply in their own order, not the command line's" {
	feed 'm;a;x;a;b;c;d 1\n' foldfilter --scale 3 --prefix top --prefix next --leaf-first --depth 3 --no-recursion \
		--hide '^x$' --show-from '^a$' --focus '^m$'
	expect 'top;next;c;b;a 3'
}

@test "--min charges small subtrees to their parents, and keeps those exactly at the share" {
	feed 'm;big 89\nm;s;x 3\nm;s;y 2\nm;t 4\nz 2\n' foldfilter --min 5
	expect '(other) 2' 'm 4' 'm;big 89' 'm;s 5'
	feed 'a 1\nb 999\n' foldfilter --min 0.1%
	expect 'a 1' 'b 999'
}

@test "under -d, --min needs a subtree to be small on both sides" {
	feed 'm;a 1 50\nm;b 1 1\nm;c 98 49\n' foldfilter -d --min 5
	expect 'm 1 1' 'm;a 1 50' 'm;c 98 49'
}

@test "--scale is exact, up to the limit" {
	feed 'a 0.000000001\nb 2.5\n' foldfilter --scale 3000000001
	expect 'a 3.000000001' 'b 7500000002.5'
	feed 'a 1\nb 4611686018427387904\n' foldfilter --scale 2
	expect_error 'stdin:2: .*past the limit'
}

@test "a frame that comes to start a line cannot make it a comment" {
	feed 'm;# x 1\nm; y;z 2\nm;y;z 4\nm; 8\n' foldfilter --hide '^m$'
	expect '#_x 1' '(no stack) 8' 'y;z 6'
}

@test "a pattern that matches nothing gets a warning" {
	feed 'a 1\n' foldfilter --focus a --focus typo
	expect_warning '--focus "typo" matches nothing' 'a 1'
}

@test "a bad value is an error that quotes it" {
	for option in '--hide=(' --depth=0 --depth=2x --min=101 --min=-1 --scale=1.5 '--prefix=a;b'; do
		try foldfilter "$option" /dev/null
		expect_error "^foldfilter: ${option%=*}: "
		grep -Fq "\"${option#*=}\"" "$ERR"
	done
}

@test "--fold-cycles cuts a stack back to a function's first place" {
	feed 'm;a;b;a;b;c 1\nm;a;b;c 2\nm;a;b;c;a;d;b 4\nm;f (x.py:3);g;f (x.py:5);h 8\n' foldfilter --fold-cycles
	expect 'm;a;b;c 3' 'm;a;d;b 4' 'm;f (x.py:5);h 8'
}

@test "--min is exact, with counts that a double cannot hold" {
	feed 'a 89999999999999999.9\nb 90000000000000000\nc 8820000000000000000.1\n' foldfilter --min 1%
	shows 'b 90000000000000000'
	lacks 'a 8'
}

@test "a run's times leave the header when weight is dropped or scaled" {
	put in '# foldtools unit=us cpu_us=3 wall_us=4' 'a;b 1' 'c 2'
	for option in --focus=a --ignore=a --show-from=a --scale=2 '--focus=a…'; do
		try foldfilter "$option" in
		shows '# foldtools'
		lacks _us=
	done
	try foldfilter --hide b --min 50 in
	shows 'cpu_us=3 wall_us=4'
}
