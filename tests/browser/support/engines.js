/**
 * The system's WebKit and Firefox, which Playwright cannot drive, behind the WebDriver commands that
 * both take. Each has the test's server for its proxy, so every address leads there and nowhere else.
 */
import { spawn } from "node:child_process";
import { on, once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";

const WINDOW = { width: 500, height: 900 };

/** Each command by its name in Firefox's Marionette, with its route in WebDriver over HTTP. */
const ROUTES = {
  NewSession: "POST /session",
  SetWindowRect: "POST /session/ID/window/rect",
  Navigate: "POST /session/ID/url",
  ExecuteScript: "POST /session/ID/execute/sync",
  PerformActions: "POST /session/ID/actions",
  TakeScreenshot: "GET /session/ID/screenshot",
};

async function freePort() {
  const probe = createServer();
  await once(probe.listen(0, "127.0.0.1"), "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

async function connectWhenOpen(port) {
  let socket;
  await expect(() => once((socket = connect(port, "127.0.0.1")), "connect")).toPass({ timeout: 60_000 });
  return socket;
}

const webKit = {
  command: (port) => ["xvfb-run", "--auto-servernum", "WebKitWebDriver", `--port=${port}`],
  capabilities: (wanted) => ({ capabilities: { alwaysMatch: wanted } }),
  async connect(port) {
    (await connectWhenOpen(port)).destroy();
    let session;
    return async (command, parameters) => {
      const [method, path] = ROUTES[command].replace("ID", session).split(" ");
      const body = method === "POST" ? JSON.stringify(parameters) : undefined;
      const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body });
      const { value } = await response.json();
      if (!response.ok) throw new Error(`${command}: ${value.error}: ${value.message}`);
      session ??= value.sessionId;
      return value;
    };
  },
};

/** Marionette frames each message as its length in bytes, a colon, and JSON. */
async function* marionetteMessages(socket) {
  let buffer = Buffer.alloc(0);
  for await (const [chunk] of on(socket, "data")) {
    buffer = Buffer.concat([buffer, chunk]);
    const start = buffer.indexOf(":") + 1;
    const end = start + parseInt(buffer.toString("latin1", 0, start));
    if (!(end <= buffer.length)) continue;
    yield JSON.parse(buffer.subarray(start, end));
    buffer = buffer.subarray(end);
  }
}

const firefox = {
  async command(port, profile) {
    await writeFile(join(profile, "user.js"), `user_pref("marionette.port", ${port});\n`);
    return [process.env.FIREFOX || "firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", profile];
  },
  capabilities: (wanted) => wanted,
  async connect(port) {
    const socket = await connectWhenOpen(port);
    const messages = marionetteMessages(socket);
    await messages.next();
    return async (command, parameters) => {
      const json = JSON.stringify([0, 0, `WebDriver:${command}`, parameters]);
      socket.write(`${Buffer.byteLength(json)}:${json}`);
      const [, , error, result] = (await messages.next()).value;
      if (error) throw new Error(`${command}: ${error.error}: ${error.message}`);
      return result?.value;
    };
  },
};

export const ENGINES = { WebKit: webKit, Firefox: firefox };

/** Runs `use` with a browser that has a home of its own, and then clears both away. */
export async function withEngine(engine, server, use) {
  const folder = await mkdtemp(join(tmpdir(), "mekuri-engine-"));
  const port = await freePort();
  const [program, ...options] = await engine.command(port, folder);
  const env = {
    PATH: process.env.PATH,
    HOME: folder,
    TMPDIR: folder,
    LANG: "C.UTF-8",
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  };
  const child = spawn(program, options, { detached: true, stdio: "ignore", env });
  await once(child, "spawn");
  const exited = once(child, "exit");
  try {
    const send = await engine.connect(port);
    const perform = (type, actions) => send("PerformActions", { actions: [{ type, id: type, actions }] });
    const { host } = new URL(server.url);
    await send("NewSession", engine.capabilities({ proxy: { proxyType: "manual", httpProxy: host, sslProxy: host } }));
    await send("SetWindowRect", WINDOW);
    await use({
      goto: (url) => send("Navigate", { url }),
      evaluate: (script, ...args) => send("ExecuteScript", { script: `return (${script})(...arguments)`, args }),
      drag: (from, to) =>
        perform("pointer", [
          { type: "pointerMove", ...from },
          { type: "pointerDown", button: 0 },
          { type: "pointerMove", ...to },
          { type: "pointerUp", button: 0 },
        ]),
      type: (text) =>
        perform(
          "key",
          [...text].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value }))),
        ),
      screenshot: async () => Buffer.from(await send("TakeScreenshot", { full: false }), "base64"),
    });
  } finally {
    process.kill(-child.pid);
    await exited;
    await rm(folder, { recursive: true, force: true, maxRetries: 10 });
  }
}
