#!/usr/bin/env bats
# shellcheck disable=SC2016
# The verdict that the gate, the report and the graph share, and how it names causes.
load lib/helpers
load lib/gate

# heading DIRECTORY TEXT: starts each run with a header, in which & is the run's number.
heading() {
	local run
	for run in "$1"/*; do
		{ echo "# foldtools ${2//&/${run##*/}}" && cat "$run"; } >headed
		mv headed "$run"
	done
}

# Two runs of five are far slower, in one function.
erratic() {
	noisy base '100 101 102 103 104' 'm;x=10' 'm;yy=10' 'm;zzz=10' 'm;retry=10'
	cp -r base new
	sed -i 's/retry .*/retry 90000/' new/2 new/4
}

@test "a large growth that the runs cannot confirm is not ok, and its function is named" {
	erratic
	try foldgate -F json base new
	succeeded
	json_is '[.verdict, [.findings[].key], .suspects]' '["inconclusive",["retry","(total)"],[]]'
	try foldgate base new
	shows 'not confirmed, '
	try foldgate --threshold 1000 -F json base new
	passed
}

@test "the report opens with the verdict, the total and the causes" {
	erratic
	try foldmd --base base new
	sed -n 3p "$OUT" | grep -q '^\*\*Verdict: inconclusive\.\*\* '
	sed -n 5p "$OUT" | grep -q '^Total .*, as the mean of 5 base and 5 new runs\.$'
	sed -n 6p "$OUT" | grep -q '^With 95% confidence, the true change is between '
	sed -n 8p "$OUT" | grep -q '^- Not confirmed: \*\*+[0-9]*\*\* in `retry`'
	try foldmd --base base/1 new/2
	shows '`retry`'
	lacks Verdict
}

@test "the total's interval is Student's, at the confidence that alpha leaves" {
	mkdir base new
	for i in 0 1 2; do
		put base/$i "m;f $((990 + 10 * i))"
		put new/$i "m;f $((1089 + 11 * i))"
	done
	# The standard error is 1.1% times the root of 2/3, and t is 2.776 or 4.604.
	try foldgate -F json base new
	json_is .total '{"before":1000,"after":1100,"low_percent":7.506,"high_percent":12.49}'
	cp base/1 base/3
	cp new/1 new/3
	cp new/1 new/4
	# With seven degrees of freedom t is 3.499, and the error 0.5578%.
	try foldgate --alpha 0.01 -F json base new
	json_is '.total | [.low_percent, .high_percent]' '[8.048,11.95]'
	try foldgate --exact -F json base new
	json_is '.total | [.low_percent, .high_percent]' '[null,null]'
}

@test "runs that could show nothing give no figure for their sensitivity" {
	noisy base '1 300 40' 'm;f=100'
	try foldgate -F json base base
	json_is '[.detectable_percent, .total.low_percent]' '[null,-100]'
}

@test "a confirmed growth that no function confirms has suspects" {
	noisy base '100 100 100 100 100' 'm;x=100' 'm;yy=100' 'm;zzz=100' 'm;f=100' 'm;g=100'
	cp -r base new
	sed -i 's/;f .*/;f 40000/' new/1 new/2 new/3
	sed -i 's/;g .*/;g 40000/' new/4 new/5
	try foldgate -F json base new
	status_is 1
	json_is '[[.findings[].key], [.suspects[].key]]' '[["(total)"],["f","g"]]'
}

@test "a growth that no function carries is said to be even" {
	noisy base '100 101 102 103 104' 'm;f'{1..6}=100
	noisy new '130 131 132 133 134' 'm;f'{1..6}=100
	for tool in foldgate 'foldmd --base'; do
		try sh -c "$tool base new"
		[ "$(grep -c 'grew alike' "$OUT")" -eq 1 ]
	done
}

@test "rounds pair, for the total and for a function, on a machine that drifts" {
	noisy base '100 160 120 190 110 140' 'm;f=100' 'm;gg=300'
	noisy new '100 160 120 190 110 140' 'm;f=120' 'm;gg=300'
	try foldgate -F json base new
	succeeded
	heading base 'round=&'
	heading new 'round=&'
	mv new/1 new/9
	try foldgate -F json base new
	status_is 1
	json_is '[[.findings[].key], .findings[0].p, (.total | .low_percent > 4.9 and .high_percent < 5.1)]' '[["f","(total)"],0.015625,true]'
	try foldgate base new
	shows 'paired by round'
	for other in 2 7; do
		sed -i "1s/round=.*/round=$other/" new/9
		try foldgate -F json base new
		succeeded
	done
}

