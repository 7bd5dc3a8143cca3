#!/usr/bin/env bats
# shellcheck disable=SC2016
load lib/helpers

# Each line of standard input has a pattern, a name, and that name with <> around each match.
marks() {
	while read -r pattern name want; do
		echo "$pattern"
		feed "$name 1\n" foldmap --name "s#$pattern#<&>#g"
		expect "$(printf '%b' "$want") 1"
	done
}

@test "POSIX patterns keep their meaning: the leftmost match, then the longest" {
	marks <<-'LIST'
		a|ab|abc xabcd x<abc>d
		(a|ab)(c|bcd)? abcd <abcd>
		a{2} aaaaa <aa><aa>a
		a{2,} a-aaa a-<aaa>
		xa{,2} xaaa-x <xaa>a-<x>
		(ab){1,2}c{0} ababab <abab><ab>
		^a|b$ aabb <a>ab<b>
		[]a-]+ x]-ay x<]-a>y
		[^]a]+ a]xy a]<xy>
		[[:upper:][:digit:]]+ aB1c a<B1>c
		[[.-.][=a=]]+ xa-y x<a->y
		[\/]+ a\\/b a<\\/>b
		[\\w]+ aw\\b a<w\\>b
		a) a) <a)>
		(.)\1 abbcc a<bb><cc>
		(a*)*b\1 aabaa <aabaa>
		\<a\w*\> a1-ba <a1>-ba
		\Ba\b aa-a a<a>-a
		\W\S a-b a<-b>
	LIST
}

@test "JavaScript's escapes, lazy repeats and plain groups work" {
	marks <<-'LIST'
		\d+ add17 add<17>
		\D+ add17 <add>17
		[\w.-]+ a_b.c-d/w <a_b.c-d>/<w>
		[^\d\s]+ ds12 <ds>12
		[\D]+ 1é2 1<é>2
		^.*?:: a::b::c <a::>b::c
		a+? aa <a><a>
		a{1,2}?b?? aab <a><a>b
		(?:ab)+(c)\1 ababcc <ababcc>
		(?i)B[c-d] bCBd <bC><Bd>
		\x41\u00e9 xAé x<Aé>
		[^\n]+ nan <nan>
	LIST
}

@test "PCRE2's own syntax works" {
	marks <<-'LIST'
		a(?=b) acab ac<a>b
		(?<!a)b+ abbcb ab<b>c<b>
		(?<n>.)\k<n> abbc a<bb>c
		(?i)(?<n>a)(?=b) aAB a<A>B
		\p{Lu}+ aÉBé a<ÉB>é
		[\p{Ll}1]+ Aé1B A<é1>B
		\Aa|\x{e9}+ aaéé <a>a<éé>
		a\Kb abb a<b>b
		{main} a{main} a<{main}>
	LIST
}

@test "where PCRE2 would read a pattern otherwise, it keeps its meaning" {
	marks <<-'LIST'
		a*+a aaa <aaa>
		a{2}{2} aaaaa <aaaa>a
		\Qa.\E+ a..a <a..>a
		(a)\10 aa0 <aa0>
		a\b|ab\B|ab$ ab-abc-ab ab-<ab>c-<ab>
		[\W[:digit:]]+ a1α a<1α>
		(?i)é|k|[r-t] ÉéK\xe2\x84\xaaSſ É<é><K>\xe2\x84\xaa<S>ſ
		(?i)[^[:upper:]] aB1 aB<1>
		\w+ aéb <a>é<b>
		[\ud800-\udfff]|a a😀 <a>😀
	LIST
}

@test "a bad pattern is refused, with its cause" {
	while read -r pattern message; do
		try foldfilter --focus "$pattern" /dev/null
		expect_error "^foldfilter: --focus: bad pattern .*$message"
	done <<-'LIST'
		*.js any text is \.\*
		[^] comes first
		[thread-1] put it last.*\\Q
		f( missing closing parenthesis.*\\Q
		a{70000} too big
		[[:letter:]] unknown POSIX class
		[[.ab.]] one character
		\2(a) non-existent
		a(?R)? not supported
		a\ ends in a backslash
	LIST
}

@test "what is valid, but means something else in JavaScript, gets a warning" {
	while read -r pattern message; do
		feed 'a] 1\n' foldfilter --focus "$pattern|a"
		expect_warning "$message" 'a] 1'
	done <<-'LIST'
		[^\]]+ put it first
		[a\-z] put it last
		[:digit:] two pairs
	LIST
	feed 'a 1\n' foldfilter --ignore /a/i
	expect_warning 'matches nothing: slashes' 'a 1'
}

