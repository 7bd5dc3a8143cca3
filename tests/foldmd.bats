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
	shows 'Total 120 → 60: **-60 (-50%)**. The second column was read as before.'
}

@test "the first screen of a real diff says what got slower, and by which path" {
	foldmd --base "$DATA"/demo/{before,after}.cpuprofile.gz | sed '/^## /,$d' >lead
	grep -m 1 '^- ' lead | grep -q '^- \*\*+.* in `findBook` at `library.js:7:18`.* → `returnBook`$'
}

@test "the report says what was recorded" {
	put in '# foldtools unit=us kind=time samples=5000 duration_us=2000000 interval_us=1000 idle=1000000 threads=3' 'm;f 4000000'
	try foldmd in
	shows '# Time profile'
	shows 'Recorded: 2.0 s, 5000 samples, one every 1.0 ms, 3 threads, 20.0% idle (left out).'
	shows 'it is not elapsed time'
	lacks waited
	sed -i 's/threads=3/threads=1/; s/duration_us=2/duration_us=5/' in
	try foldmd in
	shows '1 thread,'
	lacks 'elapsed time'
	sed -i 's/kind=time/kind=cpu/' in
	try foldmd in
	shows 'Recorded: 5.0 s, 5000 samples, 1 thread,'
}

@test "a heap profile is titled and worded as one" {
	feed '# foldtools unit=bytes kind=heap\nm;f 2048\n' foldmd
	shows '# Heap profile'
	shows 'Total **2.0 KiB** allocated in 2 functions.'
	shows 'is allocated in `f`, called by `m`'
}

@test "precision follows the samples" {
	feed '# foldtools unit=us samples=13\nf 9000\ng 4000\nh 1\n' foldmd -n 3
	shows '| 69% |'
	shows '| <1% |'
	feed '# foldtools unit=us samples=1300\nf 9000\ng 4000\n' foldmd
	shows '| 69.2% |'
}

@test "the lead names the application's nearest function, and the line that calls out" {
	local lib=/srv/site-packages/orm/db.py
	put in "main (/srv/a.py:3);load (/srv/a.py:9);query ($lib:5);wait ($lib:8) 60" \
		"main (/srv/a.py:3);load (/srv/a.py:9);query ($lib:6) 10" 'main (/srv/a.py:4);draw (/srv/a.py:20) 30'
	try foldmd in
	shows '- **70%** (70) is under `query` (`orm`), called by `load` at `a.py:9`; 60 of that in `wait`'
	shows '- **30%** (30) is in `draw` at `a.py:20`, called by `main`'
}

@test "the table by total has only what is large, has many callers, and is in no other table" {
	for caller in a b c; do
		seq 40 | sed "s/.*/m;$caller;alloc;inner;leaf& 2\nm;$caller;hot;leaf& 1/"
		printf '%s\n' "m;$caller;hot 200" "m;$caller;rare;x 9"
	done >in
	foldmd in | sed -n '/^## Hot functions by total/,/^## [^H]/p' | grep '^| [0-9]' >"$OUT"
	stdout_is '| 0 | 0% | 240 | 24% | `alloc` |'
	try foldmd --full in
	shows '| `inner` |'
	sed 's/.* \(.*\)/& \1/; /alloc/s/2$/9/' in | foldmd -d >"$OUT"
	shows '| +840 | +350.0% | 240 | 1080 | `alloc` |'
	lacks '| `inner` |'
}

@test "a long prefix of the application's names is given once" {
	local shop=com.example.store.checkout
	put in "$shop.Api.post;$shop.Cart.total;$shop.tax.Rates.find 5" "$shop.Api.post;java.util.concurrent.locks.Lock.lock 5"
	try foldmd in
	shows "Names leave out \`$shop.\`."
	shows '| `tax.Rates.find` |'
	shows '| `java.util.concurrent.locks.Lock.lock` |'
	[ "$(grep -c $shop "$OUT")" -eq 1 ]
	try foldmd --full in
	shows "| \`$shop.Api.post\` |"
	sed -i 's/com.example.store/org/g' in
	try foldmd in
	lacks 'Names leave out'
}

