#!/usr/bin/env bats
load lib/helpers

GECKO=$DATA/gecko

# edited FILE FILTER [OPTION]...: converts a fixture after jq has changed it.
edited() {
	jq -c "$2" "$GECKO/$1" >in.json
	try gecko2folded "${@:3}" in.json
}

@test "a raw file's child process, with rows before their schema and libraries last" {
	try gecko2folded --by-thread --idle "$GECKO/raw-child.json"
	expect '[Web Content/GeckoMain];Wait 1' '[Web Content/GeckoMain];Window.setTimeout;fib (http://h/a.js:1:13) 3'
	try gecko2folded -g name --addresses keep "$GECKO/raw-child.json"
	expect 'Window.setTimeout;fib 1' 'Window.setTimeout;fib;libxul.so+0x2010 2'
}

@test "location strings" {
	try gecko2folded --addresses keep "$GECKO/locations.json"
	expect '(anonymous) (http://h:8000/a.js:12:76) 1' '(no stack) 1' '0x7f00aa10 1' 'A::b() (libx.so) 1' \
		'GetService @mozilla.org/x:1 1' 'Reflow http://h:8000 1' 'e (http://h/a.html line 10 > eval:1:19) 1' \
		'f (libx.so) 1' 'g (libx.so) 1' 'h (libx.so) 1' 'http://h:8000/a.html 1' 'k (http://h/b.js:4:2) 1' \
		'map (self-hosted:440:22) 1' 'nofile_(http://h/a.js) 1' 'old (http://h/a.js:3) 1' \
		'operator()(int) const_(in a (1).so) 1' 'p (http://h/x (copy).js:1:2) 1' \
		'rb (git:github.com/example/app:lib/app.rb:v1.2.0:12) 1' 'rb2 (git:github.com/e/a:x.rb:1234567:12) 1' \
		'run (http://h:8000/a.js:3:9) 2' 'semi:colon 日本語 (http://h/a.js:7:28) 1'
}

@test "the oldest raw and processed layouts" {
	try gecko2folded --addresses keep "$GECKO/raw-v3.json"
	expect 'js::RunScript;run (a.js:3);get Node.nodeType;libc.so+0x10 1'
	try gecko2folded --js "$GECKO/raw-v3.json"
	expect 'run (a.js:3);get Node.nodeType 1'
	try gecko2folded "$GECKO/processed-v10.json"
	expect 'run (a.js:3:9) 2' 'run (a.js:3:9);libc.so+0x10 3'
}

@test "shared tables with flags, in which 0 is not a value" {
	try gecko2folded "$GECKO/shared-flags.json"
	expect 'main;(anonymous) (a.js:1:1) 1' 'main;parse (a.js:3:9) 5' 'main;parse (a.js:3:9);libz.so+0x1104 1'
}

@test "key order and the JSLB container change nothing" {
	for file in git-url samply shared-flags time-gaps; do
		gecko2folded --idle -w time <"$GECKO/$file.json" >want
		[ -s want ]
		jq -S . "$GECKO/$file.json" | gecko2folded --idle -w time | cmp - want
		python3 "$LIB/jslb.py" <"$GECKO/$file.json" | gzip | gecko2folded --idle -w time | cmp - want
	done
}

@test "a child process waits for its parent's categories and units" {
	edited raw-child.json '{processes, threads, libs, meta}' -g name -w cpu
	expect 'Window.setTimeout;fib 55'
}

@test "a damaged JSLB container is one error" {
	pack() { PYTHONPATH=$LIB python3 -c "import jslb, sys; sys.stdout.buffer.write(jslb.container($1, 0))" >in; }
	pack "[(10, b'{\"threads\":{\"\$s\":0}}')]"
	try gecko2folded in
	expect_error 'cycle'
	pack "[(10, b'{\"threads\":{\"\$s\":7}}')]"
	try gecko2folded in
	expect_error 'names no JSLB slab'
	pack "[(10, b'{\"x\":[{\"\$s\":%d},{\"\$s\":%d}]}' % (i, i)) for i in range(1, 40)] + [(10, b'1')]"
	try gecko2folded in
	expect_error 'too many times'
}

@test "idle is inherited, and judged before any filter" {
	try gecko2folded -g name "$GECKO/idle-frame.json"
	expect 'main;poll 2'
	try gecko2folded --js "$GECKO/idle-frame.json"
	expect '(no stack) 2'
	try gecko2folded --idle --categories --by-thread "$GECKO/idle-frame.json"
	expect '[app/main];[Idle];main;poll 5' '[app/main];[Idle];main;wait;0xab 4' '[app/main];[Other];main;poll 2'
}

