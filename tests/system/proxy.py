"""A private nginx."""

import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from blackbox.client import Client
from blackbox.waiting import PATIENCE_SECONDS, wait_for
from commands import run

NGINX = shutil.which("nginx") or "/usr/sbin/nginx"


def plain_site(port, servers):
    """Default settings, and nothing but `proxy_pass`."""
    upstream = "".join(f"server 127.0.0.1:{server.port};" for server in servers)
    return f"""
        upstream mekuri {{ {upstream} }}
        server {{ listen 127.0.0.1:{port}; location / {{ proxy_pass http://mekuri; }} }}"""


@contextmanager
def nginx(site, main="events {}", error_log="stderr"):
    """Serves the `http` block that `site` gives for a port. `main` is what stands outside that block."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory(prefix="mekuri-nginx-") as name:
        folder = Path(name)
        # Started by root, its workers are `nobody`.
        folder.chmod(0o755)
        paths = "".join(f"{use}_temp_path {use};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        (folder / "conf").write_text(
            f"daemon off; pid pid; error_log {error_log}; {main} http {{ access_log off; {paths} {site(port)} }}"
        )
        command = [NGINX, "-p", folder, "-c", "conf", "-e", "stderr"]
        run(*command, "-t")
        (folder / "pid").unlink(missing_ok=True)
        process = subprocess.Popen(command)
        try:
            # It writes this file once it listens.
            wait_for("nginx to start", (folder / "pid").exists)
            yield Client(port)
        finally:
            process.terminate()
            process.wait(PATIENCE_SECONDS)
