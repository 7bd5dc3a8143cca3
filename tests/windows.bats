#!/usr/bin/env bats
# What all converters do with time and with threads.
load lib/helpers

# Eight samples, 250 ms apart: boot, boot, serve, idle, and serve four times.
PHASES=$DATA/v8/phases.cpuprofile

window() {
	try cpuprof2folded -g name "$@" "$PHASES"
}

@test "a window holds its start and not its end, in any spelling" {
	for from in 0.25 250ms 250000us 25e7ns 12.5% -1.5s -75%; do
		window --from "$from" --to 1s
		expect 'boot 250000' 'serve 250000'
	done
	window --to 100%
	expect 'boot 500000' 'serve 1250000'
	window --from -0 -H
	expect '# foldtools unit=us kind=time samples=1 duration_us=250000 interval_us=250000 idle=0 threads=1' 'serve 250000'
}

@test "adjacent windows sum to the whole, in every converter" {
	while read -r tool file options; do
		# shellcheck disable=SC2086
		set -- "$tool" -q $options "$DATA/$file"
		"$@" >whole
		"$@" --to 40% >first
		"$@" --from 40% >second
		[ -s first ]
		[ -s second ]
		foldsort first second | cmp - whole
		"$@" --slice 7% | foldfilter --hide '^\[[0-9.]+s]$' | cmp - whole
	done <<-LIST
		cpuprof2folded demo/after.cpuprofile.gz
		cpuprof2folded demo/after.cpuprofile.gz -w deltas --by-thread
		cpuprof2folded v8/negative-delta.cpuprofile --max-gap 1 --idle
		gecko2folded gecko/shared-flags.json -w time --categories
		perf2folded perf/chains.txt
		speedscope2folded speedscope/evented.json
		stackprof2folded stackprof/wall.json -w time
	LIST
}

@test "time 0 is the first sample of any thread, wanted or not" {
	printf '%s 1 %s: 1 cycles:\n\t10 %s\n\n' early 5.0 a late 6.0 b late 7.0 c >in
	try perf2folded -t late --from 1.5 in
	expect 'c 1'
}

@test "the threads of a trace, and the processes of Firefox, share a clock" {
	jq '. as $p | [0, 1] | map({name: "CpuProfile", pid: 1, tid: ., args: {data: {cpuProfile: ($p + {startTime: (. * 2e6)})}}})' "$PHASES" >trace
	try cpuprof2folded -g name --by-thread --ids --from 1.75 --to 2.25 trace
	expect '[main 1/0];serve 250000' '[main 1/1];boot 250000'
	jq '.meta.startTime = 1e12 | . + {processes: [.meta.startTime += 5000 | .threads[].name = "child"]}' "$DATA/gecko/time-gaps.json" >gecko
	try gecko2folded --by-thread --from 5 -g file gecko
	shows '[child]'
	lacks '[main]'
}

@test "slices come after the thread, and sort in order of time" {
	window --slice 1s --by-thread --from 0.25
	expect '[main];[0000.000s];boot 250000' '[main];[0000.000s];serve 250000' '[main];[0001.000s];serve 1000000'
	printf 'a 1 %s: 1 cycles:\n\t10 f\n\n' 1.0 9001.0 10001.0 >long
	try perf2folded --slice 1000 long
	expect '[00000.000s];f 1' '[09000.000s];f 1' '[10000.000s];f 1'
	try perf2folded --slice 1ms long
	expect_error 'over a million slices'
}

@test "an empty window tells the duration, and a profile with no times is an error" {
	window --from 60
	expect_warning 'the window is empty; .*duration is 2.000 s'
	try cpuprof2folded --slice 1 "$DATA/v8/heap-orphan.heapprofile"
	expect_error 'no times'
	for bad in --from=1m --to=101% --slice=0 --slice=-1 --from= --to=1e30; do
		window "$bad"
		expect_error "^cpuprof2folded: ${bad%=*}: .* is not"
	done
}

@test "--ids adds a process's id, or else the file's name" {
	cp "$PHASES" CPU.20260101.120000.71.0.001.cpuprofile
	cp "$PHASES" other
	try cpuprof2folded --by-thread --ids --to 0.1 -g name CPU.* other
	expect '[main 71/0];boot 250000' '[main other];boot 250000'
	window --ids
	expect_error '--ids needs --by-thread'
}

@test "one long gap that holds weight gets a warning" {
	jq '.timeDeltas[5] = 30000000' "$PHASES" >in
	try cpuprof2folded -g name in
	expect_warning 'in: one gap of 30000.0 ms, at 1.000 s, holds 95% of the thread "main"' 'boot 500000' 'serve 31000000'
	for option in -wsamples --to=1s; do
		try cpuprof2folded "$option" in
		succeeded
	done
	jq '.timeDeltas[4] = 30000000' "$PHASES" >idle
	try cpuprof2folded idle
	succeeded
}
