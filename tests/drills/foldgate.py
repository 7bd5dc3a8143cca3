COMMANDS = ["-F md --alpha 0.5 --threshold 1000 base new"]
