#!/usr/bin/env bats
# shellcheck disable=SC2016
# A name as it is shown finds its function, in each option that takes one.
load lib/helpers

# finds NAME N...: in the file "in", whose stacks are "cN;FRAME;dN 1", it finds just those frames.
finds() {
	echo "$1"
	try foldagg --callers "$1" in
	expect "${@:2}"
	try foldagg --callees "$1" in
	expect "${@:2}"
	try foldfilter --focus "$1" in
	succeeded
	[ "$(sed 's/;.* / /' "$OUT")" = "$(printf '%s\n' "${@:2}")" ]
}

# Each frame gets a caller and a callee that are named by its number.
profile() {
	printf '%s\n' "$@" | awk '{ print "n" NR ";" $0 ";n" NR " 1" }' >in
}

@test "a short name, and one with characters that mean something in a pattern" {
	profile 'void ns::Box<int>::put(int const&) (/w)' 'main.(*Cart).Sum (/s/c.go:7)' 'V::operator[](int) (/w)' 'L$1.run'
	finds ns::Box::put 'n1 1'
	finds 'ns::Box::put (/w)' 'n1 1'
	finds 'void ns::Box<int>::put(int const&)' 'n1 1'
	finds 'main.(*Cart).Sum' 'n2 1'
	finds 'V::operator[]' 'n3 1'
	finds 'L$1.run' 'n4 1'
	profile $'f\xe2\x80\xaeg' '_$LT$a..B$u20$as$u20$c..D$GT$::e::h0123456789abcdef (/w)'
	finds 'f\u202eg' 'n1 1'
	finds "$(foldagg -F table --callees '^n2' in | tail -n 1 | sed 's/.*  //')" 'n2 1'
}

@test "a location, whole or not, tells namesakes apart" {
	profile 'f$ (/s/a/i.js:3:4)' 'f$ (/s/b/i.js:3:4)' 'f$ (/s/b/i.js:9:1)'
	finds 'f$ (/s/a/i.js:3:4)' 'n1 1'
	finds 'f$ (…a/i.js:3:4)' 'n1 1'
	finds 'f$ (…9:1)' 'n3 1'
	finds 'f$ b/i.js:3' 'n2 1'
	finds 'f$ (b/i.js)' 'n2 1' 'n3 1'
	finds 'f$' 'n1 1' 'n2 1' 'n3 1'
	for wrong in 'f$ (c/i.js)' 'f$ i.js:4' 'f$ g' 'f$ #2'; do
		try foldfilter --focus "$wrong" in
		expect_warning 'matches nothing'
	done
}

@test "a name that a table or a graph has cut" {
	profile 'app::parser::read_header (/w)' 'app::writer::write_header (/w)'
	finds 'app…::read_header' 'n1 1'
	finds '…write_header' 'n2 1'
	finds 'read_he…' 'n1 1'
	finds 'app::…header (/w)' 'n1 1' 'n2 1'
}

@test "every row of a table finds its own function, at any width" {
	long=$(repeat 70 T)
	profile "ns::sort<${long}b>(int) (/usr/lib/a/w)" "ns::sort<${long}a>(int) (/usr/lib/a/w)" \
		"ns::sort<${long}c>(int) (/usr/lib/a/w)" "(anonymous) (/srv/$long/a.js:1:2)" \
		"org.$long.Shop\$1.nest (org/Shop.java:3)"
	for n in 1 2 3 4 5; do
		for columns in 40 70 300; do
			name=$(COLUMNS=$columns foldagg -F table --callees "^n$n\$" in | tail -n 1 | sed 's/.*  //')
			finds "$name" "n$n 1"
		done
	done
	finds 'ns::sort #1' 'n2 1'
}

@test "a pattern that matches anywhere, however late, is not read as a name" {
	profile 'A<int>::f (/w)' 'A::fine (/w)' 'B<int>::g (/w)'
	finds A::f 'n2 1'
	try foldfilter --focus A::f --focus B::g --scale 2 -S 1b in
	expect 'n2;A::fine (/w);n2 2' 'n3;B<int>::g (/w);n3 2'
}

@test "a file's key can be pasted too" {
	profile 'f (/srv/a/b.js:1:1)'
	try foldagg -g file --callers '/sr…b.js' in
	expect '(no file) 1'
}
