#!/usr/bin/env bats
load lib/helpers

V8=$DATA/v8

# edited FILE FILTER [OPTION]...: converts a fixture after jq has changed it.
edited() {
	jq -c "$2" "$V8/$1" >in.json
	try cpuprof2folded "${@:3}" in.json
}

@test "each sample takes the gap after it, and the last the lower median" {
	try cpuprof2folded --idle "$V8/first-delta.cpuprofile"
	expect '(idle) 1000' 'a (/srv/app/x.js:1:1) 1000' 'b (/srv/app/x.js:2:1) 3000'
	edited first-delta.cpuprofile '.samples = [3] | .timeDeltas = [70.5]' -g name
	expect 'a 70.5'
}

@test "samples are put in time order" {
	try cpuprof2folded -g name "$V8/negative-delta.cpuprofile"
	expect 'a 1800' 'b 1000' 'c 200'
	edited first-delta.cpuprofile '.samples = [range(99) | 3] + [4] | .timeDeltas = [range(99) | -10] + [-7]' -g name
	expect 'a 990' 'b 7'
}

@test "-w deltas and -w samples" {
	try cpuprof2folded -g name -w deltas "$V8/negative-delta.cpuprofile"
	expect 'a 1300' 'b 1000' 'c 0'
	try cpuprof2folded -g name -w samples "$V8/negative-delta.cpuprofile"
	expect 'a 2' 'b 1' 'c 1'
}

@test "a real profile's total is conserved" {
	gzip -dc "$DATA/demo/after.cpuprofile.gz" >in
	want=$(jq '[.timeDeltas[] | [., 0] | max] | add' in)
	[ "$(cpuprof2folded --idle -w deltas in | awk '{ s += $NF } END { printf "%.0f", s }')" = "$want" ]
	cpuprof2folded in | foldsort -c
}

@test "parent links, and keys and ids in any order" {
	try cpuprof2folded -g name "$V8/parent-links.cpuprofile"
	expect 'a 1000' 'a;b 3000'
	edited parent-links.cpuprofile '(.. | numbers | select(. == 900)) = 9000000000' -g name
	expect 'a 1000' 'a;b 3000'
}

@test "lines come out in byte order, though a subtree's are not adjacent" {
	edited first-delta.cpuprofile '.nodes[1:][].callFrame.url = "" | .nodes[1].callFrame.functionName = "f2"
		| .nodes[2] += {children: [4]} | .nodes[2].callFrame.functionName = "f" | .nodes[0].children = [2, 3]'
	expect 'f 1000' 'f2 1000' 'f;b 3000'
}

@test "hit counts stand in for missing samples" {
	try cpuprof2folded -g name "$V8/hitcount-only.cpuprofile"
	expect 'a 1000' 'b 3000'
	edited hitcount-only.cpuprofile '.endTime = 0'
	expect_error 'use -w samples'
}

@test "odd names stay one frame, on one line, in valid UTF-8" {
	try cpuprof2folded -g name "$V8/odd-names.cpuprofile"
	expect '(idle) 1000' 'RegExp: ^(\w+):(\d+)_7 1000' 'back\slash 1000' 'lone�x 1000' 'lone�y 1000' 'nul z 1000' 'two lines 1000'
}

@test "no frame reads back as a comment, a diff, or with a path that it lacks" {
	while IFS=/ read -r name frame; do
		edited first-delta.cpuprofile ".samples = [3, 2, 2] | .nodes[2].callFrame = {functionName: \"$name\"}"
		expect "$frame 1000"
	done <<-'LIST'
		# x/#_x
		#/#_
		worker 1.5/worker_1.5
		CC (Free Snow White)/CC_(Free Snow White)
		a - b:3/a_- b:3
		a - (unknown)/a -_(unknown)
		a - (unknown):0/a_- (unknown):0
		(a - <internal:b)/(a_- <internal:b)
		ab(c - <internal:d)/ab(c_- <internal:d)
		a - <internal:b (c)/a_- <internal:b_(c)
		thread (12)/thread (12)
		 /(anonymous)
		\ud83d\ude00 /😀
	LIST
}

