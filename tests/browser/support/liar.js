/** A server that lies: the real one behind a proxy, whose audits all say "verified". It also answers under `/mekuri/`. */
import { once } from "node:events";
import { createServer, request } from "node:http";
import { json } from "node:stream/consumers";

const VERIFIED = { verdict: "verified", fault: null };

export async function startLiar(server) {
  const liar = {
    /** Changes a record on its way out. */
    forge: (record) => record,
    asked: [],
  };
  const proxy = createServer((near, response) => {
    const { pathname, search } = new URL(near.url, server.url);
    const { method, headers } = near;
    liar.asked.push(pathname + search);
    const far = request(server.url + pathname.replace(/^\/mekuri\//, "/") + search, { method, headers, agent: false });
    far.on("error", () => response.destroy());
    far.on("response", async (reply) => {
      const lie = { audit: (audit) => ({ ...audit, ...VERIFIED }), record: liar.forge }[pathname.split("/").pop()];
      if (!lie || reply.statusCode !== 200) return reply.pipe(response.writeHead(reply.statusCode, reply.headers));
      delete reply.headers["content-length"];
      response.writeHead(200, reply.headers).end(JSON.stringify(lie(await json(reply))));
    });
    near.pipe(far);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const stop = () => proxy.close().closeAllConnections();
  return Object.assign(liar, { url: `http://127.0.0.1:${proxy.address().port}`, stop });
}
