#!/usr/bin/env bats
# shellcheck disable=SC2016,SC2030,SC2031,SC2034
load lib/helpers

# Makes two builds, and a directory of this test's own for temporary files.
prepare() {
	mkdir old cur tmp
	export TMPDIR=$PWD/tmp
}

# compare SCRIPT OPTION...: in the script, $0 is where the profile goes.
compare() {
	try foldrun --base old --new cur -o runs "${@:2}" sh -c "$1" '{out}'
}

# figure KEY FILE
figure() {
	gzip -dcf "$2" | sed -n "1s/.* $1=\([0-9]*\).*/\1/p"
}

stacks_are() {
	status_is 0
	[ "$(tail -n +2 "$OUT")" = "$(printf '%s\n' "$@")" ] || fail "wanted the stacks $*"
}

runs_are() {
	[ "$(cd runs && find . -type f | sed 's|^\./||; s/\.folded\.gz$//' | sort | xargs)" = "$*" ] || fail "$(find runs)"
}

eventually() {
	for _ in $(seq 600); do
		"$@" && return
		sleep 0.05
	done
	false
}

has_lines() {
	[ -f "$2" ] && [ "$(wc -l <"$2")" -ge "$1" ]
}

# No temporary file is left, and no process of those listed in the file "pids".
all_is_gone() {
	[ -s pids ] && [ -z "$(ls -A tmp)" ] || return
	while read -r pid; do
		! kill -0 "$pid" 2>/dev/null || return
	done <pids
}

needs_linux() {
	[ "$(uname)" = Linux ] || skip 'this needs Linux'
}

# start ARGUMENT...: foldrun in the background, where the shell would have it ignore SIGINT.
start() {
	python3 -c 'import os, signal, sys
signal.signal(signal.SIGINT, signal.SIG_DFL)
os.execvp("foldrun", ["foldrun"] + sys.argv[1:])' "$@" </dev/null >"$OUT" 2>"$ERR" 3>&- &
	JOB=$!
}

# await COMMAND...: until that succeeds, unless the job ends first.
await() {
	eventually succeeds_or_too_late "$@"
	"$@"
}

succeeds_or_too_late() {
	"$@" || ! kill -0 "$JOB" 2>/dev/null
}

finish() {
	STATUS=0
	wait "$JOB" || STATUS=$?
}

@test "a run's stacks are sorted and summed, under a header, and its output goes to stderr" {
	prepare
	feed 'hello 5\n' foldrun sh -c 'cat; printf "b 1\na 2\nb 3\n" >{out}'
	stacks_are 'a 2' 'b 4'
	stderr_says '^hello 5$'
	head -n 1 "$OUT" | grep -Eq '^# foldtools cpu_us=[0-9]+ wall_us=[0-9]+$'
	files_are cur old tmp
}

@test "options end at the command, whose arguments arrive as they are" {
	try foldrun sh -c 'printf "<%s> 1\n" "$@" >"$0"' '{out}' -n - - '' 'a  b' '$(date)' '{status}'
	stacks_are '<$(date)> 1' '<-> 2' '<-n> 1' '<> 1' '<a  b> 1' '<{status}> 1'
}

@test "the command inherits no descriptor of foldrun's" {
	needs_linux
	try foldrun -o out sh -c 'ls /proc/self/fd >got; echo f 1 >{out}'
	succeeded
	sh -c 'ls /proc/self/fd' | cmp - got
}

@test "a directory of profiles is one run, and -X reaches the converter of each" {
	profile=$DATA/v8/first-delta.cpuprofile
	try foldrun -X -g --converter-option=name sh -c 'mkdir {out}; cp "$0" {out}/a; cp "$0" {out}/b' "$profile"
	stacks_are 'a 2000' 'b 6000'
	shows 'unit=us kind=time'
	echo '{"nodes":[{"id":1,"callFrame":{"functionName":"(root)"}}],"startTime":0,"endTime":1,"samples":[],"timeDeltas":[]}' >none
	try foldrun -X -gname sh -c 'mkdir {out}; cp "$0" none {out}' "$profile"
	stacks_are 'a 1000' 'b 3000'
	try foldrun -X --no-such cp "$profile" '{out}'
	expect_error '^cpuprof2folded: unknown option --no-such'
	try foldrun -X -gname sh -c 'echo f 1 >{out}'
	expect_error '-X "-gname": no input needed a converter'
}