@test "any name that is pieced together from the dialects changes in spaces alone, and has no file" {
	jq -n '["a", "(", ")", " (", " - ", "../", ":1", "(unknown)", ""] | [combinations(5) | add | select(test("^[^ ].*[^ ]$"))] | unique' >names.json
	jq '{nodes: ([{id: 1, callFrame: {functionName: "(root)"}, children: [keys[] + 2]}] +
		[to_entries[] | {id: (.key + 2), callFrame: {functionName: .value}}]),
		samples: [keys[] + 2], timeDeltas: map(1), startTime: 0, endTime: (length + 1)}' names.json >names.cpuprofile
	cpuprof2folded -w samples names.cpuprofile >names.folded
	diff <(jq -r '.[]' names.json | LC_ALL=C sort) <(sed 's/ 1$//; y/_/ /' names.folded | LC_ALL=C sort)
	foldagg -g name names.folded | cmp - names.folded
}

@test "URLs" {
	while read -r url path; do
		edited first-delta.cpuprofile ".samples = [3, 2, 2] | .nodes[2].callFrame.url = \"$url\""
		expect "a ($path:1:1) 1000"
	done <<-'LIST'
		file:///a%20b/c;d.js /a b/c:d.js
		file:///C:/x.js C:/x.js
		file://host/share/x.js //host/share/x.js
		http://h/a%20b.js?v=3 http://h/a%20b.js?v=3
		/app/(group)/x.js /app/(group)/x.js
		/odd)/x.js /odd%29/x.js
	LIST
}

@test "a protocol reply, and --lines" {
	try cpuprof2folded --lines "$V8/ticks.cpuprofile"
	expect 'main (C:/my app/x.js:1) 1000' 'main (C:/my app/x.js:1);sum (C:/my app/x.js:12) 666' \
		'main (C:/my app/x.js:1);sum (C:/my app/x.js:14) 334'
}

@test "old Bun gives executed lines, and new Bun definitions" {
	try cpuprof2folded "$V8/bun-sample-positions.cpuprofile"
	expect 'a (/srv/my app/x.js) 1000' 'a (/srv/my app/x.js:4) 1000' 'a (/srv/my app/x.js:6) 1000'
	edited bun-sample-positions.cpuprofile '.nodes[1].positionTicks = [] | .samples = [2, 2, 2]'
	expect 'a (/srv/my app/x.js:5:13) 3000'
}

@test "Bun's long gaps are idle, and --max-gap sets the factor for any file" {
	sleepy='.samples = [2, 2, 2, 2] | .timeDeltas = [1000, 1000, 1000, 50000]'
	edited bun-sample-positions.cpuprofile "$sleepy" -g name --idle
	expect_warning 'Bun takes no samples' '(idle) 49000' 'a 4000'
	edited bun-sample-positions.cpuprofile "$sleepy" -g name --max-gap 0
	expect 'a 53000'
	try cpuprof2folded -g name --max-gap 2 "$V8/first-delta.cpuprofile"
	expect_warning 'long gap' 'a 1000' 'b 1000'
	try cpuprof2folded --max-gap 2 -w samples "$V8/first-delta.cpuprofile"
	expect_error 'only to -w time'
}

@test "a profile with V8's own states is not Bun's, even on a Unix clock" {
	edited phases.cpuprofile '.startTime = 1800000000000000'
	expect 'boot (/srv/app.js:1:1) 500000' 'serve (/srv/app.js:9:1) 1250000'
}

@test "the legacy tree" {
	try cpuprof2folded "$V8/legacy-tree.cpuprofile"
	expect 'a (a.js:2:5) 1000' 'a (a.js:2:5);b (a.js:7) 3000'
	edited legacy-tree.cpuprofile 'del(.samples, .timestamps) | .endTime = 103' -g name
	expect 'a 1000000' 'a;b 1000000'
}

@test "Hermes" {
	try cpuprof2folded --idle --by-thread "$V8/hermes.json"
	expect '[js];(idle) 1000' '[js];a (app.bundle:1:5) 1000' '[js];a (app.bundle:1:5);b (app.bundle:2:5) 3000'
}

@test "a heap profile counts bytes, and takes no option about time" {
	try cpuprof2folded -g name "$V8/heap-orphan.heapprofile"
	expect 'a 4096' 'a;b 8192'
	for option in -wtime --max-gap=0 --lines; do
		try cpuprof2folded "$option" "$V8/heap-orphan.heapprofile"
		expect_error 'heap profile'
	done
	try cpuprof2folded "$V8/heap-orphan.heapprofile" "$V8/first-delta.cpuprofile"
	expect_error 'us, which cannot be summed with the bytes'
}

