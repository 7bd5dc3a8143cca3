#!/usr/bin/env bats
# The picture. browser.bats has the script.
load lib/helpers

# boxes FIELDS: replaces the picture in OUT with those fields of its frames. See lib/svg.py.
boxes() {
	succeeded
	cp "$OUT" graph.svg
	python3 "$LIB/svg.py" boxes graph.svg | cut -d '|' -f "$1" >"$OUT"
}

texts() {
	try python3 "$LIB/svg.py" texts "$1"
}

@test "a box is its share of the whole, on its caller, with siblings in name order" {
	feed 'main;b 1\nmain;a;c 2\nmain 1\nnothing 0\n' folded2svg
	boxes 1-4
	stdout_is 'all|3|0|100' 'main|2|0|100' 'a|1|0|50' 'c|0|0|50' 'b|1|50|25'
}

@test "--order weight puts the heaviest first, and --inverted the root on top" {
	feed 'c 1\na 1\nb 2\n' folded2svg --order weight --inverted
	boxes 1-4
	stdout_is 'all|0|0|100' 'b|1|0|50' 'a|1|50|25' 'c|1|75|25'
}

@test "the order of the lines changes no byte" {
	put in 'm;f (/node_modules/x/a.js:1:1) 1' 'm;g (/node_modules/y/b.js:1:1) 1' 'k 2' 'm 1'
	folded2svg in >first.svg
	sort -r in | folded2svg | cmp - first.svg
	grep -q '<title>k ' first.svg
}

@test "a title has the location, total, share and self weight" {
	feed 'main (/a.py:3);f (/a.js:1:2) 1250000\nmain (/a.py:4) 250\n' folded2svg -u us
	boxes 1,6
	stdout_is 'all|all · 1.25 s (100.0%)' 'main|main (/a.py) · 1.25 s (100.0%), self 250 us' \
		'f|f (/a.js:1:2) · 1.25 s (100.0%), self 1.25 s'
}

@test "a label that does not fit keeps its last component, or the start of that" {
	put in '(anonymous) (/srv/app.js:7:1) 162' '(anonymous) (/srv/b.js:7:1) 100' \
		'java/util/HashMap::resize 130' 'net::Socket<a::b>::write_all 50' 'parseExpression 62' \
		'tiny 20' '名前名前名前 52' 'Source: /usr/include/stdio.h 60'
	try folded2svg --width 660 in
	boxes 1
	stdout_is all '(anonymous) app.js:7' '…b.js:7' '…stdio.h' '…l/HashMap::resize' 'write…' 'parseEx…' - '名前…'
}

@test "a native name is shortened, unless two would look alike, and its title is whole" {
	put in 'void ns::Box<int>::get(long) const (/app) 200' 'int ns::sum<int>(int) (/app) 150' \
		'long ns::sum<long>(long) (/app) 50'
	try folded2svg --width 424 in
	boxes 1,6
	stdout_is 'all|all · 400 (100.0%)' 'int ns::sum<int>(int)|int ns::sum<int>(int) (/app) · 150 (37.5%), self 150' \
		'sum<l…|long ns::sum<long>(long) (/app) · 50 (12.5%), self 50' \
		'ns::Box::get|void ns::Box<int>::get(long) const (/app) · 200 (50.0%), self 200'
}

@test "colour says whose code a frame is, and the legend has foldagg's share for each owner" {
	put in 'a (/srv/a.js:1:1);map 2' 'b (node:fs:1:1);map 3' 'd ([kernel]) 4' 'e_[k] 1' 'std::sort (/app) 7' \
		'f (/x/node_modules/react/i.js:1:1) 8' '(garbage collector) 2' '(program) 1'
	try folded2svg in
	boxes 5
	stdout_is other gc other app app runtime runtime kernel kernel p1 runtime
	texts graph.svg
	tr '|' '\n' <"$OUT" | tail -n +3 | sort >legend
	foldagg -g owner in | awk '{ n = $NF; $NF = sprintf("%.1f%%", n * 100 / 28); print }' | sort | cmp - legend
}

@test "bare names are the application's, and -g name keeps the owner if there is just one" {
	feed 'main;f 1\n' folded2svg
	boxes 5
	stdout_is other app app
	feed 'f (node:fs:1:1) 1\ng (node:fs:2:1) 1\ng (/a.js:1:1) 1\n' folded2svg -g name
	boxes 1,5
	stdout_is 'all|other' 'f|runtime' 'g|other'
}

@test "--app gives the application's colour to the frames that match" {
	feed 'main (/a.js:1:1);f (/node_modules/mine/i.js:1:1) 1\n' folded2svg --app /mine/
	boxes 1,5
	stdout_is 'all|other' 'main|other' 'f|app'
}

