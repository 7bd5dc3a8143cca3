#!/usr/bin/env bats
load lib/helpers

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
	expect '{"verdict":"ok","findings":[]}'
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
	expect '{"verdict":"ok","findings":[]}'
	try foldgate --threshold 1 base new
	status_is 1
}

@test "a growth that is too noisy to confirm is inconclusive, and says what would help" {
	runs base 200 200 80 120 100 90 110
	runs new 200 200 85 130 105 95 115
	try foldgate base new
	succeeded
	shows inconclusive
	grep -Eq 'What would help: about [0-9]+ runs a side' "$OUT"
	try foldgate --fail-inconclusive base new
	status_is 1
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
	shows '10.0 ms  14.0 ms  +4.0 ms   +40.0%  exact  f'
	shows '- m > busy > f'
	try foldgate --exact -u us -F md -o report base new
	status_is 1
	grep -Fq '| 10.0 ms | 14.0 ms | +4.0 ms | +40.0% | exact | `f` |' report
	grep -Fq -- '- `m` → `busy` → `f`' report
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
	expect_error 'new: the directory has no runs'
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
	runs new 200 200 {93..108}
	foldgate -F json base new >first
	jq -e '.findings[0].p | . > 0.05 and . < 0.5' first
	foldgate -F json base new | cmp - first
}

@test "on simulated noisy programs, false alarms are rare and regressions are found" {
	python3 "$LIB/simulate.py"
}
