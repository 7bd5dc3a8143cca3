COMMANDS = ["--hide last --min 20 --prefix p base", "--focus f<int>(int) pasted"]
INPUTS = {"pasted": b"m;f<int>(int);g 1\n"}
