#!/usr/bin/env bats
load lib/helpers

# edited SUBSTITUTION [OPTION]...: converts the fixture after sed has changed it. jq would round its ids.
edited() {
	sed -E "$1" "$DATA/stackprof/wall.json" >in.json
	try stackprof2folded "${@:2}" in.json
}

@test "counts are samples, and ids keep all their digits" {
	edited '' -H
	expect '# foldtools unit=samples kind=wall samples=4 duration_us=3600 interval_us=900 idle=0' \
		'(garbage collection) 1' 'Post#slug (/srv/post.rb:5) 1' 'Post#slug (/srv/post.rb:5);String#gsub [c function] 2'
}

@test "-w time gives each sample its own delta, repeats included" {
	edited '' -g name -w time
	expect '(garbage collection) 700' 'Post#slug 900' 'Post#slug;String#gsub [c function] 2100'
	edited '' -g name --from 1ms --to 2.5ms
	expect 'Post#slug 1' 'Post#slug;String#gsub [c function] 1'
}

@test "in the mode cpu, -w time counts intervals, since the deltas are wall time" {
	printf '{"mode":"cpu","interval":250,"frames":{"1":{"name":"a"},"2":{"name":"b"}},"raw":[1,1,2,1,2,1]' >start
	for end in '}' ',"raw_timestamp_deltas":[250,250,5000000]}'; do
		try stackprof2folded -w time <(cat start && echo "$end")
		expect 'a 500' 'b 250'
	done
	feed '{"mode":"cpu","raw":[0,1]}' stackprof2folded -w time
	expect_error 'no "interval"'
}

@test "timestamps place the samples, where there are any" {
	edited 's/}$/,"raw_sample_timestamps":[1700000000000000,1700000000001000,1700000005000000,1700000005001000]}/' -g name -w time --from 1s
	expect '(garbage collection) 700' 'Post#slug 900'
}

@test "without deltas there are samples, however many, but no times" {
	edited 's/,"raw_timestamp.*/}/; s/992,2,/992,4000000000000,/' -H -g name
	shows 'samples=4000000000002 '
	shows 'gsub [c function] 4000000000000'
	try stackprof2folded -w time in.json
	expect_error 'but 0 "raw_timestamp_deltas"'
	edited 's/"wall"/"object"/' -w time
	expect_error 'counts allocations'
}

@test "memory does not grow with the samples" {
	{ printf '{"mode":"cpu","frames":{"1":{"name":"f"},"2":{"name":"g"}},"raw":[' && repeat 600000 '1,1,1,1,2,3,' && echo '0,7]}'; } >in
	try within 16384 stackprof2folded in
	expect '(no stack) 7' 'f 600000' 'g 1800000'
}

@test "the wrong kind of file says how to get the right one" {
	edited 's/"raw":[^]]*],//'
	expect_error 'raw: true'
	feed '\004\010{\017:\fversion' foldagg
	expect_error 'Marshal dump.*stackprof --json'
}

@test "each fault is one error, with its place" {
	edited 's/1,1,1\]/1,7,1]/'
	expect_error 'in.json: byte [0-9]+: no frame has the id "7"'
	edited 's/1,1,1\]/4000000000000,1,1]/'
	expect_error 'in.json: byte [0-9]+: "raw" ends in the middle'
	try stackprof2folded <(printf '{"raw":[100001,' && repeat 100001 '1,' && echo '1]}')
	expect_error 'byte [0-9]+: a stack is deeper than the limit'
	edited 's/1,1,1\]/-1,1,1]/'
	expect_error 'in.json: byte [0-9]+: .*"-1" in place of a length'
}

@test "--lines takes raw_lines, or else shares out each method's own samples" {
	frames='"mode":"cpu","frames":{"1":{"name":"m","file":"a.rb","line":1},"2":{"name":"f","file":"a.rb","line":5,"lines":{"6":[9,2],"7":[4,4],"8":[1,0]}}}'
	put in "{$frames,\"raw\":[2,1,2,3,1,2,3]}"
	try stackprof2folded --lines in
	expect 'f (a.rb:6) 1' 'f (a.rb:7) 2' 'm (a.rb);f (a.rb:6) 1' 'm (a.rb);f (a.rb:7) 2'
	put in "{$frames,\"raw\":[2,1,2,3,2,1,2,1],\"raw_lines\":[2,2,6,3,2,3,7,1]}"
	try stackprof2folded --lines in
	expect 'm (a.rb:2);f (a.rb:6) 3' 'm (a.rb:3);f (a.rb:7) 1'
	put in "{$frames,\"raw\":[2,1,2,3],\"raw_lines\":[1,2,3]}"
	try stackprof2folded --lines in
	expect_error 'raw_lines'
}