@test "many rounds are drawn at random, and three are enough for the total" {
	noisy base "$(seq 100 10 250)" 'm;f=100' 'm;gg=300'
	noisy new "$(seq 100 10 250)" 'm;f=140' 'm;gg=300'
	heading base 'round=&'
	heading new 'round=&'
	try foldgate -F json base new
	json_is '.findings[0] | [.key, .p < 0.001]' '["f",true]'
	rm {base,new}/{1?,[4-9]}
	try foldgate -F json base new
	json_is '[.verdict, .findings[-1].key]' '["regression","(total)"]'
}

@test "CPU time is judged in place of a noisy total, if the profile is all of that time" {
	noisy base '100 130 110 140 120' 'm;f=100'
	noisy new '140 115 135 110 125' 'm;f=100'
	heading base 'unit=us kind=time cpu_us=1000&'
	heading new 'unit=us kind=time cpu_us=1050&'
	try foldgate -F json base new
	status_is 1
	json_is '.total | [.cpu_percent, .low_percent > 4.9]' '[4.999,true]'
	for edit in 's/kind=time/kind=delay/' 's/unit=us/unit=ms/' 's/unit=us/unit=ns/'; do
		cp -r base a
		cp -r new b
		sed -i "$edit" a/* b/*
		try foldgate -F json a b
		json_is '[.verdict, .total.cpu_percent]' '["ok",null]'
		rm -r a b
	done
	echo 'gc 1' >>new/1
	try foldgate --ignore gc -F json base new
	passed
}

@test "ignored functions do not set the pace" {
	noisy base '80 90 100 110 120' 'm;'{gc1,gc2,gc3,gc4,hot}=100 'm;'{x,y,z}=100
	noisy new '80 90 100 110 120' 'm;'{gc1,gc2,gc3,gc4,hot}=140 'm;'{x,y,z}=100
	try foldgate -F json --ignore '^gc' base new
	json_is '[.verdict, .findings[0].key]' '["regression","hot"]'
}

@test "a function with most of the weight does not set the pace" {
	noisy base '80 120 100 90 110' 'm;f=20000' 'm;'{g,hh,iii,jjjj}=300
	noisy new '110 80 100 90 120' 'm;f=24000' 'm;'{g,hh,iii,jjjj}=300
	try foldgate -F json base new
	json_is '[.verdict, .findings[0].key]' '["regression","f"]'
}

@test "the light functions together help to set the pace" {
	noisy base '80 120 100 90 110' 'm;f=300' 'm;gg=300' 'm;light'{1..100}=4
	noisy new '110 80 100 90 120' 'm;f=360' 'm;gg=300' 'm;light'{1..100}=4
	try foldgate -F json base new
	json_is '[.verdict, .findings[0].key]' '["regression","f"]'
}

@test "nothing depends on what the runs are called, though the ways to divide them are drawn" {
	noisy base "$(seq 90 101)" 'm;x=10' 'm;yy=10' 'm;zzz=10'
	cp -r base new
	sed -i 's/;x .*/;x 1500/' new/[1-5]
	try foldgate -F json base new
	json_is '.findings[0] | [.key, .p > 0.001]' '["x",true]'
	mv base/2 base/x
	mv new/1 new/x
	{ foldgate -F json base new || :; } | cmp - "$OUT"
}

@test "a large growth in three runs outweighs small functions that are steady by chance" {
	mkdir base new
	for i in 1 2 3; do
		put base/$i "m;big $((2000 + 500 * i))" "m;a $((i == 1 ? 1000 : 1400))" 'm;same'{1..5}' 2000'
		put new/$i "m;big $((9000 + 1500 * i))" "m;a $((i == 1 ? 1400 : 1000))" 'm;same'{1..5}' 2000'
	done
	try foldgate -F json base new
	json_is '.findings[0] | [.key, .p]' '["big",0.05]'
}

@test "the command that the gate prints carries its options" {
	put base 'm;f 1000' 'm;g 1000' "m;it's 5"
	put new 'm;f 1012' 'm;g 1000' "m;it's 500"
	try foldgate --exact --threshold 0.5 --ignore "it's" base new
	try sh -c "$(sed -n 's/^For the full comparison: //p' "$OUT")"
	shows '**Verdict: regression.**'
	shows '**+12** in `f`'
	shows 'without the ignored stacks'
	lacks "it's"
}

@test "the verdict's options are refused where nothing is compared" {
	for tool in foldmd folded2svg; do
		feed 'm;f 1\n' "$tool" --threshold 5
		expect_error 'need --base or a diff'
	done
}

