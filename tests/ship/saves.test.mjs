// Saves in a real browser. The game prints its saves, and then carries out the orders it is given.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { openBrowser, openGame } from "./browser.mjs";
import { built, edit, eventually, root, run, scratch } from "./support.mjs";

const file = path.join(scratch, "clerk.html");
const folder = "/troupe/Awkward/";
let browser;

before(async () => {
  run([built("troupe"), "new", "clerk", "--template", "blank"]);
  const source = path.join(scratch, "clerk/main.cpp");
  fs.copyFileSync(path.join(root, "tests/games/awkward.cpp"), source);
  edit(source, 'settings{.title = "Awkward"', 'settings{.title = "Clerk", .id = "Awkward"');
  run([built("troupe"), "export", "clerk", "--web", "-o", file]);
  run([built("troupe"), "export", "clerk"]);
  browser = await openBrowser();
});
after(() => browser?.close());

const says = (tab, words) => eventually(() => tab.log.some((line) => line.includes(words)), () => tab.log.join("\n"));

async function open(context, orders = "") {
  const tab = await openGame(context, file, { flags: [`do ${orders}`] });
  await says(tab, "saves:");
  return tab;
}

/** Waits until the tab has no edit left to make. */
const settled = (tab) => tab.evaluate("page.files.edits");

async function play(context, orders) {
  const tab = await open(context, `${orders} quit`);
  await tab.getByText("The game has ended").waitFor();
  await settled(tab);
  await tab.close();
  return tab.log[0];
}

const saved = (context) => play(context, "");

const showsNotice = (tab) =>
  tab.evaluate(() => document.querySelector("canvas").getContext("2d").getImageData(319, 179, 1, 1).data[0] === 0xb0);

/** What the native game stores after those orders, as Troupe 0.2 kept it in local storage. */
function oldSave(orders) {
  run([path.join(scratch, "clerk/build/clerk-linux/clerk"), `do ${orders} quit`]);
  return fs.readFileSync(path.join(scratch, "data", folder, "save"), "base64");
}

async function withLocalStorage(items) {
  const context = await browser.newContext();
  const tab = await openGame(context, file, { flags: ["do ", "--headless"] });
  await tab.evaluate((given) => Object.assign(localStorage, given), items);
  return [context, tab];
}

test("an old tab does not undo what a new one saved, then or later", async () => {
  const context = await browser.newContext();
  await play(context, "level=1 gem=1 hat=1");
  const old = await open(context, "key volume=3 -hat key pet=1 quit");
  await play(context, "level=2 -gem");
  await old.keyboard.press("KeyX");
  await eventually(async () => (await saved(context)) === "saves: level=2 volume=3.");
  await play(context, "volume=5");
  await old.keyboard.press("KeyX");
  await says(old, "did quit");
  await settled(old);
  assert.equal(await saved(context), "saves: level=2 pet=1 volume=5.");
});

test("tabs that save at once lose nothing", async () => {
  const context = await browser.newContext();
  const keys = ["a", "b", "c"].map((name) => Array.from({ length: 50 }, (_, i) => `${name}${i + 10}=1`).join(" "));
  await Promise.all(keys.map((orders) => play(context, orders)));
  assert.equal(await saved(context), `saves: ${keys.join(" ")}.`);
});

test("a change just before the tab closes is kept, and is made only once", async () => {
  const context = await browser.newContext();
  for (let round = 1; round <= 5; ++round) {
    const tab = await open(context, `a=0 a=${round} end`);
    await says(tab, "did end");
    await (round % 2 ? tab.goto("about:blank") : tab.close({ runBeforeUnload: true }));
    await eventually(async () => (await saved(context)) === `saves: a=${round}.`);
  }
  await play(context, "a=last");
  assert.equal(await saved(context), "saves: a=last.");
});

test("saves of the whole 16 MB are kept", async () => {
  const context = await browser.newContext();
  await play(context, "*16777000");
  await play(context, "a=1");
  assert.equal(await saved(context), "saves: a=1 big=16777000.");
});

test("saves in local storage move over once, with their backup", async () => {
  const [backup, save] = [oldSave("level=1"), oldSave("level=2")];
  const [context, tab] = await withLocalStorage({ [`${folder}save`]: save, [`${folder}save.backup`]: backup, "/troupe/other/save": save });
  assert.equal(await play(context, "-level a=1"), "saves: level=2.");
  await eventually(() => tab.evaluate(() => Object.keys(localStorage).join() === "/troupe/other/save"));
  await tab.evaluate(([key, value]) => localStorage.setItem(key, value), [`${folder}save`, save]);
  assert.equal(await saved(context), "saves: a=1.");

  const [torn] = await withLocalStorage({ [`${folder}save`]: "not base64!", [`${folder}save.backup`]: backup });
  await saved(torn);
  const again = await open(torn);
  assert.equal(again.log[0], "saves: level=1.");
});

test("full storage is told on screen, costs no old save, and is tried again", async () => {
  const [context] = await withLocalStorage({ [`${folder}save`]: oldSave("clear level=2") });
  const tab = await context.newPage();
  const devtools = await context.newCDPSession(tab);
  const limit = (quotaSize) => devtools.send("Storage.overrideQuotaForOrigin", { origin: "file://", quotaSize });
  await limit(1);
  const game = await open(context, "a=1");
  await says(game, "storage is full");
  await eventually(() => showsNotice(game));
  assert.ok(await game.evaluate((key) => key in localStorage, `${folder}save`));
  await limit(1e9);
  await eventually(async () => !(await showsNotice(game)));
  await eventually(async () => (await saved(context)) === "saves: a=1 level=2.");
});

test("forbidden storage is told on screen, and the game plays on", async () => {
  const context = await browser.newContext();
  await context.addInitScript(() => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    for (const name of ["indexedDB", "localStorage"]) Object.defineProperty(window, name, { get });
  });
  const tab = await open(context, "a=1 end");
  await says(tab, "did end");
  await eventually(() => showsNotice(tab));
  assert.ok(!tab.log.some((line) => line.startsWith("error")), tab.log.join("\n"));
});

test("slots outlast their tab, merge between tabs, and are read only when they are opened", async () => {
  const context = await browser.newContext();
  const lines = async (orders) => {
    const tab = await open(context, `${orders} quit`);
    await says(tab, "did quit");
    await settled(tab);
    await tab.close();
    return tab.log.filter((line) => line.startsWith("slot"));
  };
  await lines("start:Zoé summary:cave a=1 start:../x *9000000 start:gone");
  const old = await open(context, "open:Zoé show key b=2 erase:gone start:last c=3 end");
  await says(old, "slot: a=1");
  await lines("open:Zoé a=5");
  await old.keyboard.press("KeyX");
  await says(old, "did end");
  await old.goto("about:blank"); // with its last changes unwritten
  const expected = ["slots: ../x() Zoé(cave) last().", "slot: a=5 b=2 troupe.summary=cave.", "slot: c=3."];
  await eventually(async () => (await lines("list open:Zoé show open:last show")).join() === expected.join());

  await context.addInitScript(() => {
    const result = Object.getOwnPropertyDescriptor(IDBRequest.prototype, "result").get;
    Object.defineProperty(IDBRequest.prototype, "result", {
      get() {
        const value = result.call(this);
        if ([value].flat().some((bytes) => bytes?.byteLength > 1e6)) console.log("slot was read whole");
        return value;
      },
    });
  });
  assert.deepEqual(await lines("list open:last c=4"), [expected[0]]);
  assert.deepEqual([...new Set(await lines("open:../x show"))], ["slot was read whole", "slot: big=9000000."]);
});
