COMMANDS = ["-F table -b x=lodash base", "-g file --callers . --leaf . base", "-H --base base new"]
