import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @param {string} name */
export const onPath = (name) =>
  (process.env.PATH ?? "").split(":").map((folder) => path.join(folder, name)).find((place) => fs.existsSync(place));

export const openBrowser = () => chromium.launch({ executablePath: onPath("chromium"), args: ["--disable-gpu", "--disable-quic"] });

/**
 * Opens an exported game from disk, or from an address. `page.log` gathers what it prints.
 * @param {import("playwright-core").Browser | import("playwright-core").BrowserContext} context
 * @param {string} file
 * @param {Window["troupeOptions"]} options
 */
export async function openGame(context, file, options) {
  const page = Object.assign(await context.newPage(), { log: /** @type {string[]} */ ([]) });
  page.on("console", (message) => page.log.push(message.text()));
  page.on("pageerror", (error) => page.log.push(`error: ${error}`));
  await page.addInitScript((given) => (window.troupeOptions = given), options);
  await page.goto(file.startsWith("http:") ? file : pathToFileURL(file).href);
  return page;
}

/**
 * A site on this machine. Each has its own port, and so its own origin.
 * @param {(name: string) => string | Buffer | undefined} contentOf
 */
export async function serve(contentOf) {
  const server = http.createServer((request, response) => {
    const name = (request.url ?? "").slice(1).split("?")[0] || "index.html";
    const content = contentOf(name);
    response.writeHead(content ? 200 : 404, { "content-type": name.endsWith(".html") ? "text/html" : "application/octet-stream" }).end(content);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(undefined)).unref());
  return `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/`;
}

/** Waits for that many of the page's frames. @param {Pick<import("playwright-core").Page, "evaluate">} page */
export const frames = (page, count = 4) =>
  page.evaluate(async (left) => {
    while (left-- > 0) await new Promise(requestAnimationFrame);
  }, count);

/** @typedef {{ x: number, y: number, width: number, height: number }} Box */

/** @param {Box} a @param {Box} b */
export const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/**
 * A game on an emulated phone, which is played by touch alone. A control goes by its action, or is "left stick" or "right stick".
 *
 *     const phone = await Phone.open(browser, file, { width: 844, height: 390 });
 *     await phone.tapPicture(160, 90);
 *     await phone.hold("left stick", { x: 1 });
 *     await phone.tap("jump");
 *     await phone.lift("left stick");
 *     await phone.shows("back");
 */
export class Phone {
  /**
   * @param {import("playwright-core").Browser} browser
   * @param {string} file
   * @param {{ width?: number, height?: number, density?: number } & Window["troupeOptions"]} how
   */
  static async open(browser, file, { width = 390, height = 844, density = 3, ...options } = {}) {
    const context = await browser.newContext({ hasTouch: true, isMobile: true, viewport: { width, height }, deviceScaleFactor: density });
    const page = await openGame(context, file, options);
    await page.waitForSelector("canvas");
    return new Phone(page, await context.newCDPSession(page));
  }

  /** @param {Awaited<ReturnType<typeof openGame>>} page @param {import("playwright-core").CDPSession} devtools */
  constructor(page, devtools) {
    this.page = page;
    this.devtools = devtools;
    /** @type {Map<string, { x: number, y: number, id: number }>} */
    this.fingers = new Map();
    this.nextFinger = 0;
  }

  close() {
    return this.page.context().close();
  }

  /** @param {number} width @param {number} height */
  async resize(width, height, safeArea = {}) {
    await this.page.setViewportSize({ width, height });
    await this.devtools.send("Emulation.setSafeAreaInsetsOverride", { insets: safeArea });
    await this.page.waitForFunction((wanted) => document.documentElement.clientWidth === wanted, width);
    await frames(this.page, 3);
  }

  picture() {
    return /** @type {Promise<Box>} */ (this.page.locator("canvas").boundingBox());
  }

  /** The game's controls that can be seen, and "" for the full screen button. @returns {Promise<Record<string, Box>>} */
  controls() {
    return this.page.$$eval("#touch:not([hidden]) div", (all) =>
      Object.fromEntries(all.map((each) => [each.getAttribute("data-action"), each.getBoundingClientRect().toJSON()])));
  }

  /** Waits until the game has just these. @param {string[]} actions */
  async shows(...actions) {
    const shown = async () => Object.keys(await this.controls()).filter(Boolean).sort().join();
    for (const end = Date.now() + 60_000; (await shown()) !== [...actions].sort().join(); await frames(this.page, 2)) {
      if (Date.now() > end) throw new Error(`the phone shows [${await shown()}], not [${actions}]`);
    }
  }

  /** Puts a finger on a control, once it is there, or moves it. For a stick, x and y are from -1 to 1. @param {string} action */
  async hold(action, { x = 0, y = 0 } = {}) {
    const box = /** @type {Box} */ (await this.page.locator(`#touch [data-action="${action}"]`).boundingBox());
    await this.touch(action, box.x + box.width * (0.5 + 0.4 * x), box.y + box.height * (0.5 + 0.4 * y));
  }

  /** @param {string} finger @param {number} x @param {number} y */
  async touch(finger, x, y) {
    const id = this.fingers.get(finger)?.id;
    this.fingers.set(finger, { x, y, id: id ?? this.nextFinger++ });
    await this.devtools.send("Input.dispatchTouchEvent", { type: id === undefined ? "touchStart" : "touchMove", touchPoints: [...this.fingers.values()] });
  }

  /** @param {string} action */
  async lift(action) {
    const finger = this.fingers.get(action);
    this.fingers.delete(action);
    await this.devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: finger ? [finger] : [] });
    await frames(this.page);
  }

  /** @param {string} action */
  async tap(action) {
    await this.hold(action);
    await this.lift(action);
  }

  /** In the canvas's pixels. @param {number} x @param {number} y */
  async tapPicture(x, y) {
    const box = await this.picture();
    const scale = box.width / Number(await this.page.evaluate("page.display.size.width"));
    await this.touch("picture", box.x + (x + 0.5) * scale, box.y + (y + 0.5) * scale);
    await this.lift("picture");
  }
}
