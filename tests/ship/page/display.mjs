import assert from "node:assert/strict";
import { test } from "node:test";
import { openGame } from "../browser.mjs";
import { eventually } from "../support.mjs";
import { browser, file, openProbe, says } from "./probe.mjs";

/** The box around each colour in a screenshot, as [x, y, width, height]. */
const boxesOf = async (page, colors) =>
  page.evaluate(async ([png, wanted]) => {
    const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, image.width, image.height);
    return wanted.map((color) => {
      let [left, top, right, bottom] = [Infinity, Infinity, 0, 0];
      for (let i = 0; i < data.length / 4; ++i) {
        if (((data[4 * i] << 16) | (data[4 * i + 1] << 8) | data[4 * i + 2]) !== color) continue;
        const [x, y] = [i % image.width, Math.floor(i / image.width)];
        [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), y + 1];
      }
      return [left, top, right - left, bottom - top];
    });
  }, [(await page.screenshot()).toString("base64"), colors]);

test("a slow pan moves by the window's pixels, under a still hero and HUD", async () => {
  const page = await openProbe();
  const look = () => boxesOf(page, [0xff0000, 0x00ff00, 0x0000ff, 0xffff00, 0x2b2848]);
  const [post, ...still] = await look();
  assert.deepEqual(still, [[476, 276, 48, 48], [44, 54, 60, 24], [142, 56, 2, 18], [20, 30, 960, 540]]);
  for (let step = 1; step <= 8; ++step) {
    await page.keyboard.press("ArrowRight");
    let now;
    await eventually(async () => (now = await look())[0][0] <= post[0] - step);
    assert.deepEqual(now, [[post[0] - step, post[1], 48, 48], ...still]);
  }
  await page.mouse.move(20 + 6 * 100 + 5, 30 + 6 * 7);
  await says(page, "mouse 100,7");
});

test("another density of the screen is fitted with whole pixels again", async () => {
  const page = await openProbe();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Emulation.setDeviceMetricsOverride", { width: 1000, height: 600, deviceScaleFactor: 1.25, mobile: false });
  await eventually(async () => Math.round(1.25 * (await page.locator("canvas").boundingBox()).width) === 7 * 160);
});

test("a game changes the scaling and full screen, and hears when the player leaves it", async () => {
  const page = await openProbe();
  await page.keyboard.press("ArrowUp");
  await eventually(async () => (await page.locator("canvas").boundingBox()).width === 1000);
  await page.mouse.move(998, 300);
  await says(page, "mouse 159,45");
  const isFull = () => page.evaluate(() => document.fullscreenElement !== null);
  for (const leave of [() => page.keyboard.press("ArrowDown"), () => page.evaluate(() => document.exitFullscreen())]) {
    await page.keyboard.press("ArrowDown");
    await eventually(isFull);
    await says(page, "full screen true");
    await leave();
    await says(page, "full screen false");
    await eventually(async () => !(await isFull()));
  }
});

test("prompts follow the layout and the pad, which rumbles", async () => {
  const page = await openProbe(() => {
    navigator.keyboard.getLayoutMap = async () => new Map([["KeyW", "z"]]);
    window.felt = [];
    window.pads = [];
    navigator.getGamepads = () => window.pads;
  });
  await says(page, "W is Z, jump is Space");
  await page.evaluate(() => dispatchEvent(new KeyboardEvent("keyup", { code: "KeyW", key: "," })));
  await says(page, "W is ,,");
  await page.evaluate(() =>
    window.pads.push({
      index: 0,
      id: "Wireless Controller (STANDARD GAMEPAD Vendor: 054c Product: 09cc)",
      mapping: "standard",
      axes: [],
      buttons: [{ pressed: true }],
      vibrationActuator: { playEffect: async (type, { strongMagnitude, weakMagnitude }) => window.felt.push([type, strongMagnitude, weakMagnitude]) },
    }));
  await says(page, "jump is Cross");
  await eventually(() => page.evaluate(() => window.felt.length === 2));
  assert.deepEqual(await page.evaluate(() => window.felt), [["dual-rumble", 1, 0.25], ["dual-rumble", 0, 0]]);
});

/** A key as a layout other than the US one sends it. One with no text is dead, or types nothing. */
async function sendKey(devtools, code, key, more = {}) {
  await devtools.send("Input.dispatchKeyEvent", { type: "keyDown", code, key, text: key.length === 1 ? key : "", ...more });
  await devtools.send("Input.dispatchKeyEvent", { type: "keyUp", code, key });
}
const compose = (devtools, text) => devtools.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });

test("a French keyboard, an input method and a paste type, and fire no actions", async () => {
  const page = await openProbe();
  const devtools = await page.context().newCDPSession(page);
  await page.keyboard.down("KeyX");
  await says(page, "typing true [||]");
  await page.keyboard.down("KeyX"); // a repeat of the key that opened the field
  await page.keyboard.up("KeyX");
  for (const [code, key] of [["KeyW", "Z"], ["KeyO", "o"], ["Digit2", "é"], ["BracketLeft", "Dead"], ["KeyE", "ê"]]) await sendKey(devtools, code, key);
  await sendKey(devtools, "KeyE", "e", { autoRepeat: true });
  await says(page, "[Zoéêe||]");
  for (const key of ["Backspace", "ArrowLeft"]) await page.keyboard.press(key);
  await compose(devtools, "にほん");
  await says(page, "[Zoé|にほん|ê]");
  await sendKey(devtools, "Enter", "Enter", { windowsVirtualKeyCode: 229 });
  await devtools.send("Input.insertText", { text: "日本" });
  await says(page, "typing true [Zoé日本||ê]");

  await page.context().grantPermissions(["clipboard-write", "clipboard-read"]);
  await page.evaluate(() => navigator.clipboard.writeText("Ça\nva\n"));
  await page.keyboard.press("Control+KeyV");
  await says(page, "typing true [Zoé日本Ça va||ê]");
  await page.keyboard.press("Enter");
  await says(page, "vsync true, touch false, typing false");
  await page.keyboard.press("Enter");
  await says(page, "vsync false");
});

test("a tap on a phone focuses a field, which takes a keyboard that names no keys", async () => {
  const context = await browser.newContext({ hasTouch: true, isMobile: true, viewport: { width: 800, height: 450 } });
  const page = await openGame(context, file);
  const devtools = await context.newCDPSession(page);
  await says(page, "touch true, typing false");
  await page.touchscreen.tap(402, 102);
  await says(page, "touch true, typing true");
  await says(page, "mouse 80,20");
  assert.equal(await page.evaluate(() => document.activeElement.id), "typing");
  assert.deepEqual(await page.locator("#typing").boundingBox(), { x: 100, y: 300, width: 500, height: 50 });

  await compose(devtools, "Zoe");
  await says(page, "[|Zoe|]");
  await devtools.send("Input.insertText", { text: "Zoé!" });
  await says(page, "[Zoé!||]");
  await eventually(async () => !(await page.inputValue("#typing")).includes("Z"));
  await page.evaluate(() => document.execCommand("delete"));
  await says(page, "[Zoé||]");
  await compose(devtools, "line");
  await page.touchscreen.tap(402, 102);
  await says(page, "typing true [Zoéline||]");
  assert.equal(await page.evaluate(() => document.activeElement.id), "typing");
});
