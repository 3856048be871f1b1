// The relay as docs/relay.md sets it up: its systemd unit, and wss:// through Debian's nginx.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { on, once } from "node:events";
import fs from "node:fs";
import https from "node:https";
import net from "node:net";
import path from "node:path";
import { after, before, test } from "node:test";
import { attempt, built, eventually, root, run, scratch, start } from "./support.mjs";

const manual = fs.readFileSync(path.join(root, "docs/relay.md"), "utf8");
const example = (language) => manual.match(new RegExp("```" + language + "\n([^]*?)```"))[1];
const inScratch = (name) => path.join(scratch, name);
const host = "relay.example.org";

function replaced(text, changes) {
  for (const [from, to] of changes) {
    assert.ok(text.includes(from), `the manual has no ${from}`);
    text = text.replaceAll(from, () => to);
  }
  return text;
}

async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

let relay, nginx, relayPort, port;
let log = "";

before(async () => {
  relay = spawn(built("troupe"), ["relay", "--listen", "127.0.0.1:0", "--rooms-per-address", "1"]);
  relay.stdout.on("data", (text) => (log += text));
  await eventually(() => log.includes("\n"));
  relayPort = Number(log.match(/:(\d+)\n/)[1]);
  port = await freePort();

  run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-days", "1",
    "-subj", `/CN=${host}`, "-addext", `subjectAltName=DNS:${host}`, "-keyout", "privkey.pem", "-out", "fullchain.pem"]);
  const site = replaced(example("nginx"), [
    ["listen 443", `listen 127.0.0.1:${port}`],
    ["[::]:443", `unix:${inScratch("second.sock")}`], // a machine may have no IPv6
    [":7777", `:${relayPort}`],
    [`/etc/letsencrypt/live/${host}`, scratch],
  ]);
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path ${name};`);
  fs.writeFileSync(
    inScratch("nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; events {} http { access_log off; ${folders.join(" ")}\n${site}}`,
  );
  nginx = start([path.join(root, "build/nginx/usr/sbin/nginx"), "-e", "stderr", "-p", scratch, "-c", inScratch("nginx.conf")]);
  await eventually(() => fs.existsSync(inScratch("nginx.pid")) || nginx.exitCode !== null);
  assert.equal(nginx.exitCode, null, nginx.log);
});
after(() => {
  nginx?.kill();
  relay?.kill();
});

const request = (options) =>
  https.get({ host: "127.0.0.1", port, servername: host, ca: fs.readFileSync(inScratch("fullchain.pem")), agent: false, ...options });

/** A WebSocket from that loopback address, for packets of over 125 bytes out and under 126 back. */
async function openSocket(localAddress, headers = {}) {
  const upgrade = { Upgrade: "websocket", Connection: "Upgrade", "Sec-WebSocket-Version": 13, "Sec-WebSocket-Key": randomBytes(16).toString("base64") };
  const signal = AbortSignal.timeout(30_000);
  const [, socket] = await once(request({ path: "/troupe", localAddress, headers: { ...upgrade, ...headers } }), "upgrade", { signal });
  const chunks = on(socket.unref(), "data", { signal });
  let input = Buffer.alloc(0);
  return {
    send: (packet) => socket.write(Buffer.concat([Buffer.of(0x82, 0xfe, packet.length >> 8, packet.length & 255, 0, 0, 0, 0), packet])),
    async receive() {
      while (input.length < 2 || input.length < 2 + input[1]) input = Buffer.concat([input, (await chunks.next()).value[0]]);
      const packet = input.subarray(2, 2 + input[1]);
      input = input.subarray(2 + packet.length);
      return packet;
    },
  };
}

/** The first answer after the challenge. The hello is as docs/protocol.md has it. */
async function enter(socket, room) {
  const key = randomBytes(8);
  const text = (words) => Buffer.concat([Buffer.of(words.length), Buffer.from(words)]);
  const zeros = (size) => Buffer.alloc(size);
  const hello = (cookie) =>
    Buffer.concat([Buffer.from("H"), key, Buffer.of(1), cookie, zeros(2), text(room), Buffer.of(0), randomBytes(8),
      text("Ada"), zeros(8), text("0.3.0"), zeros(8), Buffer.of(60, 8, 2)], 256);
  socket.send(hello(zeros(8)));
  const challenge = await socket.receive();
  assert.deepEqual(challenge.subarray(0, 9), Buffer.concat([Buffer.from("C"), key]));
  socket.send(hello(challenge.subarray(9)));
  const answer = await socket.receive();
  return answer.toString("latin1", 0, 1) === "d" ? `seat ${(answer[12] >> 2) - 1}` : `refusal ${answer[9]}`;
}

test("the manual's nginx configuration carries pages into rooms, each under its own address", async () => {
  assert.equal(await enter(await openSocket("127.0.0.2"), "first"), "seat 0");
  assert.equal(await enter(await openSocket("127.0.0.3"), "first"), "seat 1");
  assert.equal(await enter(await openSocket("127.0.0.3"), "second"), "seat 0");
  const disguised = await openSocket("127.0.0.2", { "X-Real-IP": "127.0.0.4" });
  assert.equal(await enter(disguised, "third"), "refusal 8", "too_many_rooms");
});

test("the metrics are given on the relay's machine, and not through nginx", async () => {
  assert.match(await (await fetch(`http://127.0.0.1:${relayPort}/metrics`)).text(), /^troupe_relay_rooms \d+$/m);
  for (const place of ["/metrics", "/troupe", "/troupe/../metrics"]) {
    const [response] = await once(request({ path: place }), "response");
    assert.equal(response.resume().statusCode, 404, place);
  }
});

test("systemd finds no fault in the manual's unit", { skip: attempt(["systemd-analyze", "--version"]).status !== 0 }, () => {
  const unit = inScratch("troupe-relay.service");
  fs.writeFileSync(unit, replaced(example("ini"), [["/usr/bin/troupe", built("troupe")]]));
  const { status, stderr } = attempt(["systemd-analyze", "verify", unit]);
  assert.ok(status === 0 && !stderr.includes("troupe-relay"), stderr);
});
