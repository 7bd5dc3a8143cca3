#!/usr/bin/env bats
# What every tool does when the system lets it down: see lib/faults.py.
load lib/helpers

@test "the Nth allocation, open, read, write, close and rename fails, for every N" {
	python3 "$LIB/faults.py" injected >tally
	echo "# $(cat tally)" >&3
}

@test "likewise in a converter that another tool runs" {
	python3 "$LIB/faults.py" converter_injected
}

@test "a full disk, a file size limit or a closed stdout is one error" {
	python3 "$LIB/faults.py" unwritable
}

@test "a closed pipe ends a tool quietly" {
	python3 "$LIB/faults.py" closed_pipe
}

@test "a directory, a missing file or a cut gzip stream is one error" {
	python3 "$LIB/faults.py" unreadable
}

@test "SIGINT and SIGTERM in mid-spill leave nothing behind" {
	python3 "$LIB/faults.py" signals
}

@test "every small profile and map, cut at every byte, is refused" {
	python3 "$LIB/faults.py" cuts
}
