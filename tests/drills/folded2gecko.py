COMMANDS = ["--split base"]