@test "a trace's chunks are joined by process and id" {
	try cpuprof2folded -g name "$V8/same-id-two-pids.json"
	expect 'a 1000' 'b 3000'
	try cpuprof2folded -g name "$V8/empty-chunks.json"
	expect 'a 1000'
	try cpuprof2folded -g name "$V8/unterminated.json"
	expect_warning 'no closing bracket' 'a 1000'
}

@test "chunks are sorted, and of overlapping profiles the fullest is kept" {
	try cpuprof2folded --by-thread "$V8/two-profilers.json"
	expect_warning '"Renderer" overlap' '[Renderer];a 200' '[Renderer];b 300' '[main];whole 7'
	edited two-profilers.json '(.. | numbers) |= tostring'
	expect_warning overlap 'a 200' 'b 300' 'whole 7'
}

@test "-t selects threads, and --list describes them" {
	cp "$V8/two-profilers.json" t.json
	try cpuprof2folded -q -t '^ma' t.json
	expect 'whole 7'
	try cpuprof2folded -q -t typo t.json
	expect_error '"typo"; the threads are: Renderer, main'
	cp "$V8/first-delta.cpuprofile" CPU.20260101.120000.77.2.001.cpuprofile
	cp "$V8/first-delta.cpuprofile" CPU.20260101.120000.77.0.001.cpuprofile
	try cpuprof2folded -l CPU*
	expect $'file\tthread\tsamples\tduration_us\tinterval_us\ttotal\tidle\tunit' \
		$'CPU.20260101.120000.77.0.001.cpuprofile\tmain\t3\t5000\t1000\t5000\t1000\tus' \
		$'CPU.20260101.120000.77.2.001.cpuprofile\tworker\t3\t5000\t1000\t5000\t1000\tus'
}

@test "files are summed, however they were saved" {
	{ printf '\xef\xbb\xbf' && jq . "$V8/first-delta.cpuprofile" | sed $'s/$/\r/'; } >windows
	iconv -f UTF-8 -t UTF-16 "$V8/first-delta.cpuprofile" | gzip >wide
	try cpuprof2folded -g file windows wide
	expect '/srv/app/x.js 8000'
}

@test "what names no node goes under (unknown), and the root has no stack" {
	edited parent-links.cpuprofile '.samples = [900, 33, 1] | .nodes[1].parent = 44' -g name
	expect_warning 'name no node' '(no stack) 1000' '(unknown) 3000' '(unknown);b 1000'
}

@test "no samples is a warning, and a trace with no profile an error" {
	edited first-delta.cpuprofile '.samples = [] | .timeDeltas = []'
	expect_warning 'no samples'
	feed '{"traceEvents":[{"name":"x"}]}' cpuprof2folded
	expect_error 'no CPU profile; record one'
}

@test "unequal samples and deltas are an error, but not for -w samples" {
	try cpuprof2folded "$V8/short-deltas.cpuprofile"
	expect_error '4 samples but 2 time deltas'
	try cpuprof2folded -g name -w samples "$V8/short-deltas.cpuprofile"
	expect 'a 2' 'b 2'
}

@test "a damaged profile is one error" {
	while IFS=/ read -r filter message; do
		edited parent-links.cpuprofile "$filter"
		expect_error "^cpuprof2folded: in.json: .*$message"
	done <<-'LIST'
		.nodes[2].parent = 900/cycle
		.nodes[2].children = [70]/two parents
		.nodes[2].id = 900/two nodes have the id 900
		del(.nodes[1].id)/byte [0-9]+: a node has no "id"
		.nodes = 5/"nodes" has a number in place of an array
		.samples[0] = 1.5/not a whole number
		.timeDeltas[1] = 1e30/out of range
		del(.nodes)/not a V8 profile
	LIST
}

@test "other files are named" {
	try cpuprof2folded "$DATA/gecko/git-url.json"
	expect_error 'gecko2folded'
	feed '{"snapshot":{"meta":{}},"nodes":[1,2]}' cpuprof2folded
	expect_error 'heapsnapshot'
	feed 'main;f 1\n' cpuprof2folded
	expect_error 'stdin: byte [0-9]+: not valid JSON'
	feed '' cpuprof2folded
	expect_error 'empty'
	cat "$V8/first-delta.cpuprofile" "$V8/first-delta.cpuprofile" >two
	try cpuprof2folded two
	expect_error 'trailing garbage'
}

