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

@test "a pattern is PCRE2's, and nothing is translated" {
	marks <<-'LIST'
		a|ab|abc xabcd x<a>bcd
		^a|b$ aabb <a>ab<b>
		[\[\]] a[0] a<[>0<]>
		[a\-z]+ ma-z m<a-z>
		[[:upper:][:digit:]]+ aB1c a<B1>c
		\<int\> v<int> v<<int>>
		a*+a|b aab aa<b>
		^.*?:: a::b::c <a::>b::c
		(?i)a(?-i)B AbAB Ab<AB>
		(?P<c>.)(?P=c) abbc a<bb>c
		(?<!a)b+ abbcb ab<b>c<b>
		\((?:[^()]|(?R))*\) f(a(b))c f<(a(b))>c
		ab(*SKIP)(*F)|. abc ab<c>
	LIST
	feed 'parseBody 1\n' foldfilter --focus '(?x) parse Body  # the hot one'
	expect 'parseBody 1'
}

@test "an empty match counts once, and not where it touches the match before" {
	marks <<-'LIST'
		x* axxb <>a<xx>b<>
		x* é <>é<>
		a\K aaa a<>a<>a<>
		a\Kb abb a<b>b
	LIST
}

@test "a delimiter in brackets, or after a backslash, does not end a pattern" {
	for subst in 's/[^/]*$/X/' 's/[^\]/]*$/X/' 's/[^][:digit:]/]*$/X/' 's|b\|c|X|' 'sdb.c\d?dXd' 's|\Qb\|c|X|'; do
		feed 'a/b|c 1\n' foldmap --name "$subst"
		expect 'a/X 1'
	done
}

@test "a bad pattern is refused, with its cause" {
	while read -r pattern message; do
		feed 'a 1\n' foldfilter --focus "$pattern"
		expect_error "^foldfilter: --focus: bad pattern .*$message"
	done <<-'LIST'
		*.js quantifier
		[thread-1] out of order.*\\Q
		f( missing closing parenthesis.*\\Q
		[:digit:] only within a class
		\u00e9 does not support
		\C disabled
	LIST
	try foldfilter --hide $'\xa9' /dev/null
	expect_error 'UTF-8 error'
	feed 'ab 1\n' foldmap --name 's/(?=a(?1))(?(DEFINE)(b\K))/x/'
	expect_error '\\K'
}

@test "a pattern between slashes gets a hint" {
	feed 'a 1\n' foldfilter --ignore /a/i
	expect_warning 'matches nothing: slashes' 'a 1'
}

@test "a frame pasted as a pattern gets a hint, and \\Q makes it literal" {
	put in '[main];parse (a.js:3:4) 1' '[worker 2];L$1 2'
	for pattern in '[main]' '^[main]$' '[worker]' 'parse (a.js:3:4)' 'parse (…/a.js:3:4)' 'L$1'; do
		try foldfilter --ignore "$pattern" in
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

@test "patterns match characters in any locale, and never an invalid byte" {
	for LC_ALL in C C.UTF-8; do
		marks <<-'LIST'
			[éè] voilàé voilà<é>
			[^a] a😀 a<😀>
			(?i)é Éé <É><é>
			\w+ aéb <a>é<b>
			\W\D\S aéèàb a<éèà>b
			\w\z a\xffb a\xff<b>
			$ a\xff a\xff<>
			.+ ab\xe9\xb0é <ab>\xe9\xb0<é>
			^.|.$ ab\xffcd <a>b\xffc<d>
			x* a\xffb <>a<>\xff<>b<>
			\x{fffd} \xff\xef\xbf\xbd \xff<\xef\xbf\xbd>
		LIST
	done
}

@test "a long frame is searched whole, and does not hang" {
	put in "f ($(repeat 100000 a)/x.js) 1"
	try foldmap --path 's#(.*)/src/#\1#' in
	expect_warning 'matches nothing' "$(cat in)"
	try foldmap --path 's#^(a|b)*/#\1#' in
	expect 'f (ax.js) 1'
	put in "$(repeat 300000 é)x 1"
	try foldmap --name s/é//g in
	expect 'x 1'
}

@test "a pattern that would take too long, or too much room, is refused" {
	put in "$(repeat 100 a)-b 1" "$(repeat 100 x)"$'\xff 1'
	for pattern in '(a|aa)+$' '(x+x+)+\d'; do
		try foldfilter --focus "$pattern" in
		expect_error 'takes too long on "(aaa|xxx)'
	done
	for pattern in '((ab){999}){999}' "$(repeat 9999 '(')" "$(seq -f 'function%g' 9000 | paste -sd '|' -)"; do
		try foldfilter --focus "$pattern" in
		expect_error 'too (large|deeply)'
	done
}

@test "a list of names that is too long for one pattern can be given in several" {
	put in 'function1 1' 'function9000 4' 'function9001 8'
	mapfile -t lists < <(seq -f 'function%g' 9000 | xargs -n 1000 | tr ' ' '|' | sed 's/.*/--focus=^(&)$/')
	try foldfilter -q "${lists[@]}" in
	expect 'function1 1' 'function9000 4'
}
