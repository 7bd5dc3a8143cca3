#!/usr/bin/env bats
# folded2svg's script, in Chromium: see browser/cases.js. A console message or a request fails a test.
load lib/helpers

browse() {
	needs node chromium
	needs_plain_build 'the script is the same in every build'
	node -e 'require.resolve("playwright-core")' 2>/dev/null ||
		skip "npm's playwright-core is not on NODE_PATH"
	node "$ROOT/tests/browser/cases.js" "$1"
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

@test "a bad pattern is taken as text" {
	browse badPattern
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

@test "a differential graph has red, blue, and what vanished" {
	browse differential
}

@test "hostile names stay text" {
	browse hostile
}

@test "the figures are foldagg's, in every unit" {
	browse figures
}

@test "a stack of 100,000 frames opens on its root, and scrolls to its tip" {
	browse deep
}

@test "each of a million leaves is three clicks away" {
	browse wide
}

@test "pasted into a page, the picture stays a picture and leaves the page alone" {
	browse inlined
}
