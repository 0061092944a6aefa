"""The released versions of `mekuri`, built from this repository's history."""

import shutil
import subprocess
import tempfile
import tomllib
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[2]
BUILDS = REPOSITORY / "target/releases"
# By the store format that each writes.
COMMITS = {
    1: "0da3675f6a38aff4c76eafe2dd44969821b0e403",
    2: "169455cdaf944b777b71a9df3f6b03126c5ed94d",
    3: "3deecbc1c3762b2f13cb6716c1350746455a0fe5",
}


def todays_profile():
    """With one profile the releases share most of their build."""
    packages = tomllib.loads((REPOSITORY / "Cargo.toml").read_text())["profile"]["dev"]["package"]
    levels = {"*": 0} | {name: settings["opt-level"] for name, settings in packages.items()}
    return [f'--config=profile.dev.package."{name}".opt-level={level}' for name, level in levels.items()]


def release(store_format):
    """The path of the binary, which is built the first time that it is asked for."""
    binary = BUILDS / f"mekuri-{store_format}"
    if binary.exists():
        return binary
    archive = subprocess.run(
        ["git", "archive", COMMITS[store_format]], cwd=REPOSITORY, capture_output=True, check=False
    )
    if archive.returncode != 0:
        pytest.skip("this checkout lacks the released commits; run `git fetch --unshallow`")
    with tempfile.TemporaryDirectory() as source:
        subprocess.run(["tar", "--extract", "--touch"], cwd=source, input=archive.stdout, check=True)
        build = ["cargo", "build", "--locked", "--quiet", "--target-dir", BUILDS, *todays_profile()]
        subprocess.run(build, cwd=source, check=True)
    return shutil.copy(BUILDS / "debug/mekuri", binary)
