#!/usr/bin/env bats
load lib/helpers
load lib/gate

# runs DIRECTORY F G SPEED...: a run for each speed, in percent, in which f and g weigh F and G.
runs() {
	mkdir -p "$1"
	awk -v dir="$1" -v f="$2" -v g="$3" -v speeds="${*:4}" 'BEGIN {
		for (i = split(speeds, speed, " "); i > 0; i--) {
			split(f " " g " 300 200 100", weight, " ")
			for (k = 1; k <= 5; k++)
				printf "main;%s (/%s/a.js:%d:1) %d\n", substr("fghij", k, 1), dir, k + length(dir),
				    weight[k] * speed[i] + (i * k * 37) % 90 >(dir "/" i)
			close(dir "/" i)
		}
	}'
}

@test "a slower function is found through the machine's noise, in another checkout" {
	runs base 200 200 80 120 100 90 110
	runs new 280 200 110 80 100 90 120
	try foldgate -F json base new
	status_is 1
	json_is '[.verdict, (.findings[] | .key, .before, .after, .p)]' '["regression","f (/new/a.js:4:1)",20039,28039,0.00396825]'
}

@test "an improvement does not make the others regressions" {
	runs base 400 200 80 120 100 90 110
	runs new 100 200 110 80 100 90 120
	try foldgate -F json base new
	passed
}

@test "an improvement among erratic functions does not make a steady one a regression" {
	mkdir base new
	for i in 0 1 2 3 4 5; do
		for row in "base 100 $((80 + 10 * i))" "new 10 $((90 + 10 * i))"; do
			read -r side f speed <<<"$row"
			put "$side/$i" "f $((f * speed))" "g $((100 * speed))" \
				"h $(((70 + i % 2 * 60) * speed))" "i $(((130 - i % 2 * 60) * speed))"
		done
	done
	try foldgate -F json base new
	passed
}

