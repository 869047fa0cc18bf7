"""A small client of the Language Server Protocol: as much of an editor as the tests need."""

import json
import subprocess
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

Json = dict[str, Any]

CAPABILITIES = {"textDocument": {
    "publishDiagnostics": {"relatedInformation": True},
    "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
}}


class Editor:
    def __init__(self, command: list[str], root: Path, patience_seconds: float = 600) -> None:
        self._patience_seconds = patience_seconds
        self._server = subprocess.Popen(
            [*command, "--log=error", "--background-index=false"], cwd=root,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._count = 0  # Numbers both requests and versions.
        self.texts: dict[Path, str] = {}
        self.request("initialize", {"rootUri": root.as_uri(), "capabilities": CAPABILITIES})
        self._send({"method": "initialized", "params": {}})

    def __enter__(self) -> "Editor":
        return self

    def __exit__(self, *failure: object) -> None:
        self._server.kill()
        self._server.communicate()

    def open(self, file: Path) -> list[Json]:
        """Returns the file's diagnostics."""
        text = self.texts[file] = file.read_text(errors="replace")
        document = {"uri": file.as_uri(), "languageId": "cpp", "version": 0, "text": text}
        self._send({"method": "textDocument/didOpen", "params": {"textDocument": document}})
        return self._diagnostics(file, 0)

    def edit(self, file: Path, text: str) -> list[Json]:
        """Replaces the text without saving it, and returns the new diagnostics."""
        self._count += 1
        self.texts[file] = text
        self._send({"method": "textDocument/didChange", "params": {
            "textDocument": {"uri": file.as_uri(), "version": self._count},
            "contentChanges": [{"text": text}], "wantDiagnostics": True}})
        return self._diagnostics(file, self._count)

    def close(self, file: Path) -> None:
        del self.texts[file]
        self._send({"method": "textDocument/didClose",
                    "params": {"textDocument": {"uri": file.as_uri()}}})

    def actions(self, file: Path, place: Json, diagnostics: list[Json]) -> list[Json]:
        actions: list[Json] = self.request("textDocument/codeAction", {
            "textDocument": {"uri": file.as_uri()}, "range": place,
            "context": {"diagnostics": diagnostics}})
        return actions

    def apply_quick_fix(self, file: Path, diagnostic: Json) -> list[Json]:
        (fix,) = [action for action in self.actions(file, diagnostic["range"], [diagnostic])
                  if action.get("kind") == "quickfix"]
        text = self.texts[file]
        edits = [(_offset(text, edit["range"]["start"]), _offset(text, edit["range"]["end"]),
                  edit["newText"]) for edit in fix["edit"]["changes"][file.as_uri()]]
        for start, end, new in sorted(edits, reverse=True):
            text = text[:start] + new + text[end:]
        return self.edit(file, text)

    def request(self, method: str, params: Json) -> Any:
        self._count += 1
        self._send({"id": self._count, "method": method, "params": params})
        reply = self._await(lambda got: got.get("id") == self._count and "method" not in got)
        return reply["result"]

    def _diagnostics(self, file: Path, version: int) -> list[Json]:
        found: list[Json] = self._await(
            lambda got: got.get("method") == "textDocument/publishDiagnostics"
            and got["params"]["uri"] == file.as_uri()
            and got["params"].get("version") == version)["params"]["diagnostics"]
        return found

    def _send(self, message: Json) -> None:
        assert self._server.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self._server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self._server.stdin.flush()

    def _await(self, wanted: Callable[[Json], bool]) -> Json:
        assert self._server.stdout
        watchdog = threading.Timer(self._patience_seconds, self._server.kill)
        watchdog.start()
        try:
            while header := self._server.stdout.readline():
                self._server.stdout.readline()
                message: Json = json.loads(self._server.stdout.read(int(header.split(b":")[1])))
                if wanted(message):
                    return message
        finally:
            watchdog.cancel()
        raise ConnectionError("the language server stopped, or did not answer")


def _offset(text: str, position: Json) -> int:
    lines = text.splitlines(keepends=True)
    return sum(map(len, lines[:position["line"]])) + int(position["character"])