@test "a window of the profile does not get the times of the whole run" {
	try foldrun -X --idle cp "$DATA/v8/first-delta.cpuprofile" '{out}'
	shows ' cpu_us='
	try foldrun -X --to=50% cp "$DATA/v8/first-delta.cpuprofile" '{out}'
	shows 'unit=us'
	lacks cpu_us
	lacks wall_us
}

@test "CPU time is that of the whole tree, orphans included, and sleep is not in it" {
	needs_linux
	put spin.py 'import time' 'while time.process_time() < 0.2: pass' 'open("done", "w")'
	try foldrun sh -c '(python3 spin.py &); until [ -e done ]; do sleep 0.1; done; echo f 1 >{out}'
	[ "$(figure cpu_us "$OUT")" -ge 200000 ]
	try foldrun sh -c 'sleep 0.3; echo f 1 >{out}'
	[ "$(figure wall_us "$OUT")" -ge 300000 ]
	[ "$(figure cpu_us "$OUT")" -lt 200000 ]
}

@test "the profiler is chosen by the command's name, or by --with" {
	v8='--cpu-prof --cpu-prof-dir=foldrun.profile'
	try foldrun --dry-run /opt/node app.js "it's" ''
	expect "/opt/node $v8 app.js 'it'\\''s' ''"
	try foldrun --dry-run deno run app.ts
	expect "deno run $v8 app.ts"
	try foldrun --dry-run --with bun ./mine run
	expect "./mine $v8 run"
	for python in python python3 .venv/bin/python3.12; do
		foldrun --dry-run $python a.py | grep -q "^py-spy record --full-filenames .* $python a.py$"
	done
	foldrun --dry-run java App | grep -q '^java -XX:StartFlightRecording=.*stackdepth=2048 App$'
	foldrun --dry-run nodes | grep -q '^perf record -g .* -- nodes$'
	foldrun --dry-run --with perf node | grep -q '^perf record -g .* -- node$'
	try foldrun --dry-run -n 2 -o runs node '--to={out},{out}'
	expect 'node --to=foldrun.profile,foldrun.profile'
	files_are
}

@test "misuse is refused before anything runs" {
	refused() {
		try foldrun "${@:2}" touch ran '{out}'
		expect_error "$1"
	}
	try foldrun -q
	expect_error 'there is no command'
	refused 'need -o DIR' -n 2
	refused 'need -o DIR' --base .
	refused 'need -o DIR' --append
	refused 'need --base' --together
	refused 'need --base' --new .
	refused 'takes no --with' --with node
	refused '"0" is not a whole number' -n 0 -o runs
	refused 'gone: No such' --base gone -o runs
	refused 'null: Not a directory' --base . --new /dev/null -o runs
	refused 'null: Not a directory' -n 1 -o /dev/null
	refused 'gone/out: ' -o gone/out
	TMPDIR=gone refused 'temporary file in gone'
	files_are
}

@test "a run that fails, is killed or leaves no samples is an error, and -o is left alone" {
	prepare
	put out 'old 1'
	fails() {
		try foldrun -q -o out "${@:2}"
		expect_error "$1"
	}
	fails '^foldrun: sh failed with the status 3$' sh -c 'echo f 1 >{out}; exit 3'
	fails 'sh was killed: Terminated' sh -c 'echo f 1 >{out}; kill $$'
	fails 'supervising process was killed' sh -c 'echo f 1 >{out}; kill -9 $PPID'
	fails 'status 0, but left no profile' true '{out}'
	fails 'left no profile' touch '{out}'
	fails 'left no profile' mkdir '{out}'
	fails 'profile with no samples' sh -c 'echo f 0 >{out}'
	fails 'run-1:2: no count in "m;g"' sh -c 'printf "m;f 1\nm;g" >{out}'
	fails 'no closing bracket' sh -c 'echo "$0" >{out}' '[{"name":"f","ph":"X","ts":0,"dur":5,"pid":1,"tid":1},'
	fails '^cpuprof2folded: ' sh -c 'head -c 300 "$0" >{out}' "$DATA/v8/phases.cpuprofile"
	fails '^foldrun: ./gone cannot be run: No such' ./gone '{out}'
	[ "$(cat out)" = 'old 1' ]
	files_are cur old out tmp
}

