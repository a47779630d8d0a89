import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, request } from "node:http";
import { basename, extname, join } from "node:path";
import { createInterface } from "node:readline";

/** Starts `inarow serve` on a free port of loopback. */
export async function startServer(...options) {
  const child = spawn(process.env.INAROW, ["serve", "--port", "0", "--json", ...options], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [line] = await once(createInterface(child.stdout), "line");
  const stop = async () => {
    child.kill("SIGINT");
    return (await once(child, "exit"))[0];
  };
  return { ...JSON.parse(line), stop };
}

/** Stands before a server, and lets a test spoil the next answers to a call, or for a file. */
export async function startProxy(server) {
  const spoilers = [];
  const proxy = createServer((asked, answer) => {
    const index = spoilers.findIndex(({ name }) => asked.url.endsWith(`/${name}`));
    if (index >= 0) return spoilers.splice(index, 1)[0].spoil(answer);
    const onward = request({ host: "127.0.0.1", port: server.port, method: asked.method, path: asked.url, headers: asked.headers },
      (reply) => reply.pipe(answer.writeHead(reply.statusCode, reply.headers)));
    asked.pipe(onward.on("error", () => answer.destroy()));
    answer.on("close", () => onward.destroy());
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${proxy.address().port}${server.folder ?? "/"}`,
    spoil: (name, spoil) => spoilers.push({ name, spoil }),
    stop: () => proxy.close().closeAllConnections(),
  };
}

/** A static host that knows the fewest media types that any does, with the site in a folder. */
export async function startHost() {
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
  const folder = "/a%20class/inarow/";
  const host = createServer(async ({ url }, answer) => {
    const name = url.slice(folder.length) || "index.html";
    const file = url.startsWith(folder) && (await readFile(join(process.env.SITE, basename(name))).catch(() => null));
    answer.writeHead(file ? 200 : 404, { "Content-Type": types[extname(name)] ?? "application/octet-stream" }).end(file || "");
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  return { port: host.address().port, folder, stop: () => host.close().closeAllConnections() };
}