@test "when half of the functions grow, they are named and not only the whole" {
	runs base 200 200 80 120 100 90 110
	runs new 1200 1200 110 80 100 90 120
	sed -i '/;[hj] /d; p; s/;i /;k /' base/* new/*
	try foldgate -F json base new
	status_is 1
	json_is '[.findings[].key[:2]]' '["f ","g ","(t"]'
}

@test "when everything slows alike, the whole is the finding" {
	runs base 200 200 100 101 102 103 104
	runs new 200 200 120 121 122 123 124
	try foldgate -F json base new
	status_is 1
	json_is '[.findings[].key]' '["(total)"]'
}

@test "a growth under the threshold passes, however sure" {
	runs base 200 200 100 100 100 100 100
	runs new 215 200 100 100 100 100 100
	try foldgate -F json base new
	passed
	try foldgate --threshold 1 base new
	status_is 1
}

@test "a total that merely happens to be larger is ok, with what the runs could have seen" {
	runs base 200 200 80 120 100 90 110
	runs new 200 200 85 130 105 95 115
	try foldgate --fail-inconclusive base new
	succeeded
	grep -qx ok "$OUT"
	grep -Eq 'smallest even slowdown that these runs could have shown is about [3-5][0-9]%' "$OUT"
	runs steady 200 200 100 101 100 101 100
	try foldgate -F json steady steady
	json_is '.detectable_percent' 2
}

@test "a growth that the runs only suggest is inconclusive, and says what would help" {
	runs base 200 200 80 120 100 90 110
	runs new 200 200 95 135 115 105 125
	try foldgate base new
	succeeded
	shows inconclusive
	grep -Eq 'What would help: about [0-9]+ runs a side' "$OUT"
	try foldgate --fail-inconclusive base new
	status_is 1
}

@test "a new caller of old code is named, once, with its path" {
	runs base 200 200 80 120 100 90 110
	runs new 200 200 110 80 100 90 120
	for run in new/*; do
		awk '/;[fg] / { sub(/;/, ";preview;"); $NF /= 2; print }' "$run" >extra
		cat extra >>"$run"
	done
	try foldgate -F json base new
	status_is 1
	json_is '[.findings[] | [.key, .weight, .before, .path]]' '[["preview","total",0,["main","preview"]]]'
}

@test "a new function is named before its callback, though some samples lack its frame" {
	exactly 'm;a 100' 'm;a 100\nm;preview;each;a 40\nm;each;a 10'
	found '[["preview","total",0,40],["(total)","total",100,150]]'
	exactly 'm;a 100' 'm;a 100\nm;x;shared 30\nm;y;shared 20'
	found '[["x","total",0,30],["y","total",0,20],["(total)","total",100,150]]'
	exactly 'm;a 100' 'm;a 100\nm;x;shared 10\nm;a;shared 40'
	found '[["shared","total",0,50],["(total)","total",100,150]]'
}

@test "a function that grew is a regression, although another got faster" {
	runs base 200 400 80 120 100 90 110
	runs new 400 200 110 80 100 90 120
	try foldgate -F json base new
	status_is 1
	json_is '[.findings[].key]' '["f (/new/a.js:4:1)"]'
	exactly 'm;a 100\nm;b 100' 'm;a 150\nm;b 50'
	found '[["a","self",100,150]]'
}

@test "a change to most of the program is not taken for the machine's speed" {
	runs base 2000 200 98 102 100 99 101
	runs new 3000 200 101 98 100 99 102
	try foldgate -F json base new
	json_is '[.findings[].key]' '["f (/new/a.js:4:1)","(total)"]'
	try foldgate -F json new base
	passed
	runs base 30000 600 80 120 100 90 110
	runs new 36000 600 110 80 100 90 120
	sed -i '/;[hij] /s/$/0/' base/* new/*
	try foldgate -F json base new
	json_is '[.findings[].key]' '["f (/new/a.js:4:1)"]'
}

@test "three functions are enough to tell the machine's speed" {
	noisy base '80 120 100 90 110' 'm;f=300' 'm;gg=300' 'm;hhh=400'
	noisy new '110 80 100 90 120' 'm;f=360' 'm;gg=300' 'm;hhh=400'
	try foldgate -F json base new
	json_is '[.verdict, .findings[].key]' '["regression","f"]'
}

@test "many small functions that grew together are not taken for the machine's speed" {
	noisy base '80 120 100 90 110' 'm;f=600' 'm;gg=600' 'm;hhh=600' 'm;print;p'{1..6}=30
	noisy new '110 80 100 90 120' 'm;f=600' 'm;gg=600' 'm;hhh=600' 'm;print;p'{1..6}=45
	try foldgate -F json base new
	json_is '[.verdict, .findings[].key]' '["regression","print"]'
}

@test "a new caller of most of the program is not taken for the machine's speed" {
	noisy base '80 120 100 90 110' 'm;all;p'{1..6}=100
	noisy new '110 80 100 90 120' 'm;all;p'{1..6}=100 'm;again;all;p'{1..6}=20
	try foldgate -F json base new
	json_is '[.verdict, .findings[].key]' '["regression","again"]'
}

@test "in recordings of fixed length, both the part that grew and the one that fell are named" {
	noisy base '100 100 100 100 100' 'm;a=550' 'm;bb=450'
	noisy new '100 100 100 100 100' 'm;a=380' 'm;bb=620'
	try foldgate base new
	succeeded
	shows inconclusive
	shows 'bb grew as a fell, and either may be the cause'
	noisy base '100 100 100 100 100' 'm;a=400' 'm;b;p'{1..6}=100
	noisy new '100 100 100 100 100' 'm;a=250' 'm;b;p'{1..6}=125
	try foldgate base new
	shows inconclusive
	shows 'grew as a fell'
	try foldgate new base
	status_is 1
	shows 'a grew as'
}

@test "a total that surely grew is no recording of fixed length, however large the parts' changes" {
	noisy base '100 100 100 100 100' 'm;a=550' 'm;bb=450'
	noisy new '100 100 100 100 100' 'm;a=200' 'm;bb=850'
	try foldgate -F json base new
	json_is '[.verdict, .findings[].key]' '["regression","bb","(total)"]'
}

@test "a growth is found although the greater weight varies far more" {
	mkdir base new
	i=0
	for weights in 1,10,5,16 2,16,5,10 3,19,10,16 1,16,7,19 1,13,40,16; do
		IFS=, read -r f g young_f young_g <<<"$weights"
		put base/$((++i)) "m;f ${f}00" "m;g ${g}00"
		put new/$i "m;f ${young_f}00" "m;g ${young_g}00"
	done
	try foldgate -F json base new
	json_is '[.verdict, .findings[0].key]' '["regression","f"]'
}

@test "runs that vary wildly get no figure for what they could have shown" {
	runs base 200 200 10 300 40
	try foldgate base base
	succeeded
	shows 'too few, or vary too much'
	lacks 'smallest even'
}

@test "a loader that calls itself again by a new route adds no work" {
	exactly 'load;main;run 100' 'load;shim;require;load;main;run 100'
	passed
	exactly 'm;r 100' 'm;r 100\nm;r;step;r 100'
	found '[["step","total",0,100],["(total)","total",100,200]]'
}

@test "memory follows the input, not runs times functions" {
	mkdir base new
	awk 'BEGIN { srand(1); for (r = 0; r < 600; r++) { f = (r % 2 ? "base/" : "new/") r
		print "main;hot", 100000 + int(rand() * 1000) >f
		for (i = 0; i < 100; i++) print "main;f" int(rand() * 200000), 1000 >f; close(f) } }'
	try within 120000 foldgate base new
	shows ok
}

@test "growth that is spread over callees is named at their caller" {
	{ seq 10 | sed 's/.*/m;run;lint;f& 10/' && echo 'm;run;other 100' && echo 'm;rest 800'; } >base
	sed '/lint/s/10$/20/' base >new
	try foldgate --exact -F json base new
	found '[["lint","total",100,200],["(total)","total",1000,1100]]'
	json_is '[.findings[].path]' '[["m","run","lint"],[]]'
}

