#!/usr/bin/env bats
# shellcheck disable=SC2016
load lib/helpers

# Compares the output with a golden file. UPDATE_GOLDEN=1 rewrites that.
is_golden() {
	succeeded
	[ -z "${UPDATE_GOLDEN-}" ] || cp "$OUT" "$DATA/golden/$1"
	diff -u "$DATA/golden/$1" "$OUT"
}

@test "the report on a profile" {
	try foldmd -q -u us "$DATA/folded/mixed.folded"
	is_golden profile.md
}

@test "the report on a diff" {
	try foldmd -d "$DATA/folded/diff.folded"
	is_golden diff.md
	try foldmd --swap "$DATA/folded/diff.folded"
	shows 'Total 120 → 60: **-60 (-50.0%)**. The second column was read as before.'
}

@test "the first screen of a real diff says what got slower, and by which path" {
	folddiff -p <(cpuprof2folded "$DATA/demo/before.cpuprofile.gz") <(cpuprof2folded "$DATA/demo/after.cpuprofile.gz") >in
	foldmd -d -u us in | head -n 10 | grep -q '^- \*\*+.* in `findBook` at `library.js:7:18`.*`returnBook` → `findBook`$'
}

@test "recursion counts once" {
	feed 'main;fib;fib;fib 10\nmain;io 90\n' foldmd
	shows '| 10 | 10.0% | 10 | 10.0% | `fib` |'
}

@test "callers and callees count a stack once" {
	feed 'main;a;b;c 1\nmain;a;b;a;b;a 2\nz;a;a 4\nmain;a;a;e 16\n' foldmd
	shows '  - Callers: `main` 19, `z` 4, `b` 2'
	shows '  - Callees: `e` 16, `b` 3'
}

@test "a long chain is shortened, except under --full" {
	feed 'a;b;c;d;e;f;leaf1 5\na;b;c;d;e;f;leaf2 5\n' foldmd
	shows '(+4) f'
	feed 'a;b;c;d;e;f;leaf1 5\na;b;c;d;e;f;leaf2 5\n' foldmd --full
	lacks '(+'
	shows '      e'
}

@test "in a diff the tree finds changes that cancel out" {
	feed 'm;p;a 50 10\nm;p;b 10 50\nm;tiny 1000 1001\n' foldmd -d
	shows '+40 +400.0%  +40    b'
	lacks tiny
}

@test "-n limits the rows, and the report says what it left out" {
	seq 50 | sed 's/.*/f& &/' >in
	try foldmd -n 3 in
	shows '| `f48` |'
	lacks '| `f47` |'
	shows 'Left out: 47 rows by self'
	try foldmd --full in
	shows '| `f1` |'
	lacks 'Left out'
}

@test "--link and --title" {
	put in 'f (/srv/app/src/a b.js:3:9);g (/srv/app/lib/(x).js:4:1);h (node:fs:1:1) 1'
	try foldmd --link 'https://h/blob/main/{path}#L{line}' --title 'Nightly run' in
	shows '# Nightly run'
	shows '[`src/a b.js:3:9`](https://h/blob/main/src/a%20b.js#L3)'
	shows '(https://h/blob/main/lib/%28x%29.js#L4)'
	shows '| `node:fs:1:1` |'
	[ "$(grep -c /srv/app "$OUT")" -eq 1 ]
	try foldmd --link 'vscode://file{path}:{line}' in
	shows '(vscode://file/srv/app/src/a%20b.js:3)'
}

@test "buckets and levels" {
	feed 'f (/a/x.js:1:1);g (/b/y.js:1:1) 1\n' foldmd -g file -b 'ours=^/b/'
	shows '| 1 | 100.0% | 1 | 100.0% | `ours` |'
	lacks '## Files'
}

@test "empty input gives a report that says so" {
	feed '' foldmd -q
	expect '# Profile' '' 'The profile is empty: it has no stacks.'
	feed 'a 5 5\n' foldmd -d
	shows 'Nothing changed'
}

@test "the budget has a floor" {
	try foldmd --max-bytes 1023 /dev/null
	expect_error 'from 1024'
}

@test "hostile names stay text, and the budget holds, at every size" {
	needs cmark-gfm
	python3 "$LIB/hostile.py"
}
