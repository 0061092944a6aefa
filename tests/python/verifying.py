"""Ways to run the verifier, and the vectors to run it on."""

import json
import os
import subprocess
import sys

from audit import audit
from conftest import PATIENCE, ROOT
from reading import Object, UnreadableError, read_record
from rules import PRESETS

VECTORS = ROOT / "tests/vectors"
COMMAND = [sys.executable, str(ROOT / "scripts/verifier/verify.py")]
REPORT = ["verdict", "fault", "head", "sealed", "deal", "ending"]
STATUS = {"verified": 0, "invalid": 1, "untrusted": 3, "unfinished": 3}
RECORD_TEXT = (VECTORS / "record.json").read_text(encoding="utf-8")
KEY = json.loads(RECORD_TEXT)["signature"]["key"]
HOUSE_RULES = sorted((ROOT / "scripts/rules").glob("*.json"))
MUTATIONS = int(os.environ.get("MEKURI_MUTATIONS", "400"))  # Of each sort. Raise it for a longer search.


def vectors(name: str) -> list[Object]:
    """Those of every format."""
    files = (path.read_bytes() for path in sorted(VECTORS.rglob(f"{name}.jsonl")))
    return [json.loads(line) for line in b"".join(files).splitlines()]


def about(vector: Object) -> str:
    return str(vector["about"])


def encode(value: object) -> bytes:
    return json.dumps(value).encode()


def verify(data: bytes, *options: str, file: str = "-") -> subprocess.CompletedProcess[bytes]:
    """Run the command line. Whatever it is given, it prints only printable text and no traceback."""
    done = subprocess.run([*COMMAND, file, *options], input=data, capture_output=True, timeout=PATIENCE, check=False)
    printed = (done.stdout + done.stderr).decode()
    assert printed.replace("\n", "").isprintable()
    assert "Traceback" not in printed
    return done


def without_detail(report: Object) -> Object:
    """The members that the format specifies, less the fault's free text."""
    fault = report["fault"] and {name: report["fault"][name] for name in ("seq", "code")}
    return {name: report[name] for name in REPORT} | {"fault": fault}


def our_audit(data: bytes, keys: list[str]) -> Object | None:
    """The report without its free text, or None for an unreadable record."""
    try:
        return without_detail(audit(read_record(data), keys))
    except UnreadableError:
        return None


def resolve(given: str | Object) -> Object:
    """Enough of resolving for the rules in the vectors."""
    if isinstance(given, str):
        return PRESETS[given]
    base = PRESETS[given.get("base", "obousan")]
    return base | given | {"effects": base["effects"] | given.get("effects", {})}