@test "a long way to a package is left out, and a module's source is shown and linked without the module" {
	put in 'm (/srv/a.py:1);f (/opt/venv/lib/python3.11/site-packages/orm/db.py:7) 5' 'm (/srv/a.py:1);sin (/lib/libm.so.6!/build/s_sin.c:9) 5'
	try foldmd --link 'editor:{path}' in
	shows '[`…/orm/db.py:7`](editor:/opt/venv/lib/python3.11/site-packages/orm/db.py)'
	shows '[`/build/s_sin.c:9`](editor:/build/s_sin.c)'
	try foldmd --full in
	shows '`/opt/venv/lib/python3.11/site-packages/orm/db.py`'
	feed 'bind: /home/me/project/node_modules/typescript/lib.d.ts 1\n' foldmd
	shows '`bind: /home/me/project/node_modules/typescript/lib.d.ts`'
}

@test "the runtime's executable has no say in the directory that paths share" {
	feed 'start (/opt/v20/bin/node);f (/opt/app/src/a.js:1:1) 5\nstart (/opt/v20/bin/node) 9\n' foldmd
	shows 'Paths are relative to `/opt/app/src/`.'
}

@test "the last line is the command for the lines of the hottest function, if there are lines" {
	put "it's" 'm (a.py:1);f (a.py:3) 7' 'm (a.py:1);g (a.py:9) 3' '(garbage collector) 20'
	foldmd "it's" | tail -n 1 >"$OUT"
	stdout_is "For the lines of the hottest function: \`foldlist -f f 'it'\\''s'\`"
	try sh -c "$(cut -d '`' -f 2 "$OUT") -q -F grep"
	shows 'a.py:3: 7 7 f'
	try foldmd -X --from=1ms "$DATA/demo/after.cpuprofile.gz"
	shows 'foldlist -f findBook -X --from=1ms '
	feed 'm;f 7\n' foldmd
	lacks foldlist
}

@test "a chain is broken where it has lost a quarter of its weight" {
	{ echo 'a;b;c;d;e;f;g;h;i;x 300' && echo 'a;b;c;d;e;f;g;h;i;y 300' && seq 200 | sed 's/.*/a;b;c;d;t& 2/'; } >in
	try foldmd in
	shows '(+3) e'
}

@test "the callers of a cause end at the application's outermost function" {
	put in 'boot (node:main:1:1);load (node:cjs:1:1);main (/a.js:1:1);f (/a.js:5:1) 100 300' 'z 500 500'
	try foldmd -d in
	grep -q '^- .*`f` .*, called from `main`$' "$OUT"
	sed 's/;main [^;]*//' in | foldmd -d | grep -q '^- .*`f` .*, called from `load`$'
	sed 's/;main /;a (\/a.js:7:1);b (\/a.js:8:1);main /' in | foldmd -d | grep -q '^- .*`f` .*, called from `b` → `main`$'
}

@test "a section, a column or a row appears only if it adds something" {
	feed 'm;a;x 500\nm;a;y 300\nm;b 199\nm;tiny 1\n' foldmd
	[ "$(grep '^## ' "$OUT" | tr '\n' ,)" = '## Hot functions by self,## Call tree,' ]
	shows '| Self | Self% | Function |'
	shows 'Left out: 1 row by self'
	lacks tiny
	feed 'm;a;x 500\nm;b;x 300\n' foldmd
	shows '  - Callers: `a` 500, `b` 300'
	lacks rest
}

@test "the lead names the program's own function in C++, Rust and Java" {
	feed 'main (/w);order (/w);sort<__gnu_cxx::It<int*> > (/w);__insert<int> (/w);operator() (/w);std::less<K>::operator() (/w) 1\n' foldmd
	shows 'is under `sort`, called by `order` at `/w`'
	feed 'r::order (/r);core::slice::sort<T> (/r);memcmp (/lib/libc.so.6) 1\n' foldmd
	shows 'is under `core::slice::sort` (`rust`), called by `r::order` at `/r`'
	feed 'start;io/netty/Buf:.read_[j];sun/nio/ch/Net:.write_[j];write;sys_write_[k] 1\n' foldmd
	shows 'is under `sun/nio/ch/Net:.write` (`java`), called by `io/netty/Buf:.read`'
}

