// Each game's way through all its scenes, by touch alone.
import assert from "node:assert/strict";
import { frames } from "./browser.mjs";
import { eventually } from "./support.mjs";

/** @typedef {import("./browser.mjs").Phone} Phone */

/** The frame of the menu that is showing, by its long level lines. @param {Phone} phone */
const frameOf = (phone) =>
  phone.page.evaluate(() => {
    const canvas = document.querySelector("canvas");
    const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const lines = [];
    for (let at = 0, run = 0; at < width * height; ++at) {
      const isFrame = ((data[4 * at] << 16) | (data[4 * at + 1] << 8) | data[4 * at + 2]) === 0x8a87b0;
      if (!isFrame && run > 80) lines.push({ middle: (at % width) - run / 2, width: run, bottom: Math.ceil(at / width) });
      run = isFrame ? run + 1 : 0;
    }
    return lines.length > 0 ? { ...lines.at(-1), height: lines.at(-1).bottom - lines[0].bottom, rowHeight: height / 9 } : undefined;
  });

/** Its frame lies a little inside that width. @param {Phone} phone @param {number} width */
const hasMenu = async (phone, width) => Math.abs(((await frameOf(phone))?.width ?? 0) - width) <= 6;

/** Waits for a menu of that width, with just those controls beside it. @param {Phone} phone @param {number} width @param {string[]} controls */
async function menu(phone, width, ...controls) {
  await eventually(() => hasMenu(phone, width), () => `no menu is ${width} wide`);
  await phone.shows(...controls);
}

/** Taps a menu's row: -1 is the last. @param {Phone} phone @param {number} row */
async function choose(phone, row) {
  await phone.tapPicture(1, 1); // rows grow at the first touch
  await frames(phone.page);
  const { middle, bottom, rowHeight } = await frameOf(phone);
  await phone.tapPicture(middle, bottom - 6 + (row + 0.5) * rowHeight);
}

/** From a menu whose last row but one is Options, and back to it. @param {Phone} phone @param {number} width @param {string[]} controls */
async function visitOptions(phone, width, ...controls) {
  await menu(phone, width, ...controls);
  await choose(phone, -2);
  await menu(phone, 190, "back");
  await phone.tap("back");
  await menu(phone, width, ...controls);
}

/** From play, and back to it. @param {Phone} phone @param {string[]} playing */
async function visitPause(phone, playing) {
  await phone.shows(...playing);
  await phone.tap("back");
  await visitOptions(phone, 120, "back");
  await choose(phone, -3); // Resume
  await phone.shows(...playing);
}

/** Quit, and then the page's own way back. @param {Phone} phone @param {number} width */
async function quitAndReturn(phone, width) {
  await menu(phone, width);
  await choose(phone, -1);
  await phone.page.getByText("Play again").tap();
  await phone.page.waitForSelector("canvas");
  await menu(phone, width);
}

/** Scrolls a menu to its end. @param {Phone} phone */
async function swipeToEnd(phone) {
  const { x, y, width, height } = await phone.picture();
  for (let swipe = 0; swipe < 4; ++swipe) {
    for (const share of [0.9, 0.7, 0.4, 0.1]) {
      await phone.touch("picture", x + 0.3 * width, y + share * height);
      await frames(phone.page, 2);
    }
    await phone.lift("picture");
  }
}

/** @type {Record<string, (phone: Phone) => Promise<void>>} */
export const tours = {
  async platformer(phone) {
    await visitOptions(phone, 96);
    await choose(phone, -3); // New game
    await visitPause(phone, ["left stick", "jump", "back"]);
    await phone.hold("left stick", { x: 1 }); // into harm, until no life is left
    await menu(phone, 120);
    await phone.lift("left stick");
    await choose(phone, -1); // Title screen
    await quitAndReturn(phone, 96);
  },

  async dungeon(phone) {
    const playing = ["left stick", "action", "jump", "bag"];
    const close = async (...controls) => {
      await menu(phone, 190, ...controls);
      await choose(phone, -1);
      await phone.shows(...playing);
    };
    await menu(phone, 96);
    await choose(phone, -2); // Options
    await menu(phone, 190);
    await swipeToEnd(phone);
    await choose(phone, -1); // Back
    await menu(phone, 96);
    await choose(phone, -3); // Play
    await menu(phone, 190);
    await choose(phone, -2); // New game
    await choose(phone, -2); // Begin
    await phone.shows(...playing);

    await phone.tap("bag");
    await close("bag");
    await eventually(async () => {
      await phone.tapPicture(104, 88); // the magpie, and then her words
      return hasMenu(phone, 190); // her stall
    });
    await close();
    await phone.tapPicture(308, 12); // II
    await menu(phone, 120);
    await choose(phone, -3); // Resume
    await phone.shows(...playing);

    await phone.hold("left stick", { y: -1 }); // to the slimes
    await menu(phone, 120);
    await phone.lift("left stick");
    await choose(phone, -1); // Title screen
    await quitAndReturn(phone, 96);
  },

  async horde(phone) {
    await visitOptions(phone, 120);
    await choose(phone, -3); // Meet 20,000
    await phone.shows("left stick", "back");
    await phone.tap("back");
    await menu(phone, 120);
    await choose(phone, -4); // Play
    await visitPause(phone, ["left stick", "back"]);
    const stick = (await phone.controls())["left stick"];
    for (let turn = 0; !(await hasMenu(phone, 220)); turn += 0.2) {
      assert.ok(turn < 400, "walking in circles finds no gift");
      if (await hasMenu(phone, 120)) await choose(phone, -2); // Play again
      await phone.touch("left stick", stick.x + 64 + 50 * Math.cos(turn), stick.y + 64 + 50 * Math.sin(turn));
      await frames(phone.page, 12);
      await phone.lift("left stick");
    }
    await eventually(async () => {
      if (await hasMenu(phone, 220)) await choose(phone, -1);
      return hasMenu(phone, 120); // the gloom has come
    });
    await choose(phone, -1); // Title screen
    await eventually(async () => (await frameOf(phone))?.height > 120); // its four rows
    await quitAndReturn(phone, 120);
  },
};
