COMMANDS = ["-F table -b x=lodash base"]
