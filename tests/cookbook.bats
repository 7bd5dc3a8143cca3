#!/usr/bin/env bats
# shellcheck disable=SC2030,SC2031
# Runs the recipes as the manuals print them.
load lib/helpers

# Prints the block that follows the comment "recipe: NAME" in a manual.
recipe_text() {
	awk -v mark=".\\\\\" recipe: $1" '$0 == mark { on = 1; getline; next } /^\.Ed/ { on = 0 } on' "$ROOT"/man/* |
		sed 's/\\e/\\/g' | grep .
}

recipe() {
	recipe_text "$1" >"$BATS_TEST_TMPDIR/recipe"
	try bash -e -o pipefail "$BATS_TEST_TMPDIR/recipe" </dev/null
}

demo_profiles() {
	gzip -dc "$DATA/demo/before.cpuprofile.gz" >before.cpuprofile
	gzip -dc "$DATA/demo/after.cpuprofile.gz" | tee app.cpuprofile >after.cpuprofile
}

# drawn SVG PATTERN
drawn() {
	python3 "$LIB/svg.py" boxes "$1" | grep -q -- "$2"
}

# record_with COMMAND: the first recipe, with that in place of Node's.
record_with() {
	needs "${1%% *}"
	cp "$DATA/demo/library.js" app.js
	recipe_text foldrun | sed "s/node app.js/$1/" >script
	try bash -e script </dev/null
	status_is 0
}

needs_together() {
	[ "$(uname)" = Linux ] || skip '--together needs Linux'
}

# A stand-in for node, which writes the weight that app.js holds, and fails where that is no number.
fake_node() {
	mkdir "$BATS_TEST_TMPDIR/bin"
	# shellcheck disable=SC2016
	put "$BATS_TEST_TMPDIR/bin/node" '#!/bin/sh' 'printf "m;f %s\nm;g 5000\n" "$(cat "$3")" >"${2#*=}"'
	chmod +x "$BATS_TEST_TMPDIR/bin/node"
	PATH=$BATS_TEST_TMPDIR/bin:$PATH
}

two_builds() {
	needs node
	needs_together
	mkdir base new
	put base/app.js 'function spin(n) { let x = 0; while (n--) x += Math.sqrt(n); return x }' 'spin(1e7)'
	cp base/app.js new
}

# Which one depends on the machine.
gave_verdict() {
	[ "${STATUS:?}" -le 1 ] || fail "wanted a verdict"
}

joins_fleet() {
	mkdir fleet
	for i in 1 2 3; do cp "$DATA/v8/first-delta.cpuprofile" "fleet/host $i.cpuprofile"; done
	recipe "$1"
	status_is 0
	try foldagg -g name fleet.folded.gz
	expect 'a 3000' 'b 9000'
}

@test "record with Node" {
	record_with 'node app.js'
	drawn app.svg '^main|'
	recipe node
	status_is 0
	cpuprof2folded -q -g name app.cpuprofile | grep -q ';main[; ]'
}

@test "record with Deno" {
	export DENO_NO_UPDATE_CHECK=1
	record_with 'deno run app.js'
	drawn app.svg '^main|'
}

@test "record with Bun" {
	record_with 'bun app.js'
	drawn app.svg '^main|'
}

@test "record with perf" {
	needs_perf
	needs node
	cp "$DATA/demo/library.js" app.js
	echo 'require("fs").writeFileSync("pid", String(process.pid))' >>app.js
	recipe perf
	status_is 0
	rm -f "/tmp/perf-$(cat pid).map"
	shows '/app.js:31:14)'
}

@test "record with Go" {
	go_program
	recipe go
	status_is 0
	[ "$(grep -c '^Total ' "$OUT")" -eq 2 ]
	shows 'example.com/app.spin'
}

@test "record with py-spy" {
	python_program
	recipe py-spy
	# py-spy can fail to reap a program that it has profiled.
	[ "${STATUS:?}" -eq 0 ] || try foldagg -F table app.json
	grep -q '#  spin (.*app.py)$' "$OUT"
	record_with 'python3 app.py'
	grep -q '#  spin (.*app.py)$' "$OUT"
}

@test "record with Java" {
	needs java
	cp "$DATA/java/App.java" .
	recipe java
	status_is 0
	[ "$(grep -c '^Total ' "$OUT")" -eq 2 ]
	shows java.lang.Integer.toString
}

@test "record Java with foldrun" {
	cp "$DATA/java/App.java" .
	record_with 'java App.java'
	drawn app.svg 'App.spin|'
}

@test "trace a build with clang" {
	needs clang
	put app.c '#include <math.h>' '#include <stdio.h>' 'int main(void) { return 0; }'
	recipe clang
	succeeded
	shows Frontend
	drawn build.svg '^ExecuteCompiler|'
}

@test "a CMake build's sources and headers, and two builds by their sums" {
	needs cmake clang++
	unset MAKEFLAGS
	mkdir src
	put CMakeLists.txt 'cmake_minimum_required(VERSION 3.13)' 'project(app CXX)' \
		'set(CMAKE_EXPORT_COMPILE_COMMANDS ON)' 'add_executable(app main.cc src/words.cc)'
	put main.cc 'int main() {}'
	put src/words.cc '#include <vector>'
	recipe cmake
	succeeded
	[ -n "$(find build -name '*.o.d')" ]
	grep -q '#  src/words.cc$' "$OUT"
	grep -q '  main.cc$' "$OUT"
	grep -q '  Source: .*/vector$' "$OUT"
	mv build.folded before.folded
	put main.cc '#include <iostream>' 'int main() {}'
	recipe cmake
	recipe two-builds
	status_is 0
	grep -q ' new .*  Source: .*/iostream$' "$OUT"
	[ "$(foldagg -F json --base before.folded build.folded | jq '.total[1]')" = \
		"$(find build -name '*.cc.json' -exec trace2folded {} + | foldagg -F json | jq .total)" ]
}

