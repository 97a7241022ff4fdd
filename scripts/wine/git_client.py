"""The git.exe of scripts/test-windows, which has git_server.py do the work. Run this file to install it.

It imports little, since Wine starts it for every call of git.
"""

import json
import os
import re
import socket
import sys
from threading import Thread


def main() -> None:
    with open("Z:" + os.environ["RELAY_ADDRESS"], "rb") as file:
        port, key = json.load(file)
    server = socket.socket()
    server.connect(("127.0.0.1", port))
    request = {
        "key": key,
        "arguments": list(map(to_linux, sys.argv[1:])),
        "folder": to_linux(os.getcwd()),
        "variables": {name: to_linux(value) for name, value in os.environ.items() if name.startswith("GIT_")},
    }
    server.sendall(json.dumps(request).encode() + b"\n")
    Thread(target=send_input, args=[server], daemon=True).start()

    for line in server.makefile("rb"):
        stream, value = json.loads(line)
        if stream == "status":
            os._exit(value)
        if stream == "stdout" and "rev-parse" in sys.argv:
            value = re.sub("(?m)^/", "Z:/", value)
        getattr(sys, stream).buffer.write(value.encode("latin-1"))
        getattr(sys, stream).flush()
    sys.exit("git.exe: the relay hung up")


def send_input(server: socket.socket) -> None:
    for chunk in iter(lambda: os.read(0, 65536), b""):
        server.sendall(chunk)
    server.shutdown(socket.SHUT_WR)


def to_linux(word: str) -> str:
    if word == os.devnull:
        return "/dev/null"
    return re.sub(r"Z:([\\/].*)", lambda path: path[1].replace("\\", "/"), word)


def install() -> None:
    import shutil
    import sysconfig
    from importlib import import_module

    shutil.copy(__file__, sysconfig.get_path("purelib"))
    maker = import_module("distlib.scripts").ScriptMaker(None, sysconfig.get_path("scripts"))
    maker.clobber = True
    maker.make("git = git_client:main")


if __name__ == "__main__":
    install()