@test "a recursive function counts once, and its path ends where it is entered" {
	exactly 'm;a 100' 'm;a 100\nm;walk 10\nm;walk;visit;walk 20\nm;walk;visit;walk;a 30'
	found '[["walk","total",0,60],["(total)","total",100,160]]'
	json_is '.findings[0].path' '["m","walk"]'
}

@test "renames and moves are notes, with or without callees" {
	exactly 'm;a;x 30\nm;a 10\nm;b 20\nm;f (p.js:1:1) 40' 'm;A;x 30\nm;A 10\nm;B 20\nm;f (q.js:5:1) 40'
	passed
	json_is '[.renamed[] | [.from, .to]]' '[["a","A"],["f (p.js:1:1)","f (q.js:5:1)"],["b","B"]]'
	try foldgate --exact base new
	shows '- a is now A'
	exactly 'm;a;b;x 50\nm;y 50' 'm;A;B;x 50\nm;y 50'
	passed
	json_is '[.renamed[] | [.from, .to]]' '[["a","A"],["b","B"]]'
	exactly 'm;a;b;x 50\nm;y 50' 'm;Z;B;x 50\nm;y 50'
	json_is '[.renamed[] | [.from, .to]]' '[["b","B"],["a","Z"]]'
}

@test "a renamed function that also grew is a finding" {
	exactly 'm;a 100\nm;b 100' 'm;A 140\nm;b 100'
	found '[["A","self",100,140],["(total)","total",200,240]]'
}

@test "a function with other callers or callees is not a rename" {
	exactly 'm;p;old 50\nm;p 10\nm;q 40' 'm;p 10\nm;q 40\nm;q;fresh 50'
	found '[["fresh","total",0,50]]'
	exactly 'm;old;x 50\nm;x 1\nm;y 1' 'm;fresh;y 50\nm;x 1\nm;y 1'
	found '[["fresh","total",0,50]]'
	json_is .renamed '[]'
}

