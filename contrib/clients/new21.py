"""A client for new21d, on Python's standard library alone.

with Client("localhost", 8370) as client:
    client.number("PROB 21 17 10")      # 0.7327777870686081
    client.fraction("EXACT 3 2 3")      # Fraction(8, 9)
    client.table("EXACT DIST 2 3")      # [{"total": "2", "probability": "4/9"}, ...]
    client.text("PROOF PROB 21 17 10")  # a Lean file
"""

from __future__ import annotations

import socket
from fractions import Fraction


class New21Error(Exception):
    """An ERR reply. `code` is syntax, range, limit, busy, timeout or one added later."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(f"{code}: {message}")
        self.code = code


def parse_integer(digits: str) -> int:
    """Like int(), at any length. By halves it stays below Python's cap, and is faster too."""
    if len(digits) <= 600:
        return int(digits)
    half = len(digits) // 2
    scale: int = 10**half
    return parse_integer(digits[:-half]) * scale + parse_integer(digits[-half:])


def parse_fraction(text: str) -> Fraction:
    """Reads 3/5 or 1."""
    numerator, _, denominator = text.strip().partition("/")
    return Fraction(parse_integer(numerator), parse_integer(denominator or "1"))


class Client:
    """One connection. A host with a slash in it is the path of a Unix socket."""

    def __init__(self, host: str = "localhost", port: int = 8370) -> None:
        if "/" in host:
            self._socket = socket.socket(socket.AF_UNIX)
            self._socket.connect(host)
        else:
            self._socket = socket.create_connection((host, port))
        self._replies = self._socket.makefile("r", encoding="ascii", newline="\n")

    def __enter__(self) -> Client:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._replies.close()
        self._socket.close()

    def value(self, request: str) -> str:
        return self._ask(request, "OK")[0]

    def number(self, request: str) -> float:
        return float(self.value(request))

    def fraction(self, request: str) -> Fraction:
        return parse_fraction(self.value(request))

    def table(self, request: str) -> list[dict[str, str]]:
        names, rows = self._ask(request, "BEGIN")
        return [dict(zip(names.split(), row.split())) for row in rows]

    def text(self, request: str) -> str:
        return "".join(row + "\n" for row in self._ask(request, "BEGIN")[1])

    def _line(self) -> str:
        line = self._replies.readline()
        if not line.endswith("\n"):
            raise ConnectionError("the connection ended before the reply was whole")
        return line[:-1]

    def _ask(self, request: str, expected: str) -> tuple[str, list[str]]:
        # The daemon does not answer a blank line, and would answer two lines twice.
        if "\n" in request or not any(c.isalnum() for c in request.partition("#")[0]):
            raise ValueError("a request is one line that is not blank")
        self._socket.sendall(request.encode() + b"\n")
        form, _, head = self._line().partition(" ")
        if form == "ERR":
            code, _, message = head.partition(" ")
            raise New21Error(code, message)
        rows = list(iter(self._line, "END")) if form == "BEGIN" else []
        if form != expected:
            raise TypeError(f"the reply begins with {form}, not {expected}")
        return head, rows
