/** The real server on a free port, and a relay in front of it that a test can cut. */
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readdir, rm } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

/** Unlike 127.0.0.1, a page from this host is no secure context: it is what a guest's phone sees. */
export const LAN_HOST = "table.test";

export const BINARY = process.env.MEKURI_BIN || fileURLToPath(new URL("../../../target/debug/mekuri", import.meta.url));

async function listeningAddress(child) {
  let log = "";
  child.stderr.on("data", (chunk) => (log = (log + chunk).slice(-4000)));
  for await (const line of createInterface({ input: child.stdout })) {
    if (line.startsWith("listening on ")) return line.slice("listening on ".length);
  }
  throw new Error(`${BINARY} did not start:\n${log}`);
}

async function launch(address, data, options) {
  const child = spawn(BINARY, ["serve", "--listen", address, "--data", data, ...options]);
  await once(child, "spawn");
  const exited = once(child, "exit");
  return { url: await listeningAddress(child), kill: () => (child.kill("SIGKILL"), exited) };
}

export async function startServer(...options) {
  const data = await mkdtemp(join(tmpdir(), "mekuri-browser-"));
  let running = await launch("127.0.0.1:0", data, options);
  const { url } = running;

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

  /** Kills the server, hands its folder to `meanwhile`, and starts it at the same address. */
  async function restart(meanwhile) {
    await running.kill();
    await meanwhile?.(data);
    running = await launch(new URL(url).host, data, options);
  }

  /** Exports the store. Gives a function that puts the export in its place, as an operator restores a backup. */
  async function backUp() {
    const mekuri = (words, input) => execFileSync(BINARY, [...words, "--data", data], { input, stdio: "pipe" });
    let backup;
    await restart(() => (backup = mekuri(["export"])));
    return (...flags) =>
      restart(async () => {
        for (const name of await readdir(data))
          if (name !== "keys.json") await rm(join(data, name), { recursive: true });
        mekuri(["import", "-", ...flags], backup);
      });
  }

  async function stop() {
    await running.kill();
    await rm(data, { recursive: true });
  }

  return { url, api, restart, backUp, stop };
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
    /** The connections that are open now stay open, and carry nothing more. */
    swallow: () => sockets.forEach((socket) => socket.unpipe()),
    mend: () => (connected = true),
    stop() {
      cut();
      relay.close();
    },
  };
}
