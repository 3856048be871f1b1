import assert from "node:assert/strict";
import { test } from "node:test";
import { Phone, frames, overlap } from "../browser.mjs";
import { eventually } from "../support.mjs";
import { browser, file, says } from "./probe.mjs";

const actions = ["left stick", "jump", "action", "start", "talk", "quit"];
const near = (a, b) => Math.abs(a - b) < 0.7;
const inside = (a, b) => a.x > b.x - 0.1 && a.y > b.y - 0.1 && a.x + a.width < b.x + b.width + 0.1 && a.y + a.height < b.y + b.height + 0.1;

async function openPhone(how) {
  const phone = await Phone.open(browser, file, how);
  await phone.shows(...actions);
  return phone;
}

test("the picture fills a phone's safe area, also after turning, with the controls off it where there is room", async () => {
  const phone = await openPhone({ width: 844, height: 390, density: 2 });
  for (const [width, height, hasRoom, insets = {}] of [
    [844, 390, true], [390, 844, true], [360, 640, true], [640, 360, false], [320, 568, true], [800, 360, true], [1024, 768, true],
    [844, 390, false, { left: 47, bottom: 21 }], [844, 390, false, { right: 47, bottom: 21 }], [390, 844, true, { top: 47, bottom: 34 }],
  ]) {
    await phone.resize(width, height, insets);
    const { left = 0, top = 0, right = 0, bottom = 0 } = insets;
    const safe = { x: left, y: top, width: width - left - right, height: height - top - bottom };
    const [picture, controls] = [await phone.picture(), Object.values(await phone.controls())];
    const seen = JSON.stringify({ safe, picture, controls });
    assert.deepEqual(await phone.page.evaluate(() => [innerWidth, visualViewport.scale]), [width, 1]);
    assert.ok(near(picture.width, Math.min(safe.width, (safe.height * 16) / 9)) && near(picture.height, (picture.width * 9) / 16), seen);
    assert.equal(controls.length, actions.length + 1);
    assert.ok([picture, ...controls].every((box) => inside(box, safe)), seen);
    assert.ok(controls.every((box) => controls.every((other) => box === other || !overlap(box, other))), seen);
    assert.ok(!hasRoom || controls.every((box) => !overlap(box, picture)), seen);
  }
});

test("controls that lie on the picture make way for a dialogue, and then go back", async () => {
  const phone = await openPhone({ width: 640, height: 360, density: 1 });
  const before = await phone.controls();
  const dialogue = { x: 24, y: 170, width: 592, height: 174 };
  const covering = async () => Object.values(await phone.controls()).filter((box) => overlap(box, dialogue)).length;
  assert.ok((await covering()) >= 3);
  await phone.tap("talk");
  await eventually(async () => (await covering()) === 0);
  await eventually(async () => (await phone.tap("jump"), (await covering()) > 0));
  assert.deepEqual(await phone.controls(), before);
});

test("a stick and a button work together, hints name the button, and a key puts them away", async () => {
  const phone = await openPhone({ density: 1 });
  await says(phone.page, "jump is Jump");
  await phone.hold("left stick", { x: -1 });
  await phone.tap("start");
  await says(phone.page, "vsync false");
  await says(phone.page, "stick -1.0,0.0");
  await phone.lift("left stick");
  await says(phone.page, "stick 0.0,0.0");

  await phone.page.keyboard.press("KeyK");
  await says(phone.page, "jump is Space");
  await phone.shows();
  await phone.page.touchscreen.tap(200, 10);
  await says(phone.page, "jump is Jump");
  await phone.shows(...actions);
});

test("a game labels, sizes and places a button", async () => {
  const phone = await openPhone({ density: 1 });
  const [picture, { quit, jump }] = [await phone.picture(), await phone.controls()];
  assert.equal(await phone.page.textContent('[data-action="quit"]'), "<b>End");
  assert.deepEqual([quit.x + quit.width / 2, quit.width], [195, 0.75 * jump.width]);
  assert.ok(near(quit.y, picture.y + picture.height + 16));
});

test("a phone has a button for the full screen, and one to play again after Quit", async () => {
  const phone = await openPhone({ density: 1 });
  for (const isFull of [true, false]) {
    await phone.tap("");
    await phone.page.waitForFunction((wanted) => Boolean(document.fullscreenElement) === wanted, isFull);
    await says(phone.page, `full screen ${isFull}`);
    await frames(phone.page);
  }
  await phone.tap("quit");
  await Promise.all([phone.page.waitForEvent("load"), phone.page.getByText("Play again").tap()]);
  await phone.shows(...actions);
});
