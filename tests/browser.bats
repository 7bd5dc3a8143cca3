#!/usr/bin/env bats
# folded2svg's script, in Chromium and in Firefox: see browser/cases.js. A console message or a
# request fails a test. A browser is slow to start, so each runs all the cases at once.
load lib/helpers

BROWSERS=(chromium firefox-esr)

has_driver() {
	node -e 'require.resolve("puppeteer-core")' 2>/dev/null
}

setup_file() {
	local browser started=()
	[ -z "${FOLDTOOLS_SANITIZED-}" ] && has_driver || return 0
	for browser in "${BROWSERS[@]}"; do
		command -v "$browser" >/dev/null || continue
		mkdir "$BATS_FILE_TMPDIR/$browser"
		(cd "$BATS_FILE_TMPDIR/$browser" && node "$ROOT/tests/browser/main.js" "$browser" >log 2>&1) 3>&- &
		started+=($!)
	done
	[ "${#started[@]}" -eq 0 ] || wait "${started[@]}" || true
}

# The case left an empty file in each browser's directory. It is skipped if a browser is missing.
browse() {
	local browser
	needs_plain_build 'the script is the same in every build'
	has_driver || skip "npm's puppeteer-core is not on NODE_PATH"
	for browser in "${BROWSERS[@]}"; do
		[ -d "$BATS_FILE_TMPDIR/$browser" ] || continue
		echo "In $browser:"
		cat "$BATS_FILE_TMPDIR/$browser/log" "$BATS_FILE_TMPDIR/$browser/$1"
		[ ! -s "$BATS_FILE_TMPDIR/$browser/$1" ]
	done
	needs "${BROWSERS[@]}"
}

@test "a click zooms, and a caller, the button or the history goes back" {
	browse zoom
}

@test "a zoom reveals frames that were too narrow to draw" {
	browse reveal
}

@test "a search counts a stack once under recursion, and leads to hidden matches" {
	browse search
}

@test "a search finds a name, a label or a line of foldagg as it is written" {
	browse searchText
}

@test "no pattern freezes the page, typed or in a link" {
	browse costlyPattern
}

@test "callers, callees and bottom-up have foldagg's figures, and an address" {
	browse callers
}

@test "a frame's full name and location can be copied" {
	browse copy
}

@test "the foot describes the outlined frame after a scroll, and a double click zooms once" {
	browse pointer
}

@test "Back keeps the scroll position and the search, and a link the selection" {
	browse history
}

@test "nothing is cut off at 400 pixels, and a phone gets its own width" {
	browse narrow
}

@test "the keyboard moves, zooms and searches" {
	browse keyboard
}

@test "an address keeps the zoom and the search, and a wrong one does no harm" {
	browse address
}

@test "the graph follows the window's size" {
	browse resize
}

@test "labels are those of the picture, and fit their boxes" {
	browse labels
}

@test "colours follow the theme" {
	browse theme
}

@test "a comparison colours real changes, draws losses, and links to the largest" {
	browse differential
}

@test "hostile names stay text" {
	browse hostile
}

@test "the figures are foldagg's, in times, sizes and plain counts" {
	browse figures
}

@test "a stack of 100,000 frames opens on its root, and scrolls to its tip" {
	browse deep
}

@test "each of 200,000 leaves is three clicks away" {
	browse wide
}

@test "pasted into a page, the picture stays a picture and leaves the page alone" {
	browse inlined
}
