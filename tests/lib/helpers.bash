# What every test file loads. Each test runs in an empty directory of its own.

ROOT=$(cd "$BATS_TEST_DIRNAME/.." && pwd)
BUILD=${FOLDTOOLS_BUILD:-$ROOT/build}
export ROOT BUILD
export DATA=$ROOT/tests/data LIB=$ROOT/tests/lib PATH=$BUILD/bin:$PATH
export LC_ALL=C PYTHONDONTWRITEBYTECODE=1
unset COLUMNS

setup() {
	# Under GNU parallel it would be a pipe, which perf reads in place of perf.data.
	exec </dev/null
	mkdir -p "$BATS_TEST_TMPDIR/work"
	cd "$BATS_TEST_TMPDIR/work" || return
	OUT=$BATS_TEST_TMPDIR/stdout
	ERR=$BATS_TEST_TMPDIR/stderr
}

# Runs a command, keeping its status in STATUS and its output in the files OUT and ERR.
try() {
	STATUS=0
	"$@" >"$OUT" 2>"$ERR" || STATUS=$?
}

# feed TEXT COMMAND...: like try, with TEXT as standard input. Backslash escapes work in it.
feed() {
	printf '%b' "$1" >"$BATS_TEST_TMPDIR/stdin"
	try "${@:2}" <"$BATS_TEST_TMPDIR/stdin"
}

# put FILE LINE...
put() {
	printf '%s\n' "${@:2}" >"$1"
}

fail() {
	printf '%s\nstatus: %s\n--- stdout\n%s\n--- stderr\n%s\n' "$1" "${STATUS-}" \
		"$(head -c 3000 "$OUT")" "$(head -c 3000 "$ERR")" >&2
	return 1
}

status_is() {
	[ "$STATUS" -eq "$1" ] || fail "wanted status $1"
}

stdout_is() {
	if [ $# -eq 0 ]; then
		[ ! -s "$OUT" ] || fail "wanted no output"
	else
		printf '%s\n' "$@" | cmp -s - "$OUT" || fail "$(printf '%s\n' wanted: "$@")"
	fi
}

# Standard error is one line, which matches an extended regular expression.
stderr_says() {
	{ [ "$(wc -l <"$ERR")" -eq 1 ] && grep -aEq -- "$1" "$ERR"; } || fail "wanted one message: $1"
}

succeeded() {
	status_is 0
	[ ! -s "$ERR" ] || fail "wanted no message"
}

# expect LINE...: success, these lines, and no message.
expect() {
	succeeded
	stdout_is "$@"
}

# expect_warning PATTERN LINE...
expect_warning() {
	status_is 0
	stderr_says "$1"
	stdout_is "${@:2}"
}

expect_error() {
	status_is 2
	stderr_says "$1"
	stdout_is
}

# The output has, or lacks, a fixed string.
shows() {
	grep -aFq -- "$1" "$OUT" || fail "wanted to see: $1"
}

lacks() {
	if grep -aFq -- "$1" "$OUT"; then fail "did not want to see: $1"; fi
}

# json_is FILTER VALUE: what jq makes of the output.
json_is() {
	[ "$(jq -c "$1" "$OUT")" = "$2" ] || fail "wanted $1 to be $2, not $(jq -c "$1" "$OUT")"
}

# The directory holds just these names.
files_are() {
	[ "$(find . -mindepth 1 | sed 's|^\./||' | sort | xargs)" = "$*" ] || fail "wanted only: $*; $(find .)"
}

needs() {
	local program
	for program; do
		command -v "$program" >/dev/null || skip "$program is not installed"
	done
}

needs_plain_build() {
	[ -z "${FOLDTOOLS_SANITIZED-}" ] || skip "$1"
}

# within KIB COMMAND...: runs it with that much address space, except under the sanitizers.
within() (
	[ -n "${FOLDTOOLS_SANITIZED-}" ] || ulimit -v "$1" 2>/dev/null
	exec "${@:2}"
)

# repeat N TEXT
repeat() {
	awk 'BEGIN {
		n = ARGV[1] + 0; block = ARGV[2]
		for (copies = 1; n > 0 && copies < 65536; copies *= 2) {
			if (n % 2) printf "%s", block
			n = int(n / 2); block = block block
		}
		for (; n > 0; n--) printf "%s", block
	}' "$@"
}

needs_perf() {
	needs perf
	perf record -q -o "$BATS_TEST_TMPDIR/trial" true 2>/dev/null || skip 'perf may not record here'
}

# These write a small program that keeps a profiler busy, or skip if it could not be profiled.
go_program() {
	needs go
	export GOFLAGS=-trimpath GOTOOLCHAIN=local GOPROXY=off
	put go.mod 'module example.com/app' 'go 1.18'
	put app_test.go 'package app' 'import ("strconv"; "testing")' 'var kept []string' \
		'func spin(n int) { for i := 0; i < n; i++ { kept = append(kept[:i%9999], strconv.Itoa(i)) } }' \
		'func TestSpin(t *testing.T) { spin(8000000) }'
}

python_program() {
	needs py-spy
	put app.py 'import time' 'def spin(end):' '    while time.time() < end: pass' 'spin(time.time() + 0.5)'
	py-spy record -f raw -o trial -- python3 app.py >/dev/null 2>&1 || true
	grep -qs spin trial || skip 'py-spy may not trace here'
}