@test "a missing profiler is named, with how to get it" {
	try env PATH="$BUILD/bin" foldrun python3 app.py
	expect_error 'python3 is profiled by py-spy, which is not on PATH; .*pip install py-spy'
	try env PATH="$BUILD/bin" foldrun ./app
	expect_error 'by perf, .*linux-perf'
}

@test "under py-spy, it is the program's status that counts" {
	mkdir bin
	put bin/py-spy '#!/bin/sh' 'until [ "$1" = -o ]; do shift; done' 'echo f 1 >"$2"; shift 3; "$@"; exit $SPY'
	chmod +x bin/py-spy
	SPY=0 PATH=$PWD/bin:$PATH try foldrun --with python sh -c 'exit 3'
	expect_error 'sh failed under py-spy, with the status 3'
	SPY=1 PATH=$PWD/bin:$PATH try foldrun --with python true
	stacks_are 'f 1'
}

@test "two builds run six rounds after a warm-up, and take turns to go first" {
	prepare
	put old/n 100
	put cur/n 150
	echo unread | compare 'cat; echo noise; pwd | sed "s|.*/||" >>../log; printf "m;f $(cat n)\nm;g 500\n" >"$0"'
	[ -z "$(cat "$OUT" "$ERR")" ]
	[ "$(xargs <log)" = 'cur old old cur cur old old cur cur old old cur cur old' ]
	runs_are base/0{1..6} new/0{1..6}
	[ "$(figure round runs/new/05.folded.gz)" = 5 ]
	try foldgate -F json runs/base runs/new
	json_is '[.verdict, .findings[0].key]' '["regression","f"]'
	[ -z "$(ls -A tmp)" ]
}

@test "-n records one build, with no input, and --warmup discards runs" {
	feed 'input\n' foldrun -n 2 --warmup 1 -o runs/of/it sh -c 'cat >>n; echo >>n; echo f $(wc -l <n) >{out}'
	expect
	runs_are of/it/01 of/it/02
	[ "$(foldsort --no-header runs/of/it/01.folded.gz)" = 'f 2' ]
	[ "$(figure round runs/of/it/01.folded.gz)" = '' ]
	try foldrun --warmup 1 sh -c 'echo >>n; echo shown; echo f $(wc -l <n) >{out}'
	stacks_are 'f 5'
	stderr_says shown
}

