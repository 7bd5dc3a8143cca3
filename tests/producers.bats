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
