#!/usr/bin/env bats
# The reader and the writer that all tools share, through foldsort.
load lib/helpers

@test "order is by the stack's bytes, unsigned, without the count" {
	feed 'f;g 1\né 1\nf 2x 1\nf 9\nf (x.js) 1\nf2 1\nf 3\nF 1\n' foldsort
	expect 'F 1' 'f 12' 'f (x.js) 1' 'f 2x 1' 'f2 1' 'f;g 1' 'é 1'
}

@test "line ends, blanks and byte order marks change nothing" {
	for text in 'b 2\r\na 1\r\n' 'b 2\ra 1\r' 'b 2\n\n \t\na 1' '\xef\xbb\xbfb 2\n\xef\xbb\xbfa 1\n' \
		'  b\t2 \n\ta  1.0\t\n' 'b 2\r\r\na 1\r\r\n'; do
		feed "$text" foldsort
		expect 'a 1' 'b 2'
	done
}

@test "UTF-16 of either order, and gzip of several members or layers, are read" {
	put clean 'a 1' 'é😀 2'
	{ printf '\xff\xfe' && iconv -f UTF-8 -t UTF-16LE clean; } >little
	{ printf '\xfe\xff' && iconv -f UTF-8 -t UTF-16BE clean; } | gzip >big
	{ head -n 1 clean | gzip && tail -n 1 clean | gzip && printf '\0\0\0'; } >members
	gzip <clean | gzip >twice
	for file in little big members twice; do
		try foldsort "$file"
		expect 'a 1' 'é😀 2'
	done
}

@test "a CRLF split between two reads is one line end" {
	{ repeat 16381 a && printf ' 1\r\nb -1\r\n'; } >in
	try foldsort in
	expect_error '^foldsort: in:2: '
}

@test "comments are skipped, but not private methods" {
	feed '# interval: 100\n#\n#priv;f 2\n' foldsort
	expect '#priv;f 2'
}

@test "an empty stack keeps its weight, and a zero its line" {
	feed ' 7\nz 0\n' foldsort
	expect '(no stack) 7' 'z 0'
}

@test "other bytes pass through" {
	feed 'caf\xe9;\x01a\tb 1\n' foldsort
	expect $'caf\xe9;\x01a\tb 1'
}

@test "counts are exact" {
	feed 'a 0.1\na 0.2\nb 9007199254740993\nb 2\nc 1e-05\nd 6e+09\ne 0.0000000015\nf 0.9999999999\ng 007.50\nh 0e999999999999\ni 9223372036854775807\n' foldsort
	expect 'a 0.3' 'b 9007199254740995' 'c 0.00001' 'd 6000000000' 'e 0.000000002' 'f 1' 'g 7.5' 'h 0' \
		'i 9223372036854775807'
}

@test "a sum past the limit is an error before any output" {
	{ seq 20000 | sed 's/.*/f& 0/' && printf 'z 9223372036854775807\nz 0.5\n'; } >in
	try foldsort in
	expect_error 'in:20002: counts sum past the limit.*"z"'
}

@test "stacks may each reach the limit" {
	feed 'b 9223372036854775807\na 9223372036854775807\n' foldsort
	expect 'a 9223372036854775807' 'b 9223372036854775807'
}

@test "a count that starts like a number but is none is an error" {
	for pair in '-4/negative' '1,234/not a plain' '10,0,-4/not a plain' '1e/not a plain' \
		'9223372036854775808/past the limit' '1e19/past the limit'; do
		feed "title\na 1\nb ${pair%/*}\n" foldsort
		expect_error "^foldsort: stdin:3: the count \"${pair%/*}\" is ${pair#*/}"
	done
}

@test "a line with no count is skipped aloud, or refused under --strict" {
	feed 'A title\na 1\n' foldsort
	expect_warning 'stdin:1: skipped .*"A title"' 'a 1'
	feed 'A title\na 1\n' foldsort -q
	expect 'a 1'
	feed 'A title\na 1\n' foldsort --strict
	expect_error 'stdin:1: no count'
}

@test "many skipped lines end in a tally" {
	feed "a;b 1\n$(repeat 50 'noise\n')" foldsort
	status_is 0
	[ "$(wc -l <"$ERR")" -eq 6 ]
	grep -q 'skipped 50 lines in all' "$ERR"
}

@test "empty input is a warning, or an error under --strict" {
	feed '# only this\n\n' foldsort
	expect_warning 'empty'
	feed '' foldsort --strict
	expect_error 'stdin: .*empty'
}

@test "what is neither folded text nor a profile is named" {
	feed '   2 a;b\n   1 c\n' foldsort
	expect_error 'foldsort --count-first'
	feed 'a 1\nb\0 2\n' foldsort
	expect_error 'stdin:2: a NUL byte'
	feed 'a\x00 \x001\x00\n\x00' foldsort
	expect_error 'UTF-16'
}

