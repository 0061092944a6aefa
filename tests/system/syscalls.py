"""Reading what strace has seen."""

import re
from dataclasses import dataclass

from blackbox.waiting import wait_for


def traced(path, calls, *more):
    """What goes before a command to trace it. -D keeps the command our own child."""
    return ["strace", "-D", "-f", "-y", "-xx", "-s", "100000000", "-o", path, "-e", f"trace={calls}", *more]


@dataclass
class Call:
    """A system call, with the lines of the trace on which it began and ended."""

    name: str
    arguments: list
    began: int
    ended: int = -1
    result: str = "?"

    @property
    def file(self):
        """What its first argument has open."""
        return unescaped(self.arguments[0])

    @property
    def data(self):
        return unescaped("".join(self.arguments[1:]))


def unescaped(text):
    return bytes.fromhex("".join(re.findall(r"(?:\\x[0-9a-f]{2})++", text)).replace("\\x", ""))


def read_trace(path, pid):
    """The calls of a process that has ended, in the order in which they began."""
    wait_for("the end of the trace", lambda: re.search(rf"^{pid} +\+\+\+", path.read_text(), re.M))
    calls, open_calls = [], {}
    for number, line in enumerate(path.read_text().splitlines()):
        thread, rest = line.split(maxsplit=1)
        head, is_over, result = rest.rpartition(" = ") if " = " in rest else (rest, "", "")
        if call := re.match(r"(\w+)\(", head):
            arguments = head[call.end() :].removesuffix("<unfinished ...>").rstrip().removesuffix(")").split(", ")
            open_calls[thread] = Call(call[1], arguments, number)
            calls.append(open_calls[thread])
        if is_over and thread in open_calls:
            done = open_calls.pop(thread)
            done.ended, done.result = number, result
    return calls
