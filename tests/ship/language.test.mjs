import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { openBrowser, openGame } from "./browser.mjs";
import { built, eventually, root, run, scratch } from "./support.mjs";

const file = path.join(scratch, "sign.html");
const game = `#include <troupe/troupe.hpp>
struct Sign {
    void tick(troupe::Context& ctx) {
        if (ctx.tick() == 0) fmt::print(stderr, "sign: {}\\n", ctx.tr_in("a shop's sign", "Open").plain());
    }
    void draw(troupe::Canvas&) const {}
};
int main(int argc, char** argv) { return troupe::run<Sign>({.id = "sign"}, argc, argv); }`;
let browser;

before(async () => {
  const project = path.join(scratch, "sign");
  fs.cpSync(path.join(root, "examples/recipes/translation"), path.join(project, "assets"), { recursive: true });
  fs.writeFileSync(path.join(project, "main.cpp"), game);
  const lists = ["cmake_minimum_required(VERSION 3.25)", "project(sign CXX)", "find_package(troupe REQUIRED)", "troupe_add_game(sign SOURCES main.cpp ASSETS assets)"];
  fs.writeFileSync(path.join(project, "CMakeLists.txt"), lists.join("\n"));
  run([built("troupe"), "export", project, "--web", "-o", file]);
  browser = await openBrowser();
});
after(() => browser?.close());

test("a page begins in the browser's language, or else in the source language", async () => {
  for (const [locale, words] of [["ru-RU", "Открыто"], ["fr-CA", "Ouvert"], ["de-DE", "Open"]]) {
    const page = await openGame(await browser.newContext({ locale }), file);
    await eventually(() => page.log.includes(`sign: ${words}`), () => page.log.join("\n"));
    await page.close();
  }
});
