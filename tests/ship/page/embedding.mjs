// The game in a portal's frame.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { frames, openGame, serve } from "../browser.mjs";
import { eventually } from "../support.mjs";
import { browser, file, says } from "./probe.mjs";

async function openPortal(allowed = "", device = {}) {
  const game = await serve(() => fs.readFileSync(file));
  const portal = await serve(() => `<meta name="viewport" content="width=device-width"><body style="height: 5000px; margin: 0">
    <iframe src="${game}" width="320" height="400" style="border: 0" allow="${allowed}"></iframe><input>`);
  const page = await openGame(await browser.newContext(device), portal);
  const frame = page.frames()[1];
  const hint = frame.getByText(device.hasTouch ? "Tap to play" : "Click to play");
  await hint.waitFor();
  return { page, frame, hint };
}

test("a game in a frame waits for a click, keeps its keys, pauses when they go elsewhere, and lets Tab out", async () => {
  const { page, frame, hint } = await openPortal();
  await page.mouse.click(160, 200);
  await hint.waitFor({ state: "hidden" });
  await frames(frame);
  await says(page, "pressed , "); // the click was not the game's
  for (const key of ["Space", "PageDown", "ArrowDown"]) {
    await page.keyboard.press(key);
    await frames(frame);
  }
  await says(page, "pressed ↓");
  await says(page, "full screen false"); // which this portal forbids
  assert.equal(await page.evaluate(() => scrollY), 0);

  await page.keyboard.press("Tab");
  await hint.waitFor();
  assert.equal(await page.evaluate(() => document.activeElement.tagName), "INPUT");
  const shown = await frame.evaluate("page.display.framesShown");
  await frames(frame, 10);
  assert.equal(await frame.evaluate("page.display.framesShown"), shown);
  await page.keyboard.press("Shift+Tab");
  await hint.waitFor({ state: "hidden" });
  await page.keyboard.press("KeyK");
  await says(page, "pressed K");
});

test("a tap starts a game in a frame, which can fill the screen where the portal allows it", async () => {
  const { page, frame, hint } = await openPortal("fullscreen", { hasTouch: true, isMobile: true, viewport: { width: 390, height: 844 } });
  await page.touchscreen.tap(160, 100);
  await hint.waitFor({ state: "hidden" });
  await frame.getByLabel("Full screen").tap();
  await eventually(() => page.evaluate(() => document.fullscreenElement?.tagName === "IFRAME"));
  await eventually(async () => (await frame.locator("canvas").boundingBox()).width === 390);
});

test("after Quit in a frame, a key plays again", async () => {
  const { page, frame } = await openPortal();
  await page.mouse.click(160, 200);
  await frames(frame);
  await page.keyboard.press("KeyQ");
  await frame.getByText("Play again").waitFor();
  await Promise.all([page.waitForEvent("framenavigated"), page.keyboard.press("Enter")]);
  await frame.locator("canvas").waitFor();
});
