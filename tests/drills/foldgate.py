# A rename, an extraction and an ignored growth, so that the cause is sought and none is found.
INPUTS = {
    "old": b"m;a;b 40\nm;c 40\nm;d;e 10\nm;noise 5\n",
    "changed": b"m;renamed;b 40\nm;c 20\nm;c;helper 20\nm;d;e 10\nm;noise 50\n",
}
COMMANDS = [
    "-F md --alpha 0.5 --threshold 1000 base new",
    "-F json --exact --ignore noise -g name old changed",
]
