#!/usr/bin/env bats
# What every tool has in common.
load lib/helpers

tools() {
	ls "$ROOT/cmd"
}

@test "--help has an example, and --version the version" {
	for tool in $(tools); do
		try "$tool" --help
		succeeded
		shows "usage: $tool [OPTION]..."
		grep -A 1 '^Example:' "$OUT" | grep -q "$tool"
		[ "$(awk 'length > 80' "$OUT")" = '' ]
		"$tool" --version | grep -Eq "^$tool \(foldtools\) [0-9.]+$"
	done
}

@test "misuse is one line, with the usage" {
	for tool in $(tools); do
		try "$tool" --no-such-option
		expect_error "^$tool: unknown option --no-such-option; usage: $tool"
	done
	try foldsort -Z
	expect_error 'unknown option -Z'
	try foldsort -o
	expect_error '-o needs a value'
	try foldsort --strict=yes
	expect_error 'takes no value'
	try foldagg -g line
	expect_error '"line" is not frame, function, symbol, name, file, package or owner'
}

@test "the parser, --help, the manual and the completions list the same options" {
	python3 "$LIB/options.py"
}

# mdoc takes words such as "In" and "No" for macros.
# bats test_tags=no-tools
@test "the manuals' headings are shown as they were written" {
	needs mandoc
	for page in "$ROOT"/man/*; do
		mandoc -Tascii -Owidth=200 "$page" | sed $'s/.\b//g; s/^ *//' >shown
		sed -n 's/\\&//g; s/"//g; s/^\.S[hs] //p' "$page" >headings
		[ -s headings ]
		[ "$(grep -vxFf shown headings | tee /dev/stderr)" = '' ]
	done
}

@test "only the tools that parse JSON link yajl" {
	needs ldd
	for tool in $(tools); do
		[ "$(ldd "$BUILD/bin/$tool" | grep -c yajl)" = "$(grep -rlE 'codec/json_(reader|strings)' "$ROOT/cmd/$tool" | head -n 1 | wc -l)" ]
	done
}

@test "-- ends the options" {
	put ./-d 'a 1'
	try foldsort -- -d
	expect 'a 1'
}

@test "-o may name an input, and keeps its mode" {
	put data 'b 1' 'a 1'
	chmod 640 data
	try foldsort -o data data
	expect
	[ "$(xargs <data)" = 'a 1 b 1' ]
	[ "$(find data -perm 640)" = data ]
	files_are data
}

@test "-o leaves its file alone on an error, and makes none" {
	put out 'old 1'
	feed 'a -1\n' foldsort -o out
	expect_error 'is negative'
	feed 'a -1\n' foldsort -o other
	status_is 2
	[ "$(cat out)" = 'old 1' ]
	files_are out
}

@test "-o gzips, follows a link, and writes a FIFO or /dev/stdout directly" {
	put in 'a 1'
	foldsort -o out.gz in
	gzip -dc out.gz | cmp - in
	mkdir real
	ln -s real/file link
	foldsort -o link in
	[ -L link ]
	cmp real/file in
	mkfifo fifo
	foldsort -o fifo in &
	cmp fifo in
	wait $!
	[ -p fifo ]
	put log first
	foldsort -o /dev/stdout in >>log
	[ "$(xargs <log)" = 'first a 1' ]
}

@test "-o adds to a file that is open, by any name of its descriptor" {
	put in 'a 1'
	put log old
	ln -s /dev/fd/5 link
	foldsort -o /dev/stderr in 2>>log
	{ foldsort -o /dev/fd/5 in && foldsort -o link in && echo later >&5; } 5>>log
	[ "$(xargs <log)" = 'old a 1 a 1 a 1 later' ]
	try foldsort -o /dev/fd/5 in 5<log
	expect_error '/dev/fd/5: Bad file'
}

@test "-o keeps a file's owner and group" {
	[ "$(id -u)" -eq 0 ] || skip 'only root can give a file away'
	put data 'b 1' 'a 1'
	chown 1234:4321 data
	foldsort -o data data
	[ "$(find data -user 1234 -group 4321 -exec head -n 1 {} +)" = 'a 1' ]
}

@test "-o blames the folder when that is at fault" {
	feed 'a 1\n' foldsort -o missing/out
	expect_error 'missing/out: cannot make a file in the folder missing/: No such'
}

@test "a descriptor that does not block is waited for" {
	try python3 -c 'import os, subprocess, time
reader, writer = os.pipe()
os.set_blocking(reader, False)
child = subprocess.Popen(["foldsort"], stdin=reader)
time.sleep(0.2)
os.write(writer, b"a 1\n")
os.close(writer)
exit(child.wait())'
	expect 'a 1'
}

@test "long work on a file shows progress on a terminal, and erases it" {
	seq 400000 | sed 's/.*/f& 1/' | foldsort >in
	python3 "$LIB/terminal.py" 80 sh -c 'foldsort -m in | (sleep 1.3; cat >/dev/null)' >screen
	grep -Eq 'foldsort: in: [0-9]+%' screen
	[ "$(tail -c 4 screen)" = $'\r\033[K' ]
	python3 "$LIB/terminal.py" 80 sh -c 'foldsort -q -m in | (sleep 1.3; cat >/dev/null)' >screen
	[ ! -s screen ]
}

# bats test_tags=no-tools
@test "bash completes options, their values, and files" {
	put some.folded 'a 1'
	# shellcheck disable=SC2016
	complete='source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _foldtools "$1"; echo "${COMPREPLY[@]}"'
	[ "$(bash -c "$complete" "$ROOT/completions/foldtools.bash" foldagg --calle)" = '--callers --callees' ]
	[ "$(bash -c "$complete" "$ROOT/completions/foldtools.bash" foldagg -g f)" = 'frame function file' ]
	[ "$(bash -c "$complete" "$ROOT/completions/foldtools.bash" foldgate --format = m)" = md ]
}

# bats test_tags=no-tools
@test "fish completes options and their values" {
	needs fish
	try fish --no-config -c "source '$ROOT/completions/foldtools.fish'; complete -C 'gecko2folded -w n'; complete -C 'foldsort --cou'"
	[ "$(cut -f 1 "$OUT" | xargs)" = 'native-alloc --count-first' ]
}

# bats test_tags=no-tools
@test "zsh gives each tool's options to _arguments" {
	needs zsh
	try zsh -fc "_arguments() { print -rl -- \"\$@\" }; service=foldgate; source '$ROOT/completions/_foldtools'"
	succeeded
	shows '--format=[what to write (default table)]:format:(table md json)'
	lacks --weight
}

@test "-X reaches the converter in every tool that runs one, and is never dropped in silence" {
	cp "$DATA/v8/first-delta.cpuprofile" p
	put text 'a (a.js:1) 1'
	for tool in $(tools | grep -v '2folded$\|^foldrun$'); do
		echo "$tool"
		case $tool in
		folddiff) set -- p p ;;
		foldgate) set -- --exact p p ;;
		*) set -- p ;;
		esac
		try "$tool" -X --no-such "$@"
		status_is 2
		grep -q '^cpuprof2folded: unknown option --no-such' "$ERR"
		try "$tool" -q -o out -X --idle "${@/#p/text}"
		expect_error '-X "--idle": no input needed a converter'
	done
	try foldmd -q -X --lines "$DATA/demo/after.cpuprofile.gz"
	shows findBook
	try foldsort -c -X --idle text
	expect_error 'no input needed a converter'
}