@test "--js and --native give weight to the nearest caller kept" {
	try gecko2folded -g name --js "$GECKO/git-url.json"
	expect 'App#boot 2' 'App#boot;App#load 7' 'Job#run 4'
	try gecko2folded -g name --native "$GECKO/git-url.json"
	expect '(no stack) 4' 'Array#each 9'
	try gecko2folded --js --native "$GECKO/git-url.json"
	expect_error 'only one of'
}

@test "-w time, from times or from their deltas" {
	try gecko2folded -g name -w time "$GECKO/time-gaps.json"
	expect_warning 'one gap of 1000.0 ms, at 0.003 s, holds 100%' 'main;read 1000000' 'main;spin 4000'
	try gecko2folded -g name -w time -t main "$GECKO/shared-flags.json"
	expect 'main;(anonymous) 2000' 'main;parse 3500' 'main;parse;libz.so+0x1104 2000'
}

@test "-w cpu skips the first row, and loses nothing to rounding" {
	try gecko2folded -g name -w cpu --idle "$GECKO/shared-flags.json"
	expect 'main;(anonymous) 2000' 'main;wait 1'
	try gecko2folded -g name -w cpu "$GECKO/raw-child.json"
	expect 'Window.setTimeout;fib 55'
}

@test "allocations, from markers or from tables, without frees" {
	try gecko2folded -g name -w js-alloc "$GECKO/raw-child.json"
	expect 'Window.setTimeout;fib 56'
	try gecko2folded -g name -w native-alloc "$GECKO/shared-flags.json"
	expect 'main;parse 64' 'main;parse;libz.so+0x1104 32'
}

@test "a weight that the file lacks is an error" {
	for weight in cpu js-alloc native-alloc; do
		try gecko2folded -w "$weight" "$GECKO/git-url.json"
		expect_error "which -w $weight needs"
	done
	try gecko2folded -w time "$GECKO/raw-v3.json"
	expect_error 'which -w time needs'
}

@test "the file's own weights: milliseconds become microseconds, and units do not mix" {
	edited big-weights.json '.threads[0].samples += {weightType: "tracing-ms", weight: [1.25, 6e9]}'
	expect 'main;parse 1250' 'main;render 6000000000000'
	edited git-url.json '.threads[0].samples.weightType = "bytes"'
	expect_error 'bytes and samples cannot be summed'
	edited big-weights.json '.threads[0].samples.weight[1] = -2'
	expect_error 'negative weight.*comparison'
}

@test "equal offsets in two libraries stay apart, until symbols name them" {
	cp "$GECKO/samply.json" p.json
	try gecko2folded p.json
	expect 'app+0x1010;app+0x1104 2' 'app+0x1010;app+0x1108 3' 'app+0x1010;libz.so+0x1104 1'
	try gecko2folded --symbols "$GECKO/samply.syms.json" p.json
	expect 'main (app);libz.so+0x1104 1' 'main (app);parse (app) 5'
	gzip p.json
	cp "$GECKO/samply.syms.json" p.json.syms.json
	try gecko2folded --addresses drop p.json.gz
	expect 'main (app) 1' 'main (app);parse (app) 5'
}

@test "symbols of another build get a warning, and broken ones an error" {
	sed s/aaaaaaaa-/cccccccc-/ "$GECKO/samply.syms.json" >other
	try gecko2folded -g file --symbols other "$GECKO/samply.json"
	expect_warning 'other: these symbols match no address' 'app 5' 'app;libz.so 1'
	jq '.data[0].symbol_table[0].symbol = 99' other >broken
	try gecko2folded --symbols broken "$GECKO/samply.json"
	expect_error 'broken: .*names no string'
}

@test "--list" {
	try gecko2folded -l <"$GECKO/raw-child.json"
	expect $'file\tthread\tsamples\tduration_us\tinterval_us\ttotal\tidle\tunit' \
		$'stdin\tWeb Content/GeckoMain\t5\t5000\t1000\t4\t1\tsamples'
}

@test "a null frame, or a newer version, costs only a warning" {
	try gecko2folded "$GECKO/null-frame.json"
	expect_warning 'frame index' '(unknown) 1' 'main;run 3'
	try gecko2folded "$GECKO/newer-version.json"
	expect_warning 'version 99 is newer' 'main (app) 1'
	edited big-weights.json '.meta.preprocessedProfileVersion = 76'
	expect_warning 'version 76 is newer' 'main;parse 3000000' 'main;render 1500000'
}