@test "a new entry point is not blamed for the growth of what it calls, but is for its own" {
	exactly 'cli;run;a 100\ncli;run;b 50' 'start (/m.js);a 100\nstart (/m.js);b 400'
	json_is '[.findings[].key]' '["b","(total)"]'
	exactly 'cli;run;a 100\ncli;run;b 50' 'start (/m.js);a 100\nstart (/m.js);b 50\nstart (/m.js) 400'
	json_is '[.findings[].key]' '["start (/m.js)","(total)"]'
}

@test "the runtime's side effects come after the program's functions" {
	exactly 'm;f 100\nm;g;runtime.mallocgc;x 100\n(garbage collector) 100' 'm;f 120\nm;g;runtime.mallocgc;x 200\n(garbage collector) 300'
	json_is '[.findings[].key]' '["f","(garbage collector)","x","(total)"]'
}

@test "an adapter gives way to the function that does the work, but not to a callback or a library" {
	local m='m (/a.js:1:1)'
	exactly "$m 100" "$m 100\n$m;adapt (/a.js:2:1);work (/a.js:3:1);(anonymous) (/a.js:4:1);run (/node_modules/x/i.js:1:1) 50"
	json_is '.findings[0].key' '"work (/a.js:3:1)"'
	exactly 'm;parse 100\nm;z 100' 'm;fresh;parse 400\nm;z 100'
	json_is '.findings[0] | [.key, .before, .after]' '["parse",100,400]'
}

@test "weight that moves between a caller and its callee, as in inlining, is no growth" {
	exactly 'm;f 70\nm;f;g 30\nm;z 100' 'm;f 97\nm;f;g 3\nm;z 100'
	passed
	try foldgate --exact -F json new base
	passed
	exactly 'm;up 100\nm;down 25\nm;old 200' 'm;up 100\nm;down 250'
	json_is '.findings[0].key' '"down"'
	exactly 'm;f 70\nm;f;g 30\nm;z 100' 'm;f 127\nm;f;g 3\nm;z 100'
	json_is '.findings[0].key' '"f"'
}

@test "a function is not shown with the growth of its old callees" {
	exactly 'm;load;old 100\nm;load;work 500' 'm;load;a 90\nm;load;b 90\nm;load;work 1500'
	found '[["work","self",500,1500],["load","own",100,180],["(total)","total",600,1680]]'
}

@test "a few samples make no function new or renamed" {
	for side in base new; do
		noisy "$side" '1 1 1' 'm;f=30'
		heading "$side" unit=samples
	done
	for i in 1 2 3; do
		echo 'm;start 2' >>base/$i
		put extra 'm;end 2' 'z 2'
		cat extra >>new/$i
	done
	try foldgate -F json base new
	json_is '[.verdict, .renamed]' '["ok",[]]'
	sed -i 's/ 2$/ 20/' base/* new/*
	try foldgate -F json base new
	json_is '[.findings[0].key, .renamed]' '["z",[{"from":"start","to":"end"}]]'
}

@test "a function that was hardly there gets no long percentage" {
	put base 'm;f 1' 'm;z 100'
	put new 'm;f 69' 'm;z 100'
	for tool in 'foldgate --exact' 'foldmd --base' 'foldagg -F table --base'; do
		try sh -c "$tool base new"
		shows '>+1000%'
		lacks 6800
	done
}

@test "a call path with little of a function's change is not shown as carrying it" {
	feed 'm;a;f 100 400\nm;b;f 100 120\nm;b;z 800 800\n' foldmd -d --exact --threshold 10
	shows '─ a'
	lacks '─ b'
	feed 'm;a;f 100 400\nm;b;f 100 130\nm;b;z 800 800\n' foldmd -d --exact --threshold 10
	shows '─ b'
}

@test "counts of samples that were taken at different rates are not compared" {
	put base '# foldtools unit=samples interval_us=1000' 'f 1000'
	put new '# foldtools unit=samples interval_us=10000' 'f 200'
	for tool in folddiff 'folddiff -p' 'folddiff --sorted' 'foldgate --exact' 'foldagg --base' 'foldmd --base' 'folded2svg --base'; do
		try sh -c "$tool base new"
		expect_error 'a sample every 1000 us and the new side every 10000 us'
	done
	try folddiff -n --no-header base new
	expect 'f 200 200'
	sed -i 's/=samples/=us/' base new
	try folddiff --no-header base new
	expect 'f 1000 200'
}