@test "a stack may start with a bracket or a brace" {
	feed '{main};run 2\n[main];f 1\n' foldsort
	expect '[main];f 1' '{main};run 2'
	feed '[]byte.grow 3\nb 1\n' foldsort
	expect '[]byte.grow 3' 'b 1'
}

@test "a cut or corrupt gzip stream is an error" {
	seq 5000 | sed 's/.*/f& 1/' | gzip >whole
	head -c 3000 whole >short
	try foldsort short
	expect_error 'short: byte 3000: .*cut off'
	{ head -c "$(($(wc -c <whole) - 8))" whole && printf 'XXXXXXXX'; } >corrupt
	try foldsort corrupt
	expect_error 'corrupt: byte [0-9]+: corrupt gzip'
}

@test "UTF-16 that ends inside a character is an error" {
	feed '\xff\xfea\x00 \x001\x00\n' foldsort
	expect_error 'UTF-16 text ends inside'
}

@test "two counts are never guessed" {
	feed 'a 1 2\nb 3 4\n' foldsort
	expect_warning 'give -d' 'a 1 2' 'b 3 4'
	feed 'thread 1 2\nb 4\n' foldsort
	expect 'b 4' 'thread 1 2'
	feed 'b 1 2\na 3 4\nb 10 20\n 5 6\n' foldsort -d
	expect '(no stack) 5 6' 'a 3 4' 'b 11 22'
	feed 'a 1 2\n' foldsort --swap
	expect 'a 2 1'
	feed 'a 1 2\nb 3\n' foldsort -d
	expect_error 'stdin:2: one count'
}

@test "a message cannot carry an escape sequence" {
	feed 'a 1\n\033]0;x\a\n' foldsort
	expect_warning '"\\x1b\]0;x\\x07"' 'a 1'
}

@test "the first release's files read back unchanged" {
	for file in "$DATA"/released/*.folded; do
		case $file in
		*.diff.folded) foldsort --strict -d "$file" | cmp - "$file" ;;
		*) foldsort --strict "$file" | cmp - "$file" ;;
		esac
	done
}

@test "a NUL inside a name is a space, but a run of them is lost data" {
	feed 'a 1\nclass@anonymous\0/a.php 3\nclass@anonymous\0/a.php;b 1\n' foldsort
	expect 'a 1' 'class@anonymous /a.php 3' 'class@anonymous /a.php;b 1'
	feed 'a 1\nb\0\0\0c 2\n' foldsort
	expect_error 'stdin:2: a NUL byte'
}

@test "colour codes from grep and its like change nothing" {
	put in 'main;parse 10' 'main;parse;parse 2'
	grep --color=always -E 'parse|0' in | foldsort --strict | cmp - in
	sed 's/parse/\x1b[0m\x1b[1;31m&\x1b[0m/g' in | foldsort --strict | cmp - in
}

@test "rbspy's frames need no line, and py-spy's threads are no files" {
	put in '<main> - bin/app 1' 'load - lib/my rows.rb 2' 'Load - page one 4' 'thread (0x7F3A10) 8' \
		'thread (71): Thread-1 (rx) 16' 'process 7:"app - /etc/a.rb" 32' 'thread (a.py:3) 64'
	try foldagg -g file in
	expect '(no file) 60' 'a.py 64' 'bin/app 1' 'lib/my rows.rb 2'
}

@test "a runtime's own library, a Go module and the kernel are not the application" {
	while read -r package path; do
		feed "f ($path:1) 1\n" foldagg -g package
		expect "$package 1"
	done <<-'LIST'
		python /usr/lib/python3.11/json/decoder.py
		python <frozen importlib._bootstrap>
		python C:/Python312/Lib/os.py
		six /usr/lib/python3.11/site-packages/six.py
		ruby /usr/lib/ruby/3.1.0/set.rb
		rack /usr/lib/ruby/gems/3.1.0/gems/rack-3.0.8/lib/rack.rb
		go /usr/lib/go-1.19/src/net/http/server.go
		go runtime/asm_amd64.s
		go /u/go/pkg/mod/golang.org/toolchain@v0.0.1-go1.22.0.linux-amd64/src/os/file.go
		github.com/BurntSushi/toml /u/go/pkg/mod/github.com/!burnt!sushi/toml@v1.2.3/lex.go
		golang.org/x/text golang.org/x/text@v0.3.0/unicode/norm/input.go
		(app) /u/go/src/example.com/app/internal/a.go
		(app) /srv/src/runtime/a.go
		(app) /srv/lib/python/a.py
		[vdso] [vdso]
		[kernel] /lib/modules/6.1.0/kernel/fs/xfs/xfs.ko
	LIST
}

@test "marks that reorder text are escaped in what people read" {
	feed 'a\xd8\x9cb\xe2\x80\x8f 1\n' foldagg -F table
	shows 'a\u061cb\u200f'
}
