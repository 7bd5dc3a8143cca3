#!/usr/bin/env bats
# folded2svg's script, in a browser: see browser/cases.js. A console message or a request fails a
# test. A browser is slow to start, so each runs all its cases at once. Chromium has them all, and
# Firefox, which is slower, those that turn on a browser's own input, layout, history or limits.
load lib/helpers

has_driver() {
	node -e 'require.resolve("puppeteer-core")' 2>/dev/null
}

setup_file() {
	local browser cases started=()
	[ -z "${FOLDTOOLS_SANITIZED-}" ] && has_driver || return 0
	for browser in chromium firefox-esr; do
		command -v "$browser" >/dev/null || continue
		mapfile -t cases < <(awk -v browser="$browser" '$1 == "browse" && index($0, browser) { print $2 }' "$BATS_TEST_FILENAME")
		mkdir "$BATS_FILE_TMPDIR/$browser"
		(cd "$BATS_FILE_TMPDIR/$browser" && node "$ROOT/tests/browser/main.js" "$browser" "${cases[@]}" >log 2>&1) 3>&- &
		started+=($!)
	done
	[ "${#started[@]}" -eq 0 ] || wait "${started[@]}" || true
}

# browse CASE BROWSER...: it left an empty file in each browser's directory. It is skipped if one is missing.
browse() {
	local browser
	needs_plain_build 'the script is the same in every build'
	has_driver || skip "npm's puppeteer-core is not on NODE_PATH"
	for browser in "${@:2}"; do
		[ -d "$BATS_FILE_TMPDIR/$browser" ] || continue
		echo "In $browser:"
		cat "$BATS_FILE_TMPDIR/$browser/log" "$BATS_FILE_TMPDIR/$browser/$1"
		[ ! -s "$BATS_FILE_TMPDIR/$browser/$1" ]
	done
	needs "${@:2}"
}

@test "a click zooms, and a caller, the button or the history goes back" {
	browse zoom chromium firefox-esr
}

@test "a zoom reveals frames that were too narrow to draw" {
	browse reveal chromium
}

@test "a search counts a stack once under recursion, and leads to nested and hidden matches" {
	browse search chromium
}

@test "a search finds a name, a label or a line of foldagg as it is written" {
	browse searchText chromium
}

@test "no pattern freezes the page, typed or in a link" {
	browse costlyPattern chromium firefox-esr
}

@test "callers, callees and bottom-up have foldagg's figures, and an address" {
	browse callers chromium
}

@test "after a search, a frame's whole name can be read, and copied even over plain http" {
	browse copy chromium firefox-esr
}

@test "the foot describes the outlined frame after a scroll, and a double click zooms once" {
	browse pointer chromium firefox-esr
}

@test "Back keeps the scroll position, a typed search and that of a link, and a link the selection" {
	browse history chromium firefox-esr
}

@test "nothing is cut off at 400 pixels, and a phone gets its own width" {
	browse narrow chromium firefox-esr
}

@test "the keyboard moves, zooms and searches" {
	browse keyboard chromium
}

@test "an address keeps the zoom and the search, and a wrong one does no harm" {
	browse address chromium
}

@test "the graph follows the window's size" {
	browse resize chromium
}

@test "labels are those of the picture, and fit their boxes" {
	browse labels chromium firefox-esr
}

@test "colours follow the owner and the theme" {
	browse theme chromium
}

@test "a comparison colours real changes, draws losses, and links to the largest" {
	browse differential chromium
}

@test "what the runs cannot confirm has a verdict, a colour of its own and a link" {
	browse suspects chromium
}

@test "a caller has the colour and the figures of its call, and one that stopped calling is gone" {
	browse changedCallers chromium
}

@test "functions are compared under another entry point, and a renamed one has both names" {
	browse entryPoints chromium
}

@test "bottom-up lists the hottest functions, and the heading's lists can be opened" {
	browse lists chromium
}

@test "hostile names stay text" {
	browse hostile chromium firefox-esr
}

@test "the figures are foldagg's, in times, sizes and plain counts" {
	browse figures chromium
}

@test "a stack of 100,000 frames opens on its root, and scrolls to its tip" {
	browse deep chromium firefox-esr
}

@test "each of 200,000 leaves is three clicks away" {
	browse wide chromium
}

@test "pasted into a page, the picture stays a picture and leaves the page alone" {
	browse inlined chromium
}
