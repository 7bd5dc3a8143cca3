# What the tests of the gate and of the verdict share.

# exactly BEFORE AFTER [OPTION]...: judges two texts, with backslash escapes, as exact counts.
exactly() {
	rm -rf base new
	printf '%b\n' "$1" >base
	printf '%b\n' "$2" >new
	try foldgate --exact -F json "${@:3}" base new
}

passed() {
	succeeded
	json_is '[.verdict, .findings]' '["ok",[]]'
}

# found JSON: a regression, with these keys and figures.
found() {
	status_is 1
	json_is '[.findings[] | [.key, .weight, .before, .after]]' "$1"
}

# noisy DIRECTORY SPEEDS STACK=WEIGHT...: a run for each speed, in percent.
noisy() {
	local speed item i=0
	mkdir -p "$1"
	for speed in $2; do
		i=$((i + 1))
		for item in "${@:3}"; do
			echo "${item%=*} $((${item#*=} * speed + i * ${#item} * 37 % 90))"
		done >"$1/$i"
	done
}
