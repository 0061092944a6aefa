"""Running programs to their end."""

import subprocess
from pathlib import Path

from blackbox.server import BINARY, ENVIRONMENT

SCRIPTS = Path(__file__).parents[2] / "scripts"
ADMIN_TOKEN = "the-admin-token"


def run(*command, status=0, **more):
    """Gives standard output, or standard error where a failure is expected."""
    done = subprocess.run(command, capture_output=True, text=True, timeout=180, env=ENVIRONMENT, check=False, **more)
    assert done.returncode == status, f"{command} gave {done.returncode}: {done.stderr}"
    return done.stderr if status else done.stdout.strip()


def mekuri(*arguments, **more):
    return run(BINARY, *arguments, **more)


def certificate(stem, name, issuer=None):
    """Writes STEM.crt and STEM.key: an authority, or a certificate from `issuer` for a name like `IP:127.0.0.1`."""
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", f"{stem}.key"]
    leaf = ["-CA", f"{issuer}.crt", "-CAkey", f"{issuer}.key", "-addext", f"subjectAltName={name}"]
    leaf += ["-addext", "basicConstraints=CA:FALSE"]
    run("openssl", "req", "-x509", *key, "-subj", f"/CN={name}", "-out", f"{stem}.crt", *(leaf if issuer else []))
    return stem