@test "a long name with escapes is the same wherever chunks divide it" {
	python3 - "$V8/first-delta.cpuprofile" <<-'PYTHON'
		import json, subprocess, sys
		profile = json.load(open(sys.argv[1]))
		for pad in range(25):
		    name = "x" * pad + '😀\\"é' * 3000
		    profile["nodes"][2]["callFrame"] = {"functionName": name}
		    done = subprocess.run(["cpuprof2folded"], input=json.dumps(profile).encode(), stdout=-1)
		    assert name + " 1000" in done.stdout.decode().split("\n"), pad
	PYTHON
}

# hermes FRAME...: converts one sample on each of these children of the root.
hermes() {
	printf '%s\n' "$@" | jq -s '{samples: [keys[] | {ts: "\(. * 1000)", pid: 1, tid: "2", sf: (. + 2)}],
		stackFrames: ({"1": {name: "[root]"}} + (to_entries | map({"\(.key + 2)": (.value + {parent: 1})}) | add))}' >in.json
	try cpuprof2folded in.json
}

@test "a Hermes function is one frame, and those of a release build stay apart" {
	hermes '{"name":"draw(a.js:40:9)","funcLine":"38","funcColumn":"14"}' '{"funcColumn":14,"funcLine":38,"name":"draw(a.js:44:3)"}' \
		'{"name":"","funcVirtAddr":"120","offset":"4"}' '{"name":"","funcVirtAddr":"120","offset":"9"}' \
		'{"name":"","funcVirtAddr":"0","offset":"8"}' '{"name":"[Native] map"}'
	expect '(anonymous) (bytecode:1:1) 1000' '(anonymous) (bytecode:1:121) 2000' '[Native] map 1000' 'draw (a.js:38:14) 2000'
}

@test "the root is the first node, whatever its name, and a sample on Hermes's is idle" {
	for name in root '' main; do
		edited phases.cpuprofile ".nodes[0].callFrame.functionName = \"$name\"" -g name
		expect 'boot 500000' 'serve 1250000'
	done
	edited phases.cpuprofile '.nodes[0].callFrame += {functionName: "[root]", url: "[root]"} | .samples[0] = .nodes[0].id' -g name --idle
	expect '(idle) 500000' 'boot 250000' 'serve 1250000'
	edited phases.cpuprofile '.nodes |= map(select(.callFrame.url > "")) | .samples[3] = .samples[0]' -g name
	expect 'boot 750000' 'serve 1250000'
}

@test "a chunk's deltas count once, inside its profile, beside it or both" {
	for chunk in '{cpuProfile: ., timeDeltas}' '{timeDeltas, cpuProfile: .}' '{cpuProfile: .}' '{cpuProfile: ., timeDeltas: []}' \
		'{cpuProfile: del(.timeDeltas), timeDeltas}'; do
		edited phases.cpuprofile "[{name: \"ProfileChunk\", id: 1, args: {data: $chunk}}]" -g name
		expect 'boot 500000' 'serve 1250000'
	done
}

@test "a page's own marks are no profiles, and rename no thread" {
	marks='(["Profile", "ProfileChunk", "CpuProfile", "thread_name"][] | {name: ., cat: "blink.user_timing", id: 1, pid: 1, tid: 9})'
	edited phases.cpuprofile "[$marks]"
	expect_error 'no CPU profile'
	edited phases.cpuprofile "[{name: \"thread_name\", pid: 1, tid: 2, args: {name: \"ui\"}},
		{name: \"Profile\", id: 1, pid: 1, tid: 2, args: {data: {cpuProfile: .}}}, $marks]" -g file --by-thread
	expect '[ui];/srv/app.js 1750000'
}

@test "--hot-lines gives self weight by line, and leaves the stacks alone" {
	edited phases.cpuprofile '.nodes[2].positionTicks = [{line: 12, ticks: 4}, {line: 10, ticks: 1}]' --hot-lines
	expect '# foldtools-line 12 1000000 serve (/srv/app.js:9:1)' '# foldtools-line 10 250000 serve (/srv/app.js:9:1)' \
		'boot (/srv/app.js:1:1) 500000' 'serve (/srv/app.js:9:1) 1250000'
}