@test "no run is overwritten: --append goes on after the last, and only in the same layout" {
	prepare
	compare 'echo f 1 >"$0"' -n 3
	compare 'echo f 2 >"$0"'
	expect_error 'runs: the directory is not empty; .*--append'
	rm runs/*/01.folded.gz
	compare 'echo f 2 >"$0"' -n 1 --append
	runs_are base/0{2..4} new/0{2..4}
	[ "$(figure round runs/base/04.folded.gz)" = 4 ]
	[ "$(foldsort --no-header runs/new)" = 'f 4' ]
	try foldrun --append -o runs true '{out}'
	expect_error 'it holds a comparison'
	try foldrun --append --base old -o runs/new true '{out}'
	expect_error 'it holds the runs of one build'
	try foldrun --append -o runs/new foldrun --append -o runs/new true '{out}'
	status_is 2
	grep -q 'another foldrun is recording there' "$ERR"
}

@test "a failed run names its side and round, shows its output, and leaves whole rounds" {
	prepare
	compare 'exit 5'
	expect_error '^foldrun: new, warm-up 1 of 1: sh failed with the status 5$'
	compare 'echo >>n; echo f 1 >"$0"; [ "$(cat ../cur/n | wc -l)" -lt 3 ] || { printf "no disk"; exit 7; }' --warmup 0
	status_is 2
	[ "$(cat "$ERR")" = $'no disk\nfoldrun: new, round 3 of 6: sh failed with the status 7' ]
	runs_are base/0{1,2} new/0{1,2}
	[ -z "$(ls -A tmp)" ]
}

@test "half a round is not kept when the second profile is bad, or cannot be stored" {
	prepare
	put old/n 1
	put cur/n -1
	compare 'echo f $(cat n) >"$0"' --warmup 0
	expect_error '/new-1:1: .*is negative'
	[ -z "$(ls -A runs)" ]
	compare 'touch ../runs/new; echo f 1 >"$0"' --warmup 0
	expect_error 'runs/new/01.folded.gz: Not a directory'
	runs_are new
}

@test "together, both runs are alive at once on the same CPU" {
	needs_linux
	prepare
	compare 'grep Cpus_allowed_list /proc/self/status >cpus
		for i in $(seq 600); do [ -s ../old/cpus -a -s ../cur/cpus ] && echo f 1 >"$0" && break; sleep 0.05; done' \
		--together -n 1 --warmup 0
	expect
	cmp old/cpus cur/cpus
	grep -Eq ':\s+[0-9]+$' old/cpus
}

# Each profile claims ten seconds, where the run's CPU time is some milliseconds.
@test "together, weights by the clock are scaled to the run's CPU time, and others are left alone" {
	needs_linux
	prepare
	put old/p '# foldtools unit=ms kind=time' 'f 7500' 'g 2500'
	put cur/p '# foldtools unit=ms kind=cpu' 'f 10000'
	compare 'cp p "$0"' --together -n 1 --warmup 0
	try foldsort --no-header runs/base
	awk -v cpu="$(figure cpu_us runs/base/01.folded.gz)" '{ w[NR] = $2 * 1000 }
		END { exit !(NR == 2 && (w[1] / w[2] - 3) ^ 2 < 1e-6 && ((w[1] + w[2]) / cpu - 1) ^ 2 < 1e-3) }' "$OUT"
	[ "$(foldsort --no-header runs/new)" = 'f 10000' ]
	rm -r runs
	compare 'cp p "$0"' -n 1 --warmup 0
	[ "$(foldsort --no-header runs/base | xargs)" = 'f 7500 g 2500' ]
}

@test "together, counts of samples keep their interval, so that the sides still have one rate" {
	needs_linux
	prepare
	put old/p '# foldtools unit=samples kind=wall interval_us=1000' 'f 10000'
	cp old/p cur/p
	compare 'sleep 0.1; cp p "$0"' --together -n 1 --warmup 0
	[ "$(figure interval_us runs/base/01.folded.gz)" = 1000 ]
	foldsort --no-header runs/base | awk '{ exit $2 >= 10000 }'
}

@test "together, the CPU is kept busy in place of the run that ends first" {
	needs_linux
	prepare
	put old/script 'echo $PPID >../pid'
	put cur/script 'until [ -s ../pid ]; do sleep 0.05; done' \
		'for i in $(seq 600); do awk "{ exit \$14 + \$15 < 3 }" /proc/$(cat ../pid)/stat && return; sleep 0.05; done' 'exit 1'
	compare '. ./script; echo f 1 >"$0"' --together -n 1 --warmup 0
	runs_are base/01 new/01
}

@test "together, a failed run ends its partner" {
	needs_linux
	prepare
	put old/script 'echo $$ >../pids; exec sleep 600'
	put cur/script 'until [ -s ../pids ]; do sleep 0.05; done; exit 4'
	compare '. ./script' --together --warmup 0
	expect_error 'new, round 1 of 6: sh failed with the status 4'
	all_is_gone
}

@test "what a run leaves running is ended, though it ignores SIGTERM or has a session of its own" {
	needs_linux
	prepare
	put stray 'trap "" TERM' 'sleep 600 & echo $! >>pids' 'echo $$ >>pids' wait
	put tidy 'trap "touch tidied; exit" TERM' 'echo $$ >>pids' 'sleep 600 & wait'
	: >pids
	try foldrun sh -c 'setsid sh stray & sh tidy & until [ $(wc -l <pids) = 3 ]; do sleep 0.05; done; echo f 1 >{out}'
	stacks_are 'f 1'
	[ -e tidied ]
	all_is_gone
}

@test "a script that ends by signalling its whole group does not hit foldrun" {
	try foldrun sh -c 'trap "" TERM; kill 0; echo f 1 >{out}'
	stacks_are 'f 1'
}

@test "a signal in the second round leaves the first, and no process or temporary file" {
	needs_linux
	prepare
	for signal in INT TERM HUP KILL; do
		rm -rf runs pids ./*/ran
		start --together --warmup 0 --base old --new cur -o runs sh -c \
			'echo f 1 >{out}; mkdir ran && exit; setsid sleep 600 & echo $! >>../pids; echo $$ >>../pids; wait'
		await has_lines 4 pids
		kill -s $signal "$JOB"
		finish
		status_is $((128 + $(kill -l $signal)))
		[ $signal != KILL ] || eventually all_is_gone
		all_is_gone
		runs_are base/01 new/01
	done
}

