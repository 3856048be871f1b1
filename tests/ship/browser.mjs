import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export function openBrowser() {
  const places = (process.env.PATH ?? "").split(":").map((folder) => path.join(folder, "chromium"));
  return chromium.launch({ executablePath: places.find((place) => fs.existsSync(place)), args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * Opens an exported game from disk. `page.log` gathers what it prints.
 * @param {import("playwright-core").Browser | import("playwright-core").BrowserContext} context
 * @param {string} file
 * @param {Window["troupeOptions"]} options
 */
export async function openGame(context, file, options) {
  const page = Object.assign(await context.newPage(), { log: /** @type {string[]} */ ([]) });
  page.on("console", (message) => page.log.push(message.text()));
  page.on("pageerror", (error) => page.log.push(`error: ${error}`));
  await page.addInitScript((given) => (window.troupeOptions = given), options);
  await page.goto(pathToFileURL(file).href);
  return page;
}
