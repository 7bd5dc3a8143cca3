#!/usr/bin/env bats
# Records with the real profilers, and compares with what each reports itself.
load lib/helpers

@test "Go: self weights equal those of go tool pprof" {
	go_program
	go test -cpuprofile cpu.pb.gz -memprofile mem.pb.gz >/dev/null
	for file in cpu:ns mem:B; do
		go tool pprof -top -nodefraction 0 -unit "${file#*:}" "${file%:*}.pb.gz" |
			awk '$2 ~ /%$/ && $1 ~ /^[1-9]/ { print $6, $1 + 0 }' OFMT=%.0f | sort >want
		[ -s want ]
		foldagg -g name "${file%:*}.pb.gz" | sort | cmp - want
	done
	foldagg -t -g package cpu.pb.gz | cut -d ' ' -f 1 | xargs | grep -x '(app) go'
}

# Under a fast timer, stackprof's own counts can differ from its raw stacks by a sample.
@test "stackprof: self counts equal its raw stacks' in every mode, and its own for objects" {
	needs ruby stackprof
	for mode in cpu wall object; do
		ruby -rstackprof -e "def churn = Array.new(9) { 'x' * 9 }
			StackProf.run(mode: :$mode, interval: 100, raw: true, out: 'dump') { 50000.times { churn } }
			raw, frames = Marshal.load(File.binread('dump')).values_at(:raw, :frames)
			until raw.empty?
				*, leaf, count = raw.shift(raw[0] + 2)
				puts [frames[leaf][:name], count].join(' ')
			end" | foldsort >want
		[ -s want ]
		stackprof --json dump >in.json
		foldmap --name 's/ \[c function]//' -q in.json | foldagg -g name | cmp - want
	done
	jq -r '.frames[] | select(.samples > 0) | "\(.name) \(.samples)"' in.json | foldsort | cmp - want
}

@test "py-spy: every sample is counted" {
	python_program
	py-spy record -f speedscope -o in.json -- python3 app.py || [ -s in.json ]
	try foldagg -F json -t -g name in.json
	json_is .total "$(jq '[.profiles[].weights[]] | add * 1e6 | round' in.json)"
	shows '"key":"spin"'
}

@test "perf: every record is counted, and Node's functions are those of its own profile" {
	needs_perf
	needs node
	cp "$DATA/demo/library.js" app.js
	perf record -q -g -e cpu-clock -o perf.data node --perf-basic-prof --no-turbo-inlining --cpu-prof --cpu-prof-name=app.cpuprofile app.js
	perf2folded -w samples --idle perf.data >folded
	rm -f "/tmp/perf-$(perf script -F pid -G | awk 'NR == 1 { print $1 }').map"
	[ "$(foldagg -F json folded | jq .total)" -eq "$(perf script -F period -G | wc -l)" ]
	for file in folded app.cpuprofile; do
		foldagg -t "$file" | grep -E '^(main|returnBook|lateFee|renderReceipt) ' | sed 's/ [0-9]*$//' >"$file.keys"
	done
	[ "$(wc -l <folded.keys)" -eq 4 ]
	cmp folded.keys app.cpuprofile.keys
}

@test "Java: stacks, bytes and waits equal those of jfr print" {
	needs java jfr
	cp "$DATA/java/App.java" .
	java -XX:StartFlightRecording=filename=app.jfr,settings=profile App.java >/dev/null
	jfr print --json --stack-depth 64 --events ExecutionSample app.jfr |
		jq -r '.recording.events[].values.stackTrace | [select(.truncated) | "(truncated)"] +
			(.frames | reverse | map(.method | "\(.type.name).\(.name)")) | join(";") + " 1"' |
		sed -E 's/([$][0-9]+)?[+./]0x[0-9a-f]+([./][0-9]+)?//g; s|/|.|g' | foldsort >want
	grep -q App.spin want
	jfr2folded -q app.jfr | cmp - want
	jfr print --json --stack-depth 1 --events ObjectAllocationSample,JavaMonitorEnter,ThreadStart app.jfr >events.json
	try foldagg -F json <(jfr2folded -q -e alloc app.jfr)
	# A thread that is older than the recording loses its first sample.
	json_is .total "$(jq '[.recording.events[].values] | group_by(.eventThread.osThreadId) |
		map((if any(.parentThread) then 0 else 1 end) as $old | map(select(.weight)) | sort_by(.startTime) | .[$old:][].weight) | add' events.json)"
	try foldagg -F json <(jfr2folded -q -e lock app.jfr)
	json_is ".total / 1e9 - $(jq '[.recording.events[].values.duration // empty | .[2:-1] | tonumber] | add' events.json) | fabs < 1e-6" true
}

@test "clang: the phases equal its own totals" {
	needs clang
	put app.c '#include <math.h>' '#include <stdio.h>' 'int main(int n, char **v) { return printf("%f", sqrt(n)); }'
	clang -O2 -c -ftime-trace -ftime-trace-granularity=0 app.c
	trace2folded --no-detail app.json | foldagg -t >totals
	for phase in Frontend Backend Source; do
		want=$(jq ".traceEvents[] | select(.name == \"Total $phase\") | .dur" app.json)
		awk -v phase="$phase" -v want="$want" '$1 == phase && ($2 / want - 1) ^ 2 < 0.03 ^ 2' totals | grep .
	done
	foldagg app.json | grep -q '^Source: .*/math.h '
}