@test "work that only moved passes, in either direction" {
	while read -r before after; do
		exactly "${before//=/ }\nm;z 100" "${after//=/ }\nm;z 100"
		passed
		try foldgate --exact -F json new base
		passed
	done <<-'LIST'
		m;a=100 m;a;helper=100
		m;a=100 m;a=70\nm;a;helper=30
		m;a;x=50\nm;b=50 m;both;a;x=50\nm;both;b=50
		m;x=100 m;x=60\nm;wrapper;x=40
		m;a=100 m;first=70\nm;second=30
		m;a;x=80\nm;a=10\nm;b=10 m;a=10\nm;b=10\nm;b;x=80
		m;r=10\nm;r;r=50\nm;r;r;r=40 m;r=10\nm;r;step;r=50\nm;r;step;r;step;r=40
	LIST
}

@test "an extracted function that also grew is a finding" {
	exactly 'm;a 100\nm;z 100' 'm;a;helper 120\nm;z 100'
	found '[["a","total",100,120],["(total)","total",200,220]]'
	exactly 'm;a 100\nm;z 100' 'm;a;helper 300\nm;z 100'
	found '[["helper","total",0,300],["(total)","total",200,400]]'
}

@test "--ignore leaves out a function with all that it calls" {
	exactly 'm;a 100\nm;gc 10' 'm;a 100\nm;preview;a 50\nm;gc 30' --ignore '^preview$'
	found '[["gc","self",10,30],["(total)","total",110,130]]'
	try foldgate --exact --ignore preview --ignore gc base new
	succeeded
	shows 'from 110 to 180 (+63.6%); without the ignored stacks, which all other figures leave out, from 100 to 100'
	try foldgate --exact --ignore nowhere base new
	status_is 1
	stderr_says 'nowhere'
	try foldgate --exact --ignore m base new
	expect_error 'matches every stack'
	try foldgate --ignore '(' base new
	expect_error '^foldgate: --ignore'
}

@test "--ignore knows a renamed function by either name, whatever -g is" {
	exactly 'm (m.js:1:1);old (a.js:1:1) 100\nz 100' 'm (m.js:1:1);young (a.js:1:1) 150\nz 100' -g file --ignore '^old '
	passed
}

@test "-g sums small growths, and lets weight move within a file" {
	exactly 'f (a.js:1:1) 100\ng (a.js:2:1) 100\nh (b.js:1:1) 800' 'f (a.js:1:1) 115\ng (a.js:2:1) 115\nh (b.js:1:1) 770'
	passed
	try foldgate --exact -g file -F json base new
	found '[["a.js","self",200,230]]'
	exactly 'f (a.js:1:1) 100\ng (a.js:2:1) 100' 'f (a.js:1:1) 150\ng (a.js:2:1) 50' -g file
	passed
}

@test "a subdirectory is one run, without its hidden files and symbol files" {
	mkdir -p base/1 new/1 new/2
	put base/1/x 'f 100'
	put new/1/x 'f 100'
	put new/1/y 'f 60'
	put new/2/x 'f 140'
	put new/1/.hidden 'f 999'
	echo '{}' | tee new/2/x.syms.json >new/z.syms.json
	try foldgate --exact -F json base new
	found '[["f","self",100,150],["(total)","total",100,150]]'
	mkdir new/3
	try foldgate --exact base new
	expect_error 'new/3: the directory has no files'
}

@test "profiles are runs too, and the unit comes from the header" {
	put base '# foldtools unit=ms' 'f 100'
	put new 'f 150'
	try foldgate --exact base new
	shows 'from 100 ms to 150 ms'
	put new '# foldtools unit=bytes' 'f 150'
	try foldgate --exact base new
	expect_error 'bytes.*ms|ms.*bytes'
	put new '# foldtools columns=2' 'f 150 160'
	try foldgate --exact base new
	expect_error '^foldgate: new:'
	put new '{"nodes":[{"id":1,"callFrame":{"functionName":"(root)"},"children":[2]},{"id":2,"callFrame":{"functionName":"f"}}],"startTime":0,"endTime":3000,"samples":[2,2,2],"timeDeltas":[0,1000,1000]}'
	put base 'f 1000'
	try foldgate --exact base new
	status_is 1
	shows 'from 1.0 ms to 3.0 ms'
}

