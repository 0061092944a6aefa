// Plays five-seat games on server.js, one move in flight at each table, and prints one JSON line.
// Usage: node load.js TABLES SECONDS [DIR]
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const { readFileSync } = require("node:fs");
const { createServer } = require("node:net");
const { io } = require("socket.io-client");

const [tables, seconds, dir] = process.argv.slice(2);
const WARM_UP_MS = 2000;
/** @type {(socket: import("socket.io-client").Socket, name: string) => Promise<any>} */
const next = (socket, name) => new Promise((resolve) => socket.once(name, (_, value) => resolve(value)));
/** @type {(ms: number) => Promise<void>} */
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {number} pid */
function cpuSeconds(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return (Number(fields[11]) + Number(fields[12])) / 100;
}

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** @type {(port: number, table: number, times: number[]) => Promise<never>} */
async function playForever(port, table, times) {
  const socket = io(`http://127.0.0.1:${port}/mekuri`, { transports: ["websocket"], forceNew: true });
  for (let round = 0; ; round++) {
    const id = `${table}-${round}`;
    socket.emit("sync", id, "0", undefined, 5);
    let { state } = await next(socket, "sync");
    while (!state.ctx.gameover) {
      const playerID = state.ctx.currentPlayer;
      const args = [state.G.decks.indexOf(Math.max(...state.G.decks))];
      const sent = performance.now();
      socket.emit("update", { type: "MAKE_MOVE", payload: { type: "draw", args, playerID } }, state._stateID, id, playerID);
      state = await next(socket, "update");
      times.push(performance.now() - sent);
    }
  }
}

async function main() {
  const port = await freePort();
  const server = spawn("node", [`${__dirname}/server.js`, port, ...(dir ? [dir] : [])], {
    env: { ...process.env, NODE_ENV: "production" },
    stdio: ["ignore", "pipe", "inherit"],
  });
  process.on("exit", () => server.kill());
  await once(server.stdout, "data");
  const times = [];
  for (let table = 0; table < tables; table++) playForever(port, table, times);
  await sleep(WARM_UP_MS);
  times.length = 0;
  const before = cpuSeconds(server.pid);
  await sleep(seconds * 1000);
  times.sort((a, b) => a - b);
  console.log(JSON.stringify({
    draws_per_second: Math.round(times.length / seconds),
    median_ms: Number(times[Math.floor(times.length * 0.5)].toFixed(3)),
    p99_ms: Number(times[Math.floor(times.length * 0.99)].toFixed(2)),
    cpu_us_per_draw: Math.round(((cpuSeconds(server.pid) - before) * 1e6) / times.length),
  }));
  process.exit(0);
}

main();
