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
		'tiny 20' '名前名前名前 52'
	try folded2svg --width 600 in
	boxes 1
	stdout_is all '(anonymous) app.js:7' '…b.js:7' '…l/HashMap::resize' 'write…' 'parseEx…' - '名前…'
}

@test "colour says whose code a frame is, and the legend lists the owners" {
	put in 'a (/srv/a.js:1:1) 1' 'b (node:fs:1:1) 1' 'c 1' 'd ([kernel]) 1' 'e_[k] 1' \
		'f (/x/node_modules/react/i.js:1:1) 1' 'g (/y/node_modules/react/j.js:1:1) 1' \
		'h (/lib/libz.so.1) 3' '(garbage collector);i 1' '(program) 1'
	try folded2svg in
	boxes 5
	stdout_is other gc gc other app runtime runtime kernel kernel p16 p16 p7
	texts graph.svg
	expect 'Flame graph|Total: 12|application|runtime|kernel|garbage collection|other|libz.so.1|react'
}

@test "each runtime's own library is the runtime" {
	put in 'a (/usr/lib/python3.11/json/decoder.py:3) 1' 'b (/usr/lib/ruby/3.1.0/set.rb:3) 1' \
		'c (/usr/local/go/src/fmt/print.go:3) 1' 'd (ext:core/01_core.js:1:1) 1' 'e (/usr/bin/node) 1'
	try folded2svg in
	boxes 5
	stdout_is other runtime runtime runtime runtime runtime
}

@test "bare names are the application's, and -g name keeps the owner if there is just one" {
	feed 'main;f 1\n' folded2svg
	boxes 5
	stdout_is other app app
	feed 'f (node:fs:1:1) 1\ng (node:fs:2:1) 1\ng (/a.js:1:1) 1\n' folded2svg -g name
	boxes 1,5
	stdout_is 'all|other' 'f|runtime' 'g|other'
}

@test "every package's colour is in the style sheet, for both themes" {
	seq 200 | sed 's|.*|f (/node_modules/m&/i.js) 1|' >in
	try folded2svg in
	boxes 5
	[ "$(sort -u "$OUT" | wc -l)" -eq 19 ]
	sort -u "$OUT" | while read -r colour; do
		[ "$(grep -c "^\.$colour { fill" graph.svg)" -eq 2 ]
	done
	texts graph.svg
	shows '|and 192 more packages'
}

@test "the subtitle has what the header knows" {
	put in '# foldtools unit=us kind=cpu samples=45 duration_us=5210000 interval_us=1000 idle=120 threads=1' 'a 4500'
	folded2svg --title 'A <b>' -o graph.svg in
	texts graph.svg
	expect 'A <b>|Total cpu: 4.5 ms|45 samples|over 5.21 s|every 1.0 ms|120 us idle, left out|1 thread|application'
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

@test "--no-script leaves out the script and its data" {
	feed 'wide 99999\nneedle 1\n' folded2svg --no-script
	shows '<title>wide'
	lacks '<script'
	lacks needle
	lacks browser
}

@test "growth is red and shrinkage blue, deeper for more, whichever way the columns come" {
	put in 'a 1 2' 'b 100 110' 'c 100 130' 'd 0 100' 'e 59 58' 'f 400 260' 'g 340 340'
	try folded2svg -d in
	boxes 4-6
	stdout_is '100|same|all · 1000 before, 1000 after, no change' \
		'0.2|more1|a · 1 before, 2 after, +1 (+100.0%)' \
		'11|more2|b · 100 before, 110 after, +10 (+10.0%)' \
		'13|more3|c · 100 before, 130 after, +30 (+30.0%)' \
		'10|more4|d · 0 before, 100 after, +100 (new)' \
		'5.8|less1|e · 59 before, 58 after, -1 (-1.7%)' \
		'26|less4|f · 400 before, 260 after, -140 (-35.0%)' \
		'34|same|g · 340 before, 340 after, no change'
	awk '{ print $1, $3, $2 }' in | folded2svg --swap | cmp - graph.svg
}

@test "what vanished is a second graph, at the same scale, on the callers that remain" {
	feed 'main;kept 5 30\nmain;gone;too 6 0\nmain;gone 2 0\nold 2 0\n' folded2svg -d
	boxes 1,3-5
	stdout_is 'all|0|100|more4' 'main|0|100|more4' 'kept|0|100|more4' 'vanished|0|100|context' \
		'main|0|80|context' 'gone|0|80|less4' 'too|0|60|less4' 'old|80|20|less3'
	[ "$(sed -n 's/^<svg class="graph" x="\([0-9]*\)".* width="\([0-9]*\)".*/\1 \2/p' graph.svg | xargs)" = '12 873 897 291' ]
}

@test "either side may be empty" {
	feed 'a 0 5\n' folded2svg -d
	boxes 1,6
	stdout_is 'all|all · 0 before, 5 after, +5 (new)' 'a|a · 0 before, 5 after, +5 (new)'
	feed 'a 5 0\n' folded2svg -d
	boxes 1,4
	stdout_is 'vanished|100' 'a|100'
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
	seq 1000 | sed "s/.*/t&$(repeat 299 ';f') 1/" | folded2svg --no-script >"$OUT"
	shows 'Not drawn: 61000 of 300000 frames, past row 240'
}
