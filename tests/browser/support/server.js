/** The real server on a free port, and a relay in front of it that a test can cut. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

/** Unlike 127.0.0.1, a page from this host is no secure context: it is what a guest's phone sees. */
export const LAN_HOST = "table.test";

const BINARY = process.env.MEKURI_BIN || fileURLToPath(new URL("../../../target/debug/mekuri", import.meta.url));

async function listeningAddress(child) {
  let log = "";
  child.stderr.on("data", (chunk) => (log = (log + chunk).slice(-4000)));
  for await (const line of createInterface({ input: child.stdout })) {
    if (line.startsWith("listening on ")) return line.slice("listening on ".length);
  }
  throw new Error(`${BINARY} did not start:\n${log}`);
}

export async function startServer(...options) {
  const data = await mkdtemp(join(tmpdir(), "mekuri-browser-"));
  const child = spawn(BINARY, ["serve", "--listen", "127.0.0.1:0", "--data", data, ...options]);
  await once(child, "spawn");
  const exited = once(child, "exit");
  const url = await listeningAddress(child);

  /** GETs a path under /v1, or POSTs a body to it. */
  async function api(path, body, token) {
    const response = await fetch(`${url}/v1${path}`, {
      method: body ? "POST" : "GET",
      body: body && JSON.stringify(body),
      headers: token ? { Authorization: `Bearer ${token}` } : {},
    });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response.json();
  }

  async function stop() {
    child.kill("SIGKILL");
    await exited;
    await rm(data, { recursive: true });
  }

  return { url, api, stop };
}

export async function startRelay(server) {
  const sockets = new Set();
  let connected = true;
  const relay = createServer((near) => {
    if (!connected) return near.destroy();
    const far = connect(Number(new URL(server.url).port), "127.0.0.1");
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from.on("error", () => to.destroy()).on("close", () => sockets.delete(from));
      from.pipe(to);
    }
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");

  function cut() {
    connected = false;
    for (const socket of sockets) socket.destroy();
  }

  return {
    url: `http://${LAN_HOST}:${relay.address().port}`,
    cut,
    mend: () => (connected = true),
    stop() {
      cut();
      relay.close();
    },
  };
}