@test "a damaged profile is one error" {
	while IFS=/ read -r filter message; do
		edited big-weights.json ".threads[0] |= ($filter)"
		expect_error "^gecko2folded: in.json: .*$message"
	done <<-'LIST'
		.stackTable.prefix[0] = 1/row 0 of stackTable.*cycle
		.stackTable.prefix[1] = 1/row 1 of stackTable.*cycle
		.samples.stack[1] = 3/row 1 of samples.*names nothing
		.frameTable.func[1] = 9/names no function
		.frameTable.category[1] = 9/row 1 of frameTable
		.funcTable.name[1] = 9/names no string
		.samples.weight = [1]/unequal length
		.samples.time = [1]/unequal length
		.stackTable.length = 9/has the length 9
		.samples.stack[0] = "x"/a string in place of a number
		del(.samples)/no "samples"
		del(.frameTable)/no frames
	LIST
	edited time-gaps.json '.meta.version = 2'
	expect_error 'too old'
}

@test "other files are named" {
	for file in first-delta.cpuprofile ticks.cpuprofile unterminated.json heap-orphan.heapprofile; do
		try gecko2folded "$DATA/v8/$file"
		expect_error 'cpuprof2folded'
	done
	feed '{"name":"package"}' gecko2folded
	expect_error 'not a Gecko profile'
}

@test "a function that the viewer has mapped is in its original source, if its flags say so" {
	mapped='.shared.sourceLocationTable = {source: [.shared.sources.filename | length], line: [40], column: [3]} |
		.shared.sources.filename += [.shared.stringArray | length] | .shared.stringArray += ["src/sum.ts"] |
		.shared.funcTable.originalLocation = (.shared.funcTable.name | map(0))'
	edited shared-flags.json "$mapped"
	succeeded
	lacks sum.ts
	edited shared-flags.json "$mapped | .shared.funcTable.flags[0] += 64"
	shows 'main (src/sum.ts:40:3)'
}

@test "a file with no categories has the viewer's" {
	edited time-gaps.json 'del(.meta.categories) | .threads[0].frameTable.data |= [.[0] + [0, 0, 0, 0, 3], .[1] + [0, 0, 0, 0, 1], .[2] + [0, 0, 0, 0, 99]]' -g name --categories --idle
	shows '[Idle];main;'
	shows '[JavaScript];main;'
}

@test "offsets in a file are no times" {
	edited time-gaps.json '.meta.sampleUnits = {time: "bytes"}' -w time
	expect_error 'offsets in bytes and no times'
	try gecko2folded --from 1 in.json
	expect_error 'no times'
}

@test "strings under stringTable._array are a processed thread's" {
	gecko2folded "$GECKO/git-url.json" >want
	edited git-url.json '.threads[] |= (.stringTable = {_array: .stringArray, _stringToIndex: {}} | del(.stringArray))'
	succeeded
	[ -s want ]
	cmp want "$OUT"
}

@test "--lines gives a frame the line that was running, in a raw and in a processed file" {
	tables='"stackTable":{"prefix":[null,0,0],"frame":[0,1,2],"length":3},"samples":{"stack":[1,2,2],"time":[0,1,2],"length":3}'
	put in "{\"meta\":{\"preprocessedProfileVersion\":48},\"threads\":[{$tables,\"stringArray\":[\"m\",\"f\",\"a.js\"]," \
		'"frameTable":{"func":[0,1,1],"line":[null,6,7],"length":3},' \
		'"funcTable":{"name":[0,1],"isJS":[true,true],"fileName":[2,2],"lineNumber":[1,5],"columnNumber":[1,9],"length":2}}]}'
	try gecko2folded --lines in
	expect 'm (a.js);f (a.js:6) 1' 'm (a.js);f (a.js:7) 2'
	put in '{"meta":{"version":27},"threads":[{"stringTable":["f (a.js:5:9)"],"frameTable":{"schema":{"location":0,"line":1},"data":[[0,6]]},' \
		'"stackTable":{"schema":{"prefix":0,"frame":1},"data":[[null,0]]},"samples":{"schema":{"stack":0,"time":1},"data":[[0,0]]}}]}'
	try gecko2folded --lines in
	expect 'f (a.js:6) 1'
}
