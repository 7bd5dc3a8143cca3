#!/usr/bin/env bats
# The line that says what the counts measure.
load lib/helpers

PHASES=$DATA/v8/phases.cpuprofile
HEADER='# foldtools unit=us kind=time samples=8 duration_us=2000000 interval_us=250000 idle=250000 threads=1'

@test "a converter writes it only under -H, and so does a filter that is given a profile" {
	for tool in cpuprof2folded foldmap; do
		try "$tool" -g name "$PHASES"
		expect 'boot 500000' 'serve 1250000'
		try "$tool" -H -g name "$PHASES"
		expect "$HEADER" 'boot 500000' 'serve 1250000'
	done
}

@test "every filter passes it on, unless told not to" {
	put in "$HEADER later=1" 'f 1'
	for tool in foldsort 'foldsort -m' foldfilter foldmap; do
		# shellcheck disable=SC2086
		try $tool in
		expect "$HEADER" 'f 1'
		# shellcheck disable=SC2086
		try $tool --no-header in
		expect 'f 1'
	done
	try foldfilter --scale 2 in
	expect '# foldtools samples=8 duration_us=2000000 interval_us=250000 threads=1' 'f 2'
}

@test "sums add samples and idle, and forget what some file does not say" {
	put a '# foldtools unit=us kind=cpu samples=2 idle=1 threads=3' 'f 1'
	put b '# foldtools unit=us kind=wall samples=5 idle=0.5 threads=2' 'f 1'
	put plain 'f 1'
	try foldsort < <(cat a b)
	expect_warning 'measures wall, and an earlier input cpu' '# foldtools unit=us samples=7 idle=1.5 threads=3' 'f 2'
	try foldsort plain a
	expect '# foldtools unit=us kind=cpu' 'f 2'
}

@test "a diff's header has both sides, and spares -d" {
	put a '# foldtools unit=us samples=2 threads=1' 'worker 1 1'
	put b '# foldtools unit=us samples=5 threads=1 idle=4' 'worker 1 3'
	folddiff -q -o diff a b
	try foldsort diff
	expect '# foldtools unit=us samples=2,5 idle=,4 threads=1 columns=2' 'worker 1 1 3'
	try foldsort --swap diff
	expect '# foldtools unit=us samples=5,2 idle=4, threads=1 columns=2' 'worker 1 3 1'
	try folded2speedscope diff diff
	json_is '[.profiles[] | .name, .unit, .endValue]' '["before","microseconds",2,"after","microseconds",6]'
	for command in 'folddiff a diff' 'foldsort -q a diff' 'foldagg --no-diff diff'; do
		# shellcheck disable=SC2086
		try $command -q
		expect_error 'diff:1: the header says that this is a diff'
	done
}

@test "units that differ are an error that names both" {
	put time '# foldtools unit=us' 'f 1'
	put size '# foldtools unit=bytes' 'f 1'
	try folddiff time size
	expect_error 'size: its unit is bytes, but that of time is us'
	try foldagg -u ms "$PHASES"
	expect_error 'its unit is us, but that of -u is ms'
}

@test "a comment that only starts like a header stays a comment" {
	feed '# foldtools output of run 3\n# foldtoolsunit=us\nf 1\n' foldsort
	expect 'f 1'
	feed '# foldtools unit=parsecs samples=3\r\nf 1\r\n' foldsort
	expect_warning 'stdin:1: ignored .*"unit=parsecs"' '# foldtools samples=3' 'f 1'
}