@test "the order of lines changes nothing" {
	put base 'm;x;f 10' 'm;y;f 10' 'm;a 20' 'm;b 20' 'm;z 40'
	put new 'm;x;f 20' 'm;y;f 20' 'm;c 20' 'm;d 20' 'm;z 40'
	try foldgate --exact -F json base new
	json_is '[.findings[0].path, (.renamed | length)]' '[["m","x","f"],2]'
	sort -r base >base-reversed
	sort -r new >new-reversed
	foldgate --exact -F json base-reversed new-reversed | cmp - "$OUT"
}

@test "the command that it suggests gives the same figures" {
	mkdir -p "it's base" -- -new nested/1 nested/2
	put "it's base/1" 'm;f 1000' 'm;z 5000'
	put "it's base/2" 'm;f 1200' 'm;z 5000'
	put -new/1 'm;f 3300' 'm;z 5000'
	put nested/1/a 'm;f 3000' 'm;z 5000'
	put nested/2/a 'm;f 3600'
	put nested/2/b 'm;z 5000'
	for new in -new nested; do
		try foldgate --exact -u us -- "it's base" "$new"
		shows '1.1 ms  3.3 ms  +2.2 ms'
		try sh -c "$(sed -n 's/^For the full comparison: //p' "$OUT")"
		succeeded
		grep -Eq '1\.10? ms.*3\.30? ms' "$OUT"
	done
	feed 'm;f 9000\n' foldgate --exact "it's base" -
	status_is 1
	lacks foldmd
}

@test "--exact needs one run, and ranks the culprit first and the whole last" {
	put base 'm;a 100' 'm;b 100' 'm;c 100'
	put new 'm;a 106' 'm;b 130' 'm;c 105'
	try foldgate --exact -F json base new
	status_is 1
	json_is '[.findings[] | [.key, .before, .after, .p]]' '[["b",100,130,0],["a",100,106,0],["(total)",300,341,0]]'
	try foldgate --exact --threshold 0 base base
	succeeded
}

# shellcheck disable=SC2016
@test "the table and the Markdown say what grew, how surely, and by which path" {
	put base 'm;quiet;f 5000' 'm;busy;f 5000'
	put new 'm;quiet;f 5000' 'm;busy;f 9000'
	try foldgate --exact -u us base new
	shows '10.0 ms  14.0 ms  +4.0 ms   +40.0%  exact  self    f'
	shows '- m > busy > f'
	try foldgate --exact -u us -F md -o report base new
	status_is 1
	grep -Fq '| 10.0 ms | 14.0 ms | +4.0 ms | +40.0% | exact | self | `f` |' report
	grep -Fq -- '- `m` → `busy` → `f`' report
	grep -Fq '`foldmd -u us --exact --base base new`' report
}

@test "too few runs ever to fail is an error that names the number needed" {
	runs base 200 200 100 101
	runs new 900 200 100 101
	try foldgate base new
	expect_error 'needs 3 runs a side'
	try foldgate --alpha 0.001 base new
	expect_error 'needs 7 runs a side'
	runs base 200 200 100 101 102
	runs new 900 200 100 101 102
	try foldgate base new
	status_is 1
}

@test "an empty or unreadable run, or an empty directory, never passes" {
	runs base 200 200 100 101 102
	mkdir new
	: >new/.hidden
	try foldgate base new
	expect_error 'new: the directory has no files'
	runs new 200 200 100 101 102
	try foldgate base new
	succeeded
	for text in '' 'a 0' 'a 1\nnoise' 'a 1 2'; do
		printf '%b\n' "$text" >new/4
		try foldgate base new
		expect_error '^foldgate: new/4:'
	done
}

@test "with many runs the permutations are seeded, so the verdict repeats" {
	runs base 200 200 {90..105}
	runs new 200 200 {90..105}
	sed -i '/;f /s/ [0-9]*$/ 30000/' new/{1,2,3,4,5}
	try foldgate -F json base new
	json_is '.findings[0] | [.key[:2], .p > 0.0001 and .p < 0.2]' '["f ",true]'
	foldgate -F json base new | cmp - "$OUT"
}

@test "on simulated noisy programs, false alarms are rare and regressions are found" {
	python3 "$LIB/simulate.py"
}