@test "names are short unless two would look alike, and whole under --full" {
	local long
	long=$(repeat 30 'Type')
	put in 'm;f<int>(int) 1' 'm;f<char>(char) 2' 'm;g<int>(int) 3' "m;h<A$long> 4" "m;h<B$long> 5"
	try foldmd in
	shows '| `f<int>(int)` |'
	shows '| `g` |'
	shows '| 5 | 33% | `h #2` |'
	try foldmd --full in
	shows '| `g<int>(int)` |'
}

@test "missing and mangled names get advice" {
	feed '(unknown);f (/w) 6\nmain (/w) 4\n' foldmd
	shows '60% of the total is in stacks that start at an unknown frame'
	lacks symbols
	feed '(unknown) (/lib/libx.so);(unknown) (/w) 1\n' foldmd
	shows 'install its debug symbols'
	lacks 'frame pointers'
	feed 'main;_ZN3foo3barEv 1\n' foldmd
	shows 'c++filt'
}

@test "the tree folds cycles, draws its branches, and accounts for what it leaves out" {
	put in 'm;a;b;a;b;c 300' 'm;a;b;c 200' 'm;a 100' 'm;z 300'
	seq 50 | sed 's/.*/m;a;t& 1\nr& 1/' >>in
	foldmd in | sed -n '/^```text/,/^```$/p' >"$OUT"
	stdout_is '```text' 'share total  self rest' '95.0%   950             m' \
		'65.0%   650 10.0% 5.0%  ├─ a ↻' '50.0%   500             │  └─ b' \
		'50.0%   500 50.0%       │     └─ c' '30.0%   300 30.0%       └─ z' \
		' 5.0%    50             (all other stacks)' '```'
}

@test "a builtin that is called twice on a stack makes no cycle" {
	feed 'm (a.js:1:1);map;order (a.js:2:1);map;item (a.js:3:1) 5\n' foldmd --full
	shows '└─ order a.js:2'
	lacks '↻'
}

@test "namesakes get as much of their location as tells them apart" {
	put in 'm (/s/m.js:1:1);f (/s/a/lib/index.js:1:1) 1' 'm (/s/m.js:1:1);f (/s/b/lib/index.js:1:1) 1' \
		'm (/s/m.js:1:1);t (/s/min.js:1:10) 1' 'm (/s/m.js:1:1);t (/s/min.js:1:90) 1'
	try foldmd in
	shows '─ f a/lib/index.js:1'
	shows '─ f b/lib/index.js:1'
	shows '─ t min.js:1:90'
}

@test "builtins count under their caller's package, but not under a module of machine code" {
	feed 'm (/s/m.js:1:1) 10\nm (/s/m.js:1:1);p (/s/node_modules/x/i.js:1:1);replace;RegExp: a+ 90\n' foldmd
	shows 'By owner: `x` 90%, `(app)` 10%.'
	feed 'call (/usr/lib/libx.so) 10\ncall (/usr/lib/libx.so);A::run;A::step 90\n' foldmd
	shows 'By owner: `(no file)` 90%, `libx.so` 10%.'
}

@test "hot lines come from frames, and from a raw V8 profile" {
	feed 'f (a.py:3) 7\nf (a.py:4) 3\n' foldmd
	shows '| 7 | 70% | `f` | `a.py:3` |'
	put in '{"nodes":[{"id":1,"callFrame":{"functionName":"(root)"},"children":[2]},{"id":2,"hitCount":4,' \
		'"callFrame":{"functionName":"f","url":"a.js","lineNumber":0,"columnNumber":0},' \
		'"positionTicks":[{"line":7,"ticks":3},{"line":8,"ticks":1}]}],' \
		'"startTime":0,"endTime":400,"samples":[2,2,2,2],"timeDeltas":[0,100,100,100]}'
	try foldmd in
	shows '| 300 us | 75% | `f` | `a.js:7` |'
	shows '| `f` | `a.js:1:1` |'
}

@test "minified names get a hint if a map lies beside the script" {
	put in 'main (app.min.js:1:1);t (app.min.js:1:40) 5'
	try foldmd in
	shows '| `t` |'
	lacks foldmap
	touch app.min.js.map
	try foldmd in
	shows '`foldmap -a -H`'
}

@test "a comparison names where the growth enters, not the callees that it is spread over" {
	put in 'm;build;render;lex 500 500' 'm;build;render;emit 500 500' 'm;build;preview;render;lex 0 150' 'm;build;preview;render;emit 0 150'
	foldmd -d in | grep '^- \*\*' >"$OUT"
	stdout_is '- **+300** in `preview` (new), called from `m` → `build`'
}