@test "a frame pasted as a pattern gets a hint, and \\Q makes it literal" {
	put in '[main];parse (a.js:3:4) 1' '[worker 2];L$1 2'
	for pattern in '[main]' '^[main]$' '[worker]' 'parse (a.js:3:4)' 'parse (…/a.js:3:4)' 'L$1'; do
		try foldfilter --focus "$pattern" in
		status_is 0
		stderr_says 'for literal text, put \\Q before it'
	done
	for pattern in '\Q[main]' '\Qparse (a.js:3:4)' '^\Q[main]\E$' '\[main]' '[m]ain' '(parse)'; do
		try foldfilter --focus "$pattern" in
		expect '[main];parse (a.js:3:4) 1'
	done
	feed 'a[/\\b.. 1\n' foldmap --name 's/\Q[\/\b.\E+/]/'
	expect 'a] 1'
}

@test "patterns match characters, and each stray byte is one, in any locale" {
	for LC_ALL in C C.UTF-8; do
		marks <<-'LIST'
			[éè] voilàé voilà<é>
			[^a] a😀 a<😀>
			é+ ééà <éé>à
			[α-ω]{2} αβγ <αβ>γ
			x* é <>é<>
			^.{3}$ \xe9\xb0é <\xe9\xb0é>
			\ufffd \xff\xef\xbf\xbd \xff<\xef\xbf\xbd>
		LIST
	done
	feed 'é 1\n\xa9 2\n' foldfilter --focus $'\xa9'
	expect $'\xa9 2'
}

@test "a long frame, or a repeated group that can be empty, does not hang" {
	long=$(repeat 100000 a)
	put in "f ($long/x.js) 1"
	for pattern in '(.*)/src/' '(a*)*b' '(a|aa)+$' '(.*)(.*)(.*)b'; do
		try foldmap --path "s#$pattern#\\1#" in
		expect_warning 'matches nothing' "$(cat in)"
		try foldagg -q -b "x=$pattern" in
		expect "$(cat in)"
	done
	feed "$(repeat 50 a)/c- 1\n" foldmap --name 's/(([a-z]+)+|\/)*/<\2>/'
	expect '<c>- 1'
}

@test "a list of names that fills an argument works like a short one" {
	names=$(seq -f 'function%g' 9000 | paste -s -d '|' -)
	put in 'function1 1' 'function4500 2' 'function9000 4' 'function9001 8' 'x;Function77 16'
	try foldfilter --focus "^($names)\$" in
	expect 'function1 1' 'function4500 2' 'function9000 4'
	try foldfilter --focus "(?i)^(x|y)?($names)\$" in
	expect 'function1 1' 'function4500 2' 'function9000 4' 'x;Function77 16'
	feed 'function8999-function12-function9001 1\n' foldmap --name "s/$names/<&>/g"
	expect '<function8999>-<function12>-<function900>1 1'
	feed 'a-z 1\nb-function8999-z 2\nc-first-z 4\n' \
		foldmap --name "s/^(.)-((first)|$names)-(z)/\\4\\3\\2\\1/"
	expect 'a-z 1' 'zfirstfirstc 4' 'zfunction8999b 2'
	# No half of these would match function1function9000.
	for pattern in "^($names)+\$" "^(($names)){2}\$"; do
		try foldfilter --focus "$pattern" in
		expect_error 'too large'
	done
}

@test "a pattern that would take too long, or too much room, is refused" {
	put in "$(repeat 100000 a) 1"
	try foldfilter --focus '(a*)*\1[bc]' in
	expect_error 'takes too long on "aaa'
	try foldmap --name 's/a|a.*b/x/g' in
	expect_error 'takes too long'
	for pattern in '((ab){999}){999}' "$(repeat 9999 '(')" "a$(repeat 9999 '*')"; do
		try foldfilter --focus "$pattern" in
		expect_error 'too (large|deeply)'
	done
}