@test "the lines of a function that was recorded elsewhere" {
	demo_profiles
	mkdir checkout
	cp "$DATA/demo/library.js" checkout
	recipe lines
	succeeded
	shows 'line  checkout/library.js'
	shows 'function findBook'
}

@test "the lines of a run" {
	needs node
	cp "$DATA/demo/library.js" app.js
	recipe run-lines
	status_is 0
	grep -Eq '^ +[0-9.]+ ms +[0-9.]+ ms +[0-9]+  .*;$' "$OUT"
}

@test "another metric, over directories of runs" {
	go_program
	go test -c -o app.test
	mkdir base new
	./app.test -test.memprofile=base/1 -test.memprofilerate=1
	cp base/1 base/2
	cp base/1 new/1
	recipe metric
	succeeded
	shows "Total $(pprof2folded -w alloc_objects new/1 | foldagg -F json | jq .total) before"
}

# These tracers need another system, or root, so a script gives what they would print.
@test "sample, DTrace and off-CPU time" {
	mkdir bin
	put bin/sample '#!/bin/sh' "cp '$DATA/printed/app.sample' \"\$4\""
	put bin/dtrace '#!/bin/sh' "cp '$DATA/printed/keys.dtrace' \"\$4\""
	put bin/offcputime '#!/bin/sh' "cat '$DATA/printed/offcpu.bcc'"
	chmod +x bin/*
	PATH=$PWD/bin:$PATH
	recipe sample
	shows 'Total 34 samples'
	recipe dtrace
	shows 'Total 17 samples'
	recipe off-cpu
	succeeded
	drawn waits.svg '|finish_task_switch.* 7.0* ms'
}

@test "record C++ with perf" {
	needs g++
	needs_perf
	put app.cc '#include <set>' '[[gnu::noinline]] long tally() { std::set<long> s;' \
		'for (long i = 0; i < 500000; i++) s.insert(i * 7919 % 100003); return s.size(); }' 'int main() { return !tally(); }'
	recipe c++
	status_is 0
	grep -q '^- .*[^:]tally' "$OUT"
	recipe dwarf
	status_is 0
	shows tally
}

@test "record Rust with perf" {
	needs rustc
	needs_perf
	put app.rs '#[inline(never)] fn tally() -> usize {' \
		'(0..2000000u64).map(|i| i * 7919 % 100003).collect::<std::collections::BTreeSet<_>>().len() }' \
		'fn main() { println!("{}", tally()) }'
	recipe rust
	status_is 0
	grep -q '^- .*app::tally' "$OUT"
}

@test "demangle names" {
	needs c++filt
	put mangled.folded 'main;_ZNSt6vectorIiSaIiEE9push_backERKi (/w) 3' 'main;_RINvC1a1fAhj4_EB2_ 2'
	recipe demangle
	succeeded
	[ "$(grep -v '^#' app.folded)" = $'main;a::f 2\nmain;std::vector::push_back (/w) 3' ]
}

@test "hide dotnet-trace's CPU_TIME" {
	echo 'Main;Work;CPU_TIME 5' | folded2speedscope -o app.speedscope.json
	recipe dotnet
	succeeded
	shows '#  Work'
	lacks CPU_TIME
}

@test "the hottest functions, the short way and the long" {
	demo_profiles
	recipe hottest
	succeeded
	sed -n 3p "$OUT" | grep -q ' ms .*findBook'
	shows '(app)'
	grep -q '^## Call tree' report.md
	drawn app.svg '^findBook|'
	recipe pipeline
	succeeded
	sed -n 3p "$OUT" | grep -q ' ms .*findBook'
	lacks node:
}

@test "callers, and a graph from the bottom up" {
	demo_profiles
	recipe bottom-up
	succeeded
	sed -n 3p "$OUT" | grep -q returnBook
	drawn bottom-up.svg '^findBook|1|0|'
}

@test "a window, and a timeline" {
	demo_profiles
	recipe timeline
	succeeded
	shows findBook
	drawn timeline.svg '|\[0000.250s\] '
}

@test "before and after" {
	demo_profiles
	recipe compare
	succeeded
	sed -n 3p "$OUT" | grep -q '++++++++++  findBook'
	grep -q findBook report.md
	drawn diff.svg '^findBook >+1000%|.*|grew|'
}

@test "a differential flame graph" {
	needs flamegraph.pl
	demo_profiles
	recipe flamegraph
	succeeded
	grep -Eq 'findBook \([0-9,]+ samples, [0-9.]+%; \+' diff.svg
}

@test "moving from difffolded.pl" {
	put before.folded 'f;0x1 1' 'f;0x2 1'
	put after.folded 'f;0x3 6'
	recipe difffolded
	succeeded
	[ "$(cat diff.folded)" = 'f;0x... 6 6' ]
}

@test "make rules, which fail when a step does" {
	demo_profiles
	recipe_text make >Makefile
	MAKEFLAGS='' make -s after.md
	grep -q findBook after.md
	head -c 500 after.cpuprofile >cut.cpuprofile
	MAKEFLAGS='' try make -s cut.md
	status_is 2
	[ -z "$(find . -name 'cut.folded' -o -name cut.md)" ]
}

@test "a gate in CI" {
	two_builds
	recipe gate
	gave_verdict
	[ "$(find runs -type f | wc -l)" -eq 12 ]
	drawn change.svg '^all|'
}

@test "a baseline" {
	fake_node
	put app.js 1000
	recipe baseline
	expect
	put app.js 2000
	recipe since-baseline
	status_is 1
	shows 'Over 6 base and 6 new runs'
}

@test "bisecting finds where a creep passes the threshold, and skips a commit that is broken" {
	needs git
	needs_together
	export GIT_CONFIG_GLOBAL=/dev/null GIT_{AUTHOR,COMMITTER}_{NAME,EMAIL}=test
	fake_node
	git init -q
	for weight in 5000 5070 5140 5210 5280 broken 5350 5420 5490 5560 5630; do
		echo $weight >app.js
		git add app.js
		git commit -qm "weighs $weight"
	done
	good=$(git rev-list --max-parents=0 HEAD) recipe bisect
	status_is 0
	shows '] weighs broken'
	grep -A 5 'is the first bad commit' "$OUT" | grep -q 'weighs 5210'
}

@test "the workflow's script writes the job's summary" {
	two_builds
	recipe_text workflow | sed '1,/run: |/d' >script
	GITHUB_STEP_SUMMARY=summary try bash -e script
	gave_verdict
	grep -q '^## Performance gate: ' summary
}

@test "a heap profile" {
	needs node
	cp "$DATA/demo/library.js" app.js
	recipe heap
	succeeded
	shows iB
	[ "$(jq '.profiles[0] | .unit == "bytes" and .endValue > 0' heap.speedscope.json)" = true ]
	recipe allocations
	succeeded
	[ "$(foldagg -F json all.heapprofile | jq .total)" -gt "$(foldagg -F json app.heapprofile | jq '.total * 3')" ]
}

@test "stackprof into the Firefox Profiler, with a gem's source" {
	needs ruby stackprof
	mkdir -p gems/rack-3.0.8/lib
	put gems/rack-3.0.8/lib/rack.rb 'def churn = Array.new(9) { "x" * 9 }'
	ruby -rstackprof -r./gems/rack-3.0.8/lib/rack -e 'StackProf.run(mode: :object, raw: true, out: "stackprof.dump") { churn }'
	recipe stackprof
	succeeded
	try gecko2folded --js profile.json.gz
	shows 'Object#churn (git:github.com/rack/rack:lib/rack.rb:v3.0.8:1)'
	lacks '[c function]'
}

@test "rbspy's stacks likewise" {
	put app.json '<main> - app.rb:3;call - /var/lib/gems/3.1.0/gems/rack-3.0.8/lib/rack/lint.rb:35 7'
	recipe_text stackprof | tail -n +2 | bash -e -o pipefail
	try gecko2folded profile.json.gz
	expect '<main> (app.rb:3);call (git:github.com/rack/rack:lib/rack/lint.rb:v3.0.8:35) 7'
}

@test "the Next.js analysis" {
	bundle=$PWD/node_modules/next/dist/app-page.runtime.prod.js
	mkdir -p "$(dirname "$bundle")"
	cp "$DATA/v8/map-names.min.js.map" "$bundle.map"
	jq --arg url "file://$bundle" '.nodes[2,3].callFrame.url = $url' "$DATA/v8/map-names.cpuprofile" >server.cpuprofile
	recipe next
	status_is 0
	grep -Eq '50.0% .* runtime bundle$' "$OUT"
	grep -Eq '100.0% .*/next/dist/src/a.js$' "$OUT"
	grep -Eq '66.7% .* scale \(' "$OUT"
}

# bats test_tags=no-tools
@test "a load test's table" {
	put load-a.json '{"metrics":{"http_reqs":{"rate":701.4},"http_req_duration":{"p(95)":18.6}}}'
	recipe load
	expect '| Run | Requests/s | P95 ms |' '|---|--:|--:|' '| load-a.json | 701 | 19 |'
}

@test "a fleet, with xargs" {
	joins_fleet xargs
}

@test "a fleet, with GNU parallel" {
	needs parallel
	export PARALLEL_HOME=$BATS_TEST_TMPDIR
	joins_fleet parallel
}
