"""Run this machine's git for git_client.py, over loopback: Wine cannot give a Linux program pipes.

Its port and key go into the file that RELAY_ADDRESS names. A request is a line of JSON and then git's
input. The answer is lines of JSON, each a stream's name and a piece of it, and last the exit status.
"""

import json
import os
import secrets
from contextlib import suppress
from io import BufferedReader
from pathlib import Path
from socketserver import StreamRequestHandler, ThreadingTCPServer
from subprocess import PIPE, Popen
from threading import Lock, Thread

KEY = secrets.token_hex()


class GitCall(StreamRequestHandler):
    rbufsize = 0  # what follows the first line is for git to read

    def handle(self) -> None:
        request = json.loads(self.rfile.readline())
        if not secrets.compare_digest(request["key"], KEY):
            return
        self.sending = Lock()
        with Popen(
            ["git", *request["arguments"]],
            cwd=request["folder"],
            env=os.environ | request["variables"],
            stdin=self.connection,
            stdout=PIPE,
            stderr=PIPE,
        ) as git:
            errors = Thread(target=self.relay, args=["stderr", git.stderr])
            errors.start()
            assert isinstance(git.stdout, BufferedReader)
            self.relay("stdout", git.stdout)
            errors.join()
        self.send("status", git.returncode)

    def relay(self, stream: str, output: BufferedReader) -> None:
        for chunk in iter(output.read1, b""):
            self.send(stream, chunk.decode("latin-1"))

    def send(self, stream: str, value: str | int) -> None:
        with self.sending, suppress(OSError):  # Bookend stops a git that has told it enough
            self.wfile.write(json.dumps([stream, value]).encode() + b"\n")


if __name__ == "__main__":
    with ThreadingTCPServer(("127.0.0.1", 0), GitCall) as server:
        address = Path(os.environ["RELAY_ADDRESS"])
        address.touch(0o600)
        address.write_text(json.dumps([server.socket.getsockname()[1], KEY]))
        server.serve_forever()
