#!/usr/bin/env bats
# Each property is checked on seeded random profiles: see lib/properties.py.
load lib/helpers

@test "foldsort equals a plain model, and is idempotent" {
	python3 "$LIB/properties.py" sorting
}

@test "line order and spilling never change a byte" {
	python3 "$LIB/properties.py" invariance
}

@test "a diff's columns equal its inputs" {
	python3 "$LIB/properties.py" columns
}

@test "transforms and pairing keep the total" {
	python3 "$LIB/properties.py" totals
}

@test "self weights sum to the total, and no total is above it, at every level" {
	python3 "$LIB/properties.py" levels
}

@test "totals and edges equal a plain model" {
	python3 "$LIB/properties.py" edges
}
