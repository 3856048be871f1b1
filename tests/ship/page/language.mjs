import { test } from "node:test";
import { openGame } from "../browser.mjs";
import { eventually } from "../support.mjs";
import { browser, file } from "./probe.mjs";

test("a page begins in the browser's language, or else in the source language", async () => {
  for (const [locale, words] of [["ru-RU", "Открыто"], ["fr-CA", "Ouvert"], ["de-DE", "Open"]]) {
    const page = await openGame(await browser.newContext({ locale }), file, { flags: ["--sign"] });
    await eventually(() => page.log.includes(`sign: ${words}`), () => page.log.join("\n"));
    await page.close();
  }
});
