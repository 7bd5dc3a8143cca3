COMMANDS = ["-F table -b x=lodash base", "-g file --callers . --leaf . base", "-H --base base new",
            "--callees f<int>(int) pasted"]
INPUTS = {"pasted": b"m;f<int>(int);g 1\n"}