@test "no two packages in the legend share a colour, and each colour is in both themes" {
	seq 200 | sed 's|.*|f (/node_modules/m&/i.js) &|' >in
	try folded2svg --min-width 0 in
	boxes 5
	[ "$(grep -v packages "$OUT" | sort | xargs)" = 'other p0 p1 p2 p3 p4 p5 p6 p7' ]
	sort -u "$OUT" | while read -r colour; do
		[ "$(grep -c "^\.$colour { fill" graph.svg)" -eq 2 ]
	done
	texts graph.svg
	shows '|m193 1.0%|192 more packages'
}

@test "the subtitle has what the header knows" {
	put in '# foldtools unit=us kind=cpu samples=45 duration_us=5210000 interval_us=1000 idle=120 threads=1' 'a 4500'
	folded2svg --title 'A <b>' -o graph.svg in
	texts graph.svg
	expect 'A <b>|Total cpu: 4.5 ms|45 samples|over 5.21 s|every 1.0 ms|120 us idle, left out|1 thread|(no file) 100.0%'
}

@test "narrow frames are counted, not drawn, and kept for the script" {
	put in 'wide 99998' 'needle;tip 2'
	try folded2svg in
	boxes 1
	stdout_is all wide
	grep -q needle graph.svg
	texts graph.svg
	shows 'Not drawn: 2 of 3 frames, under 1 px wide|Open this file in a browser'
	try folded2svg --min-width 0.02 in
	boxes 6
	shows 'tip · 2'
}

@test "the picture ends where nothing can be read any more, unless slivers are asked for" {
	put in "$(repeat 29 'wide;')wide 990" "$(repeat 99 'thin;')thin 10"
	folded2svg -o graph.svg in
	texts graph.svg
	shows 'Not drawn: 70 of 130 frames, past row 31'
	[ "$(grep -c 'class="run"' graph.svg)" -eq 1 ]
	try folded2svg --min-width 0.5 in
	boxes 1
	[ "$(wc -l <"$OUT")" -eq 131 ]
}

@test "--no-script leaves out the script and its data" {
	feed 'wide 99999\nneedle 1\n' folded2svg --no-script
	shows '<title>wide'
	lacks '<script'
	lacks needle
	lacks browser
}

@test "a change is strong where it enters, and a loss keeps its width, whichever way the columns come" {
	put in 'a;up 100 300' 'b;down 200 20' 'c 100 100' 'c;fresh;call 0 150' 'd;old;x 99 0' 'd;old;y 1 0' 'e;call 150 150'
	try folded2svg -d in
	boxes 1,4,5
	stdout_is 'all|100|grew-too' 'a|30|grew-too' 'up +200.0%|30|grew' 'b|20|shrank-too' 'down -90.0%|20|shrank' \
		'c|25|grew-too' 'fresh|15|new' 'call|15|grew-too' 'd|10|gone' 'old|10|gone' 'x|9.9|gone' '-|0.1|gone' \
		'e|15|same' 'call|15|same'
	awk '{ print $1, $3, $2 }' in | folded2svg --swap | cmp - graph.svg
	texts graph.svg
	shows 'Largest changes:|up self +200 (+200.0%)|down self -180 (-90.0%)|fresh +150 (new)|'
	shows '|new|grew here|grew with it|gone|shrank here, by the hatched part|shrank with it|the same'
}

@test "with runs enough, noise has no colour and no width, and no mean is shown unrounded" {
	mkdir base new
	for i in 1 2 3 4 5 6 7; do
		put base/$i "m;noisy $((900 + i % 3 * 200))" "m;real $((1000 + i))" "m;stray$i 3"
		put new/$i "m;noisy $((1300 - i % 3 * 150))" "m;real $((100 + i % 2))"
	done
	try folded2svg --base base new
	boxes 5,6
	shows 'same|noisy · 1100 before, 1150 after, +50 (+4.5%)'
	shows 'shrank|real · 1004 before, 101 after, -903 (-90.0%)'
	lacks stray
	texts graph.svg
	shows 'within the noise between runs'
}

@test "with one run a side, the legend says that sampling error decided" {
	feed 'm;same 30 34\nm;real 100 400\nm;stray 1 0\n' folded2svg -d -u samples
	boxes 1,5
	stdout_is 'all|grew-too' 'm|grew-too' 'real +300.0%|grew' 'same|same'
	texts graph.svg
	shows 'within sampling error'
}

@test "in recordings of fixed length, both the rise and the fall are named" {
	feed 'm;a 500 800\nm;b 500 200\n' folded2svg -d -u samples
	boxes 1,5
	stdout_is 'all|same' 'm|same' 'a +60.0%|grew' 'b -60.0%|shrank'
	texts graph.svg
	shows 'recordings of fixed length: a grew as b fell'
}

@test "the heading gives the verdict, wrapped to fit, and says if stacks were ignored" {
	put in 'm;f 100 300' 'm;gc 100 900'
	folded2svg -d --exact --threshold 5 --ignore '^gc' --width 300 -o graph.svg in
	texts graph.svg
	shows '|+200 (+200.0%)|without the ignored stacks|Verdict: regression.|Something grew by 5% of the base total|or more.|'
	[ "$(grep -c '<svg' graph.svg)" -eq 1 ]
}

@test "a frame with a new call path is compared with all that it was, and only if it is their one heir" {
	put in 'one;a;x 60 0' 'two;a;x 40 0' 'two;b 90 0' 'p;q 1 1' 'q;p 1 1' 'p;far 300 0' \
		'new1;a;x 0 100' 'new1;b 0 45' 'new2;b 0 45' 'q;far 0 300'
	try folded2svg -d -g frame in
	boxes 6
	shows 'a · 100 before, 100 after'
	shows 'x · 100 before, 100 after'
	shows 'far · 300 before, 300 after'
	shows 'q · 1 before, 301 after'
	[ "$(grep -c '^b · 0 before, 45 after' "$OUT")" -eq 2 ]
}

@test "an old call path is drawn only under what was lost on it" {
	feed 'cli;a;x 100 0\ncli;a;lost 50 0\ncli;b 50 0\nstart;a;x 0 100\nstart;b 0 50\n' folded2svg -d -g frame
	boxes 1,4,5
	stdout_is 'all|100|shrank-too' 'cli|25|gone' 'a|25|left' 'lost|25|gone' 'start|75|new' 'a|50|shrank-too' 'x|50|same' 'b|25|same'
}

@test "a renamed function has both names, and one that moved both locations" {
	put base 'm (/m.js:1:1);old (/m.js:5:1) 100' 'm (/m.js:1:1);f (/a.js:1:1) 300'
	put new 'm (/m.js:1:1);young (/m.js:5:1) 100' 'm (/m.js:1:1);f (/b.js:9:1) 300'
	try folded2svg --base base new
	boxes 1,6
	shows 'old → young|young (/m.js:5:1) · was old (/m.js:5:1) · 100 before'
	shows 'f|f (/b.js:9:1) · was f (/a.js:1:1) · 300 before'
}

@test "either side may be empty" {
	feed 'a 0 5\n' folded2svg -d
	boxes 1,6
	stdout_is 'all|all · 0 before, 5 after, +5 (new)' 'a|a · 0 before, 5 after, +5 (new)'
	feed 'a 5 0\n' folded2svg -d
	boxes 1,4,5
	stdout_is 'all|100|shrank-too' 'a|100|gone'
}

@test "--base compares means, and pairs a function that moved" {
	mkdir base
	put base/1 'f (/a.js:1:1) 10'
	put base/2 'f (/a.js:1:1) 20'
	put new 'f (/a.js:5:1) 30'
	try folded2svg --base base new
	boxes 6
	stdout_is 'all · 15 before, 30 after, +15 (+100.0%)' 'f (/a.js:5:1) · 15 before, 30 after, +15 (+100.0%)'
	texts graph.svg
	shows 'means of 2 and 1 runs'
}

@test "a profile is drawn as it is, in its own unit" {
	try folded2svg "$DATA/demo/after.cpuprofile.gz"
	boxes 6
	total=$(foldagg -F table "$DATA/demo/after.cpuprofile.gz" | grep -Eo '[0-9.]+ m?s' | head -n 1)
	shows "all · $total (100.0%)"
	shows 'findBook ('
}

@test "-X hands a word to the converter" {
	try folded2svg -X --to=100ms "$DATA/demo/after.cpuprofile.gz"
	boxes 6
	total=$(cpuprof2folded -H --to=100ms "$DATA/demo/after.cpuprofile.gz" | folded2svg | grep -o 'all · [^<]*')
	shows "$total"
}

@test "empty input gives a picture that says so" {
	feed '' folded2svg -o graph.svg
	expect_warning 'empty|no stacks'
	texts graph.svg
	expect 'Flame graph|No stacks: the profile is empty.'
}

@test "bad input and bad values are errors" {
	feed 'a 1 2\n' folded2svg
	expect_error 'give -d'
	feed 'a 1\nb -1\n' folded2svg
	expect_error 'stdin:2: .*negative'
	try folded2svg --width 99
	expect_error 'from 100 to 30000'
	try folded2svg --min-width -1
	expect_error 'a number from 0'
}

@test "random names at every label width are XML, and fit their boxes" {
	python3 "$LIB/svg.py" names
}

@test "a stack of 100,000 frames, or a million leaves, still renders, and says what is left out" {
	needs rsvg-convert
	{ repeat 99999 'f;' && echo 'g 1'; } | folded2svg --width 400 -o deep.svg
	texts deep.svg
	shows 'Not drawn: 99001 of 100000 frames, past row 1000'
	rsvg-convert -o deep.png deep.svg
	seq 1000000 | sed 's/.*/main;function& 1/' | folded2svg -o wide.svg
	texts wide.svg
	shows 'Not drawn: 1000000 of 1000001 frames, under 1 px wide'
	rsvg-convert -o wide.png wide.svg
}

@test "the picture stops at the last row within its limit of boxes" {
	seq 1000 | sed "s/.*/t&$(repeat 299 ';f') 1/" | folded2svg --no-script --min-width 0 >"$OUT"
	shows 'Not drawn: 61000 of 300000 frames, past row 240'
}
