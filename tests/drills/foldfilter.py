COMMANDS = ["--hide last --min 20 --prefix p base"]