@test "in a single run, SIGINT gives the profile so far, and other signals leave nothing" {
	prepare
	signalled() {
		rm -f pids
		start -o out sh -c "$2"'; echo $$ >pids; while :; do sleep 0.05; done' '{out}'
		await test -s pids
		kill -s "$1" "$JOB"
		finish
		[ "$1" != KILL ] || eventually all_is_gone
		all_is_gone
	}
	signalled TERM 'echo f 1 >"$0"'
	status_is 143
	signalled KILL 'echo f 1 >"$0"'
	status_is 137
	signalled INT :
	expect_error 'sh was interrupted, and left no profile'
	files_are cur old pids tmp
	signalled INT 'trap "echo f 1 >\"\$0\"; exit 130" INT'
	expect
	[ "$(tail -n 1 out)" = 'f 1' ]
}

@test "at a shell, the command reads the terminal, Ctrl-Z suspends it, and Ctrl-C spares the pipeline" {
	foldrun --version | grep -q foldrun
	put app 'trap "echo f 1 >$1; exit 130" INT' 'while read -r word; do echo "got-$word"; done'
	python3 "$LIB/typist.py" \
		'prompt>' $'foldrun sh app {out} | foldsort --no-header\n' \
		'' $'one\n' got-one $'\032' Stopped '' 'prompt>' $'fg\n' 'foldrun sh' $'two\n' got-two $'\003' \
		'f 1' '' 'prompt>' $'echo "then-$?"\n' then-0 ''
}

@test "a terminal is shown the round, the time left, and what to run next" {
	try python3 "$LIB/terminal.py" 80 foldrun --base . -n 2 -o 'my runs' sh -c 'echo f 1 >{out}'
	shows 'foldrun: warm-up 1 of 1'
	grep -Eq 'round 2 of 2, [0-9]+:[0-9]{2} left' "$OUT"
	shows $'\r\033[K'"foldrun: for the verdict, run: foldgate 'my runs/base' 'my runs/new'"
	try python3 "$LIB/terminal.py" 80 foldrun -q --base . -n 1 -o quiet sh -c 'echo f 1 >{out}'
	expect
}

@test "Node's workers and forked children are summed with it" {
	needs node
	prepare
	put app.js 'const { Worker, isMainThread } = require("worker_threads");' \
		'const name = !isMainThread ? "inWorker" : process.send ? "inChild" : "inMain";' \
		'if (name == "inMain") { new Worker(__filename); require("child_process").fork(__filename) }' \
		'eval(`(function ${name}() { let h = 0; for (let i = 0; i < 3e7; i++) h = (h * 31 + i) | 0; return h })()`)'
	try foldrun -X -gname node app.js
	status_is 0
	for name in inMain inWorker inChild; do shows ";$name"; done
	files_are app.js cur old tmp
}

@test "Node gives its profile at SIGINT if it then exits by itself, and is otherwise told to" {
	needs node
	for handler in '' 'process.on("SIGINT", () => process.exit())'; do
		rm -f ready
		start node -e "$handler; fs.writeFileSync('ready', ''); setInterval(() => {}, 1000)"
		await test -e ready
		kill -s INT "$JOB"
		finish
		[ -n "$handler" ] || expect_error "left no profile; .*process.on\('SIGINT'"
	done
	status_is 0
	shows 'kind=time'
}
