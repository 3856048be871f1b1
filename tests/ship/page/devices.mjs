import assert from "node:assert/strict";
import { test } from "node:test";
import { frames } from "../browser.mjs";
import { openProbe, says } from "./probe.mjs";

test("the browser keeps its shortcuts, which cannot be bound, but for keys that the game has bound", async () => {
  const page = await openProbe();
  await page.evaluate(() => addEventListener("keydown", (event) => (window.wasKept = event.defaultPrevented)));
  // The game has bound Left Ctrl, D and F2.
  for (const [keys, isGames, pressed] of [
    ["Control+KeyD", true, "D"], ["F5", false, "D"], ["F12", false, "D"], ["F2", true, "F2"], ["Control+KeyP", false, "Left Ctrl"],
    ["Alt+KeyD", false, "Left Alt"], ["Meta+KeyD", false, "Left Meta"], ["Shift+KeyK", true, "K"],
  ]) {
    for (const key of keys.split("+")) await page.keyboard.down(key).then(() => frames(page));
    for (const key of keys.split("+")) await page.keyboard.up(key);
    assert.equal(await page.evaluate(() => window.wasKept), isGames, keys);
    await says(page, `pressed ${pressed},`);
  }
  const asksBeforeClosing = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  assert.equal(await asksBeforeClosing(), false);
  await page.keyboard.down("Control");
  assert.equal(await asksBeforeClosing(), true);
});

test("100 px of a trackpad is one notch, as is each notch of a wheel", async () => {
  const page = await openProbe();
  let total = 0;
  for (const [times, deltaY, deltaMode, notches] of [[40, -2.5, 0, 1], [7, -120, 0, 7], [2, -53, 0, 2], [1, -300, 0, 3], [4, 3, 1, -4]]) {
    await page.locator("canvas").evaluate((canvas, [count, init]) => {
      while (count-- > 0) canvas.dispatchEvent(new WheelEvent("wheel", init));
    }, [times, { deltaY, deltaMode }]);
    await frames(page);
    await says(page, `wheel ${(total += notches)},`);
  }
});

test("pads without the standard mapping are read by their shapes", async () => {
  const page = await openProbe(() => (navigator.getGamepads = () => [window.pad ?? null]));
  const xbox = { count: 11, rest: [0, 0, -1, 0, 0, -1, 0, 0] };
  const playStation = { ...xbox, count: 13 };
  const plain = { count: 12, rest: [0, 0, -1, 0, 0, 0, 0, 0, 0, 9 / 7] };
  const set = async ({ count, rest }, { button, axis, value } = {}) => {
    const buttons = Array.from({ length: count }, (_, i) => ({ pressed: i === button, value: Number(i === button) }));
    await page.evaluate((pad) => (window.pad = pad), { index: 0, id: "", mapping: "", buttons, axes: rest.map((at, i) => (i === axis ? value : at)) });
    await frames(page, 3);
  };
  for (const pad of [xbox, plain]) await set(pad);
  await says(page, "pressed , stick 0.0,0.0");
  for (const [pad, change, name] of [
    [xbox, { button: 7 }, "Start"], [xbox, { axis: 6, value: -1 }, "Pad ←"], [xbox, { axis: 2, value: 1 }, "LT"],
    [xbox, { axis: 4, value: -1 }, "Aim ↑"], [playStation, { button: 2 }, "Pad Y"], [playStation, { button: 9 }, "Start"],
    [plain, { axis: 9, value: -3 / 7 }, "Pad →"], [plain, { axis: 0, value: -1 }, "Stick ←"], [plain, { button: 9 }, "Start"],
  ]) {
    await set(pad);
    await set(pad, change);
    await says(page, `pressed ${name},`);
  }
});
