#!/usr/bin/env bats
load lib/helpers

# edited FILE FILTER [OPTION]...: converts a fixture after jq has changed it.
edited() {
	jq -c "$2" "$DATA/speedscope/$1.json" >in.json
	try speedscope2folded "${@:3}" in.json
}

# events EVENT...: converts frames 0 and 1, opened and closed as in O0@1.5.
events() {
	edited evented ".profiles[0].events = (\"$*\" | split(\" \") | map({type: .[:1], frame: (.[1:2] | tonumber), at: (.[3:] | tonumber)}))"
}

@test "samples become microseconds, whatever the order of keys" {
	edited sampled .
	expect '(no stack) 2000' 'f:g (/srv/b.js:2:7) 1500' 'main 5000' 'main;load (a.py:4) 10000'
	cp "$OUT" want
	jq -S . in.json | foldsort | cmp - want
}

@test "other units stay, and are not summed" {
	for units in nanoseconds:ns bytes:bytes none:count; do
		edited sampled "del(.profiles[0]) | .profiles[0].unit = \"${units%:*}\"" -H -g name
		shows "unit=${units#*:} "
		shows 'f:g 1.5'
	done
	edited sampled '.profiles[0].unit = "bytes"'
	expect_error 'threads that count bytes and us'
}

@test "a thread's id shows only under --ids" {
	edited sampled '.profiles[].samples[] = [0]' --by-thread
	expect '[io];main 18500'
	edited sampled '.profiles[].samples[] = [0]' --by-thread --ids
	expect '[io 7];main 15000' '[io 8];main 3500'
}

@test "a sample's time is the sum of the weights before it" {
	edited sampled . -g name --from 5ms --to 11ms
	expect 'f:g 1500' 'main 5000' 'main;load 5000'
}

@test "weights in a run, and those that only start alike, keep their values" {
	edited sampled '.profiles = [{unit: "milliseconds", samples: [[0], [0], [0], [0], [0]], weights: [1, 1, 12, 12, 1]}]' --slice 10ms
	expect '[0000.000s];main 14000' '[0000.010s];main 12000' '[0000.020s];main 1000'
}

@test "events give spans, which windows and slices cut" {
	edited evented .
	expect 'a 1500' 'a;b 2500' 'b 2000'
	edited evented . --from 3ms --to -1ms
	expect 'a;b 1000' 'b 1000'
	edited evented . --slice 3ms --to 50%
	expect '[0000.000s];a 1500' '[0000.000s];a;b 1500' '[0000.003s];a;b 1000'
	edited evented '.profiles[0].unit = "bytes"'
	expect 'a 1.5' 'a;b 2.5' 'b 2'
}

@test "times may be negative" {
	events O0@-5 O1@-0.5 C1@1 C0@5
	expect 'a 8500' 'a;b 1500'
	try speedscope2folded --to 5ms in.json
	expect 'a 4500' 'a;b 500'
	edited sampled '.profiles = [{unit: "milliseconds", startValue: -3, samples: [[0], []], weights: [5, 1]}]' --from 4ms
	expect '(no stack) 1000'
	edited evented '.profiles[0] |= (.unit = "bytes" | .events[].at -= 3.25)'
	expect 'a 1.5' 'a;b 2.5' 'b 2'
}

@test "events out of turn are mended, with a warning" {
	events O0@0 O1@1 C0@3
	expect_warning 'closed out of turn.*: 1$' 'a 1000' 'a;b 2000'
	events O0@0 C1@1 C1@2 C0@3
	expect_warning 'not open: 2$' 'a 3000'
	events O0@2
	expect_warning 'left open.*: 1$' 'a 10000'
	events O1@6 C1@7 O0@1 C0@5
	expect 'a 4000' 'b 1000'
	events O0@1 C0@5 O1@5 C1@6
	expect 'a 4000' 'b 1000'
}

@test "what folded2speedscope writes comes back" {
	put in 'f (a.js:3:1);g (b.py:7);h (c.rb);libz.so+0x10 0.25' 'x 9007199254740993'
	folded2speedscope -u us in | speedscope2folded | cmp - in
}

@test "there may be no profiles" {
	edited sampled 'del(.profiles)'
	expect_warning 'no samples'
}

@test "each fault is one error, with its place" {
	edited sampled '.profiles[0].samples[1] = [3]'
	expect_error 'in.json: byte [0-9]+: there is no frame 3$'
	edited sampled '.profiles[0].weights = [1]'
	expect_error 'byte [0-9]+: .*3 samples but 1 weights'
	edited sampled '.profiles[0].weights[0] = -1'
	expect_error 'byte [0-9]+: .*"-1" is negative'
	edited sampled '.profiles[0].unit = "parsecs"'
	expect_error 'unit "parsecs"'
	edited evented 'del(.profiles[0].events[1].at)'
	expect_error 'byte [0-9]+: an event needs'
	edited sampled '.profiles[0].samples[0] = [range(100001) | 0]'
	expect_error 'byte [0-9]+: a stack is deeper than the limit'
	edited evented '.profiles[0].events = [range(100001) | {type: "O", frame: 0, at: 0}]'
	expect_error 'byte [0-9]+: a stack is deeper than the limit'
	edited evented '{a: 1}'
	expect_error 'not a speedscope file'
}
