COMMANDS = ["-u us base"]
