/** A private nginx in front of the server. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { chmod, mkdtemp, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** Serves `locations`, and answers 404 everywhere else. The file `passwords` lets `club` in with `plum`. */
export async function startNginx(locations) {
  const [folder, port] = await Promise.all([mkdtemp(join(tmpdir(), "mekuri-nginx-")), freePort()]);
  // Started by root, its workers are `nobody`.
  await chmod(folder, 0o755);
  const paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((use) => `${use}_temp_path ${use};`);
  const site = `server { listen 127.0.0.1:${port}; location / { return 404; } ${locations} }`;
  const conf = `daemon off; pid pid; events {} http { access_log off; ${paths.join(" ")} ${site} }`;
  await writeFile(join(folder, "conf"), conf);
  await writeFile(join(folder, "passwords"), "club:{PLAIN}plum\n");
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const child = spawn("nginx", ["-p", folder, "-c", "conf", "-e", "stderr"], { env, stdio: "inherit" });
  const exited = once(child, "exit");
  // It writes this file once it listens.
  await expect.poll(() => existsSync(join(folder, "pid"))).toBe(true);
  return {
    url: `http://127.0.0.1:${port}`,
    async stop() {
      child.kill();
      await exited;
      await rm(folder, { recursive: true });
    },
  };
}
