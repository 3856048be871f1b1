import assert from "node:assert/strict";
import crypto from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { openGame, serve } from "../browser.mjs";
import { eventually, scratch } from "../support.mjs";
import { browser, exportProbe, file, project } from "./probe.mjs";

const noise = (size) => crypto.createCipheriv("aes-128-ctr", Buffer.alloc(16), Buffer.alloc(16)).update(Buffer.alloc(size));

/** Gives that many files of 5 MB, and a small one after them. */
function addAssets(count) {
  const folder = path.join(project, "assets");
  fs.rmSync(folder, { recursive: true });
  fs.mkdirSync(folder);
  const all = noise(count * 5e6);
  for (let i = 0; i < count; ++i) fs.writeFileSync(path.join(folder, `${i}.bin`), all.subarray(i * 5e6, (i + 1) * 5e6));
  fs.writeFileSync(path.join(folder, "z.txt"), "the very end");
}

/** Gives the percentages that the page has shown, and the size of the program's memory. */
async function load(address) {
  const context = await browser.newContext();
  await context.addInitScript(() => {
    window.percents = [];
    const note = ([{ target }]) => window.percents.push(target.value);
    new MutationObserver(note).observe(document, { subtree: true, attributeFilter: ["value"] });
  });
  const page = await openGame(context, address, { flags: ["--print", "z.txt"] });
  await eventually(() => page.log.includes("z.txt ends in very end"), () => page.log.join("\n"));
  return page.evaluate("({ percents, memory: page.engine.memory.buffer.byteLength })");
}

async function saysOnLoading(address, words) {
  const page = await openGame(browser, address);
  await page.getByText(words).waitFor();
}

test("a page of 140 MB shows its progress and plays, with its assets outside the program's memory", async () => {
  addAssets(21);
  const large = path.join(scratch, "large.html");
  exportProbe("-o", large);
  assert.ok(fs.statSync(large).size > 140e6);
  const { percents, memory } = await load(large);
  assert.ok(percents.length > 20 && percents.at(-1) === 100, `${percents}`);
  assert.ok(memory < 64e6, `${memory}`);
});

test("a page that was cut short says so", async () => {
  const whole = fs.readFileSync(file, "utf8");
  await saysOnLoading(await serve(() => whole.slice(0, whole.lastIndexOf("takePart(true)") - 200)), "only a part of it has arrived");
});

test("a folder has the program and the assets as files, plays from a site, and says what it lacks", async () => {
  addAssets(1);
  const folder = path.join(scratch, "site");
  exportProbe("--folder", "-o", folder);
  assert.deepEqual(fs.readdirSync(folder).sort(), ["assets.pack", "game.wasm", "index.html"]);
  assert.ok(fs.statSync(path.join(folder, "index.html")).size < 400e3);
  const contentOf = (name) => fs.readFileSync(path.join(folder, name));
  const { percents } = await load(await serve(contentOf));
  assert.ok(percents.length > 1 && percents.at(-1) === 100, `${percents}`);

  await saysOnLoading(await serve((name) => (name === "assets.pack" ? undefined : contentOf(name))), "assets.pack could not be fetched (404)");
  await saysOnLoading(path.join(folder, "index.html"), "must be put on a site");
});
