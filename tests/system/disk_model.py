"""A disk that keeps only what it must.

It follows a program's system calls. Bytes and a file's length are safe once an fsync or fdatasync that began after
them has returned, and a name once its folder's has. `sync_file_range` makes nothing safe. Of the rest, a cut keeps
any part: a sector is written whole or not at all, and a rename happens or does not.
"""

import itertools
import re
from pathlib import Path

from syscalls import unescaped

CALLS = "?open,openat,?mkdir,mkdirat,?rename,?renameat,renameat2,?unlink,unlinkat,?rmdir"
CALLS += ",lseek,write,pwrite64,ftruncate,fsync,fdatasync"
SECTOR_BYTES = 512
CUTS = ["nothing", "everything", "no growth", "some writes", "some sectors"]


class File:
    def __init__(self, safe=b""):
        self.safe = bytearray(safe)
        # Each is (when, offset, bytes), where no bytes means a new length.
        self.unsafe = []

    def sync(self, before):
        while self.unsafe and self.unsafe[0][0] < before:
            change(self.safe, *self.unsafe.pop(0)[1:])

    def leave(self, path, cut):
        left = bytearray(self.safe)
        for when, offset, data in self.unsafe:
            if cut.kind == "some sectors" and data:
                edges = [
                    offset,
                    *range(offset - offset % SECTOR_BYTES + SECTOR_BYTES, offset + len(data), SECTOR_BYTES),
                ]
                for start, end in itertools.pairwise([*edges, offset + len(data)]):
                    if cut.chance.random() < 0.7:
                        change(left, start, data[start - offset : end - offset])
            elif cut.keeps(when):
                change(left, offset, data)
        path.write_bytes(left[: len(self.safe)] if cut.kind == "no growth" else left)


def change(content, offset, data):
    content.extend(bytes(max(0, offset - len(content))))
    content[offset : None if data is None else offset + len(data)] = data or b""


class Folder:
    def __init__(self, path=None):
        found = path.iterdir() if path else []
        self.safe = {each.name: Folder(each) if each.is_dir() else File(each.read_bytes()) for each in found}
        self.now = dict(self.safe)
        # Each is (when, name, what it now names).
        self.unsafe = []

    def set(self, when, name, node):
        self.now[name] = node
        self.unsafe.append((when, name, node))

    def sync(self, before):
        self.safe |= {name: node for when, name, node in self.unsafe if when < before}
        self.unsafe = [each for each in self.unsafe if each[0] >= before]

    def leave(self, path, cut):
        path.mkdir()
        for name, node in (self.safe | {name: node for when, name, node in self.unsafe if cut.keeps(when)}).items():
            if node:
                node.leave(path / name, cut)


class Cut:
    def __init__(self, chance):
        self.chance, self.kind, self.fates = chance, chance.choice(CUTS), {}

    def keeps(self, when):
        if self.kind.startswith("some"):
            return self.fates.setdefault(when, self.chance.random() < 0.5)
        return self.kind != "nothing"


class Disk:
    """Begins with what is under `root`, all of it safe."""

    def __init__(self, root):
        self.path, self.root, self.open = root, Folder(root), {}

    def leave(self, path, chance):
        """Writes to `path` what a cut at this moment could leave, and says what kind of cut it was."""
        cut = Cut(chance)
        self.root.leave(path, cut)
        return cut.kind

    def paths(self, call):
        """The paths that a call names, if they are on this disk."""
        paths, base = [], Path()
        for argument in call.arguments[: 1 if re.match("lseek|p?write|f|send", call.name) else None]:
            if "\\x" in argument:
                base /= unescaped(argument).decode(errors="replace")
            if argument.startswith('"'):
                paths, base = [*paths, base], Path()
        return [path for path in paths or [base] if path.is_relative_to(self.path)]

    def node(self, path):
        node = self.root
        for name in path.relative_to(self.path).parts:
            node = node.now.get(name)
        return node

    def follow(self, call):
        paths, when = self.paths(call), call.ended
        # A call that a kill cut off may or may not have happened. The kill comes when the server is idle.
        if not paths or not call.result[0].isdigit():
            return
        result = int(re.match(r"\d+", call.result)[0])
        if call.name.startswith("open"):
            if not self.node(paths[0]):
                self.name(when, paths[0], File())
            self.open[result] = [self.node(paths[0]), 0]
        elif call.name.startswith("mkdir"):
            self.name(when, paths[0], Folder())
        elif call.name.startswith("rename"):
            self.name(when, paths[1], self.node(paths[0]))
            self.name(when, paths[0], None)
        elif call.name.startswith(("unlink", "rmdir")):
            self.name(when, paths[0], None)
        else:
            self.follow_on_file(call, self.open[int(re.match(r"\d+", call.arguments[0])[0])], result)

    def name(self, when, path, node):
        self.node(path.parent).set(when, path.name, node)

    def follow_on_file(self, call, handle, result):
        node, position = handle
        match call.name:
            case "lseek":
                handle[1] = result
            case "write":
                node.unsafe.append((call.ended, position, call.data[:result]))
                handle[1] += result
            case "pwrite64":
                node.unsafe.append((call.ended, int(call.arguments[3]), call.data[:result]))
            case "ftruncate":
                node.unsafe.append((call.ended, int(call.arguments[1]), None))
            case _:
                node.sync(call.began)
