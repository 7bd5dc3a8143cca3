import base64
import pathlib

from drill import DATA, Fuzz, files

MAPS = files("v8", "*.map") + files("maps")
INLINE = b"//# sourceMappingURL=data:application/json;base64," + base64.b64encode(
    (DATA / "v8/map-names.min.js.map").read_bytes())
CLASSES = b"var a=class t extends b{x;constructor(){}};/* c */\n" + INLINE + b"\n// d"
SUBSTS = [rb"s/Lambda\$[0-9]+/Lambda/", rb"s|/(s)rv/(.*)|git:\2:&\1|gi", rb"s,x*\,,\&;,g",
          rb"s/(?:\d|[^[:alpha:]/\w]){1,3}?\b/$1/", rb"s/(a|)*\1\Q$$\E\x{e9}/\1/g"]
FRAMES = {
    "frames": "main (/srv/in:1:1);t (/srv/in:1:11);u (/srv/in:1:30) 1\nApp$$Lambda$17.run;"
              "f (/srv/in:2:5);libz.so+0x10;café - a.rb:3;g (/srv/in:3:16) 2\n".encode(),
    "local": b"f (in:1:11);t (in:1:7);t (in:1:38) 1\n",
}

COMMANDS = ["-m maps --name s/(i|j)+/b/ --root /d mapped", "-a linked"]
INPUTS = {"maps": DATA / "maps", "mapped": b"a (/d/index.js:1:11) 1\n",
          "classes.js": CLASSES, "linked": b"t (classes.js:1:38) 1\n"}
FUZZ = {
    "sourcemap": Fuzz([*MAPS, INLINE, CLASSES], [
        "-min.map frames", "-min.map -gfile frames", "-min.map --root=/srv frames", "-a local",
        "-min.map --strict frames"], files=FRAMES),
    "subst": Fuzz(SUBSTS, [
        "--name ARG frames", "--path ARG frames", "--name ARG -gname frames",
        "--path ARG -gfile frames", "--name ARG --path ARG frames"],
        feed="argument", files=FRAMES),
}


def cuts(accepted):
    pathlib.Path("index.js.map").touch()
    assert not accepted("-m index.js.map mapped", DATA / "maps/index.js.map", "index.js.map")
