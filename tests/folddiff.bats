#!/usr/bin/env bats
load lib/helpers

@test "columns follow the operands, and lines are sorted" {
	put base 'm;d 4' 'm;b 2' 'm;a 1'
	feed 'm;c 3\nm;d 4\nm;a 2\nm;a 3\n' folddiff base -
	expect 'm;a 1 5' 'm;b 2 0' 'm;c 0 3' 'm;d 4 4'
	feed 'm;a 5\n' folddiff --swap base -
	expect 'm;a 5 1' 'm;b 0 2' 'm;d 0 4'
}

@test "-n rounds each line down, exactly" {
	put base 'a 1' 'b 1' 'c 1'
	feed 'a 5\n' folddiff -n base -
	expect 'a 1 5' 'b 1 0' 'c 1 0'
	put base 'a 3000000000000000001' 'b 2999999999999999999'
	feed 'a 9000000000000000000\n' folddiff -n base -
	expect 'a 4500000000000000001 9000000000000000000' 'b 4499999999999999998 0'
	put base 'a 0.1' 'b 0.2'
	feed 'a 3\n' folddiff -n base -
	expect 'a 1 3' 'b 2 0'
}

@test "-n leaves the column alone when totals are equal, or the first is 0" {
	put base 'a 0.5' 'b 1.5'
	feed 'a 2\n' folddiff -n base -
	expect 'a 0.5 2' 'b 1.5 0'
	put base 'a 0'
	feed 'a 2\n' folddiff -n base -
	expect 'a 0 2'
}

@test "-s strips hexadecimal numbers, even inside names, and sums" {
	put base 'f;0x1f 1' 'f;0xAB 2' 'box0x1;0x;00x2g 4'
	feed 'f;0x3 8\n' folddiff -s base -
	expect 'box0x...;0x;00x...g 4 0' 'f;0x... 3 8'
}

@test "-g applies to both sides" {
	put base 'f (/a.js:3:1);g (/a.js:9:1) 1'
	feed 'f (/a.js:4:1) 2\n' folddiff -g file base -
	expect '/a.js 1 2'
}

@test "-v tells the totals and the paired share" {
	put base 'a 1' 'b 3'
	feed 'a 4\n' folddiff -v base -
	expect_warning 'totals 4 and 4; 62.5%' 'a 1 4' 'b 3 0'
}

@test "--sorted streams, and fails at a line out of order" {
	put base 'a 1' 'a 1' 'c 1'
	feed 'b 2\nc 3\n' folddiff --sorted base -
	expect 'a 2 0' 'b 0 2' 'c 1 3'
	feed 'c 2\nb 3\n' folddiff --sorted base -
	expect_error 'stdin:2: out of order.*foldsort'
	for option in -n -s -p -gname; do
		try folddiff --sorted "$option" base base
		expect_error 'cannot be used with'
	done
}

@test "it takes two operands, at most one of them -" {
	try folddiff /dev/null
	expect_error 'two files'
	try folddiff - -
	expect_error 'only once'
}

@test "bad input in the second file gives no output" {
	put base 'a 1'
	feed 'a 1\nb -1\n' folddiff base -
	expect_error 'stdin:2: '
}

@test "a diff given as input draws one warning" {
	put diff 'a 1 2'
	try folddiff diff diff
	expect_warning 'two numbers' 'a 1 2 2'
}

@test "when little pairs and frames have paths, it suggests -p" {
	put base 'f (/1/a.js:1:1) 1'
	feed 'f (/2/a.js:1:1) 2\n' folddiff base -
	expect_warning 'try -p' 'f (/1/a.js:1:1) 1 0' 'f (/2/a.js:1:1) 0 2'
	put base 'f 1'
	feed 'g 2\n' folddiff base -
	expect 'f 1 0' 'g 0 2'
}
