// The game that these tests play, which prints what it sees.
import fs from "node:fs";
import path from "node:path";
import { after, afterEach, before } from "node:test";
import { openBrowser, openGame } from "../browser.mjs";
import { built, eventually, root, run, scratch } from "../support.mjs";

export const project = path.join(scratch, "probe");
export const file = path.join(scratch, "probe.html");
export let browser;

export const exportProbe = (...words) => run([built("troupe"), "export", project, "--web", ...words]);

before(async () => {
  fs.cpSync(path.join(root, "examples/recipes/translation"), path.join(project, "assets"), { recursive: true });
  fs.copyFileSync(path.join(root, "tests/games/probe.cpp"), path.join(project, "main.cpp"));
  const lists = ["cmake_minimum_required(VERSION 3.25)", "project(probe CXX)", "find_package(troupe REQUIRED)"];
  fs.writeFileSync(path.join(project, "CMakeLists.txt"), [...lists, "troupe_add_game(probe SOURCES main.cpp ASSETS assets)"].join("\n"));
  exportProbe("-o", file);
  browser = await openBrowser();
});
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
after(() => browser?.close());

export const says = (page, words) => eventually(() => page.log.at(-1)?.includes(words), () => page.log.join("\n"));

/** At scale 6, with its corner at 20,30. */
export async function openProbe(prepare = () => {}) {
  const context = await browser.newContext({ viewport: { width: 1000, height: 600 } });
  await context.addInitScript(prepare);
  const page = await openGame(context, file);
  await says(page, "W is");
  return page;
}
