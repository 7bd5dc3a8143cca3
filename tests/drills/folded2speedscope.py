COMMANDS = ["base"]
