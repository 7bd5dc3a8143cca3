#!/usr/bin/env bats
load lib/helpers

@test "frames are shared, with their positions, and the end is the sum" {
	feed 'main;f (/a b/x.js:3:9) 1500\nmain 250\nmain 250.5\n' folded2speedscope -u us --title T
	succeeded
	json_is '.shared.frames' '[{"name":"main"},{"name":"f","file":"/a b/x.js","line":3,"col":9}]'
	json_is '[.name, .profiles[]]' '["T",{"type":"sampled","name":"stdin","unit":"microseconds","startValue":0,"endValue":2000.5,"samples":[[0],[0,1]],"weights":[500.5,1500]}]'
}

@test "each file is a profile, named after it" {
	mkdir a b
	put a/one 'f 1'
	put b/two 'f 2'
	put b/one 'g 4'
	try folded2speedscope -u bytes a/one b/two
	json_is '[.profiles[] | .name, .unit, .samples]' '["one","bytes",[[0]],"two","bytes",[[0]]]'
	try folded2speedscope a/one b/one
	json_is '[.profiles[] | .name, .unit]' '["a/one","none","b/one","none"]'
}

@test "--split makes a profile of each root, and -d of each column" {
	feed 't 1\nt 2;f 2\nt;f 4\n' folded2speedscope --split
	json_is '[.shared.frames[].name, (.profiles[] | .name, .samples, .endValue)]' '["(no stack)","f","t",[[0],[1]],5,"t 2",[[1]],2]'
	feed 'a 3 0\nb 4 9\n' folded2speedscope -d
	json_is '[.profiles[] | .name, .weights]' '["before",[3,4],"after",[9]]'
	feed 't;a 3 1\n' folded2speedscope -d --split
	json_is '[.profiles[].name]' '["t (before)","t (after)"]'
}

@test "weights are exact, and names valid UTF-8" {
	feed 'caf\xe9"\\ 9007199254740993\n' folded2speedscope
	shows '"weights":[9007199254740993]'
	json_is '.shared.frames[0].name' '"caf�\"\\"'
}

@test "it does not guess at two counts" {
	feed 'a 1 2\n' folded2speedscope
	expect_error 'give -d'
}

@test "empty input gives a file with one profile" {
	feed '' folded2speedscope -q --split
	json_is '[.profiles[] | .endValue]' '[0]'
}

@test "the output fits speedscope's schema" {
	needs node
	node -e 'require.resolve("ajv"); require.resolve("speedscope/package.json")' 2>/dev/null ||
		skip "npm's ajv and speedscope are not on NODE_PATH"
	folded2speedscope -q -u us "$DATA/folded/mixed.folded" /dev/null >1.json
	folded2speedscope -d --split -u bytes "$DATA/folded/diff.folded" >2.json
	jq '.profiles[0].unit = "furlongs"' 2.json >bad.json
	try node -e 'const schema = require("speedscope/dist/release/file-format-schema.json");
		const valid = new (require("ajv"))({ strict: false }).compile(schema);
		for (const file of process.argv.slice(1)) console.log(String(valid(require("./" + file))));' 1.json 2.json bad.json
	expect true true false
}