@test "changes within the sampling noise are not listed" {
	put in '# foldtools unit=samples columns=2' 'm;same 200 210' 'm;rare 1 4' 'm;slow 100 300'
	try foldmd in
	shows 'in `slow`'
	shows 'and beyond the sampling error'
	shows 'So few runs can mislead'
	lacks rare
	try foldmd --full in
	shows '`rare`'
}

@test "a small change needs more errors than a large one, and many samples do not excuse a drift" {
	feed 'm;same 5000 5000\nm;small 100 145\n' foldmd -d -u samples
	shows '**Nothing changed beyond the noise.**'
	feed 'm;same 100 100\nm;small 100 145\n' foldmd -d -u samples
	shows '**+45** in `small`'
	feed 'm;same 90000 90000\nm;drift 90000 97000\n' foldmd -d -u samples
	shows '**Nothing changed beyond the noise.**'
}

@test "without a header, the lightest stacks tell what a sample weighs" {
	{ seq 30 | awk '{ print "m;f" $1, 1000 + $1, ($1 == 1 ? 3100 : 1000 + $1) }' && echo 'm;big 90000 90000'; } >in
	try foldmd -d in
	shows '**Nothing changed beyond the noise.**'
	feed 'm;f1 1000 3100\nm;big 90000 90000\n' foldmd -d
	shows '**+2100** in `f1`'
}

@test "over runs, the spread decides, and the figures are the gate's" {
	mkdir base new
	for i in 1 2 3 4 5 6; do
		put "base/$i" "m;wild $((i % 2 * 900 + 100))" "m;slow $((1000 + i))" 'm;same 5000'
		put "new/$i" "m;wild $((i % 2 * 1200 + 100))" "m;slow $((2000 + 2 * i))" 'm;same 5000'
	done
	try foldgate base new
	grep -Eq '^ *1004 +2007 +\+1003 +\+100.0% .* slow$' "$OUT"
	try foldmd --base base new
	shows '| +1003 | +100.0% | 1004 | 2007 | `slow` |'
	shows 'the mean of 6 base and 6 new runs'
	shows 'beyond the spread between runs'
	lacks wild
}

@test "a renamed function is paired, in a diff as under --base" {
	put old 'm (a.js:1:1);sum (a.js:5:1) 500' 'm (a.js:1:1);io (a.js:9:1) 500'
	sed s/sum/digest/ old >new
	for command in 'foldmd --base old new' 'folddiff -q old new | foldmd -d'; do
		try sh -c "$command"
		shows '**Nothing changed'
		shows '- `digest` at `a.js:5:1` was `sum` at `a.js:5:1`'
	done
}

@test "a profile of millions of call paths takes memory for its tree alone, in any order" {
	awk 'BEGIN { srand(1); for (i = 0; i < 40000; i++) { s = "m;" (i % 4 ? "a" : "b")
		for (j = 0; j < 70; j++) s = s ";f" int(rand() * 300); print s, 1 } }' >in
	within 120000 foldmd in >report
	grep -q '^ *75.0% *30000 .* ├─ a$' report
	foldsort in | foldmd | cmp - report
}

@test "recursion counts once" {
	feed 'main;fib;fib;fib 10\nmain;io 80\nmain 10\n' foldmd
	shows '| 10 | 10% | 10 | 10% | `fib` |'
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
	shows '└─ e'
}

@test "in a diff the tree finds changes that cancel out" {
	feed 'm;p;a 50 10\nm;p;b 10 50\nm;tiny 1000 1001\n' foldmd -d
	shows '+40 +400.0%  +40     └─ b'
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
	put in 'f (/srv/app/src/a b.js:3:9);g (/srv/app/lib/(x).js:4:1);h (node:fs:1:1) 1' 'f (/srv/app/src/a b.js:3:9) 1'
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
	shows '| 1 | 100% | `ours` |'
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
	python3 "$LIB/hostile.py" cmark-gfm
}

@test "hostile names stay text in marked too" {
	needs node
	node -e 'require("marked")' 2>/dev/null || skip 'marked is not on NODE_PATH'
	python3 "$LIB/hostile.py" marked
}
