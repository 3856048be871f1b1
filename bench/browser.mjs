// How many of the horde's enemies a browser keeps at 60 frames a second. `./dev bench-web` runs it.
import { openBrowser, openGame } from "../tests/ship/browser.mjs";

const browser = await openBrowser();
console.log("enemies  frames a second  median ms  99th percentile ms");
for (const enemies of [5000, 10000, 20000, 30000]) {
  const page = await openGame(browser, process.argv[2], { flags: [`siege=${enemies}`] });
  await page.waitForSelector("canvas", { state: "visible" });
  await page.keyboard.press("KeyQ"); // so that sound is mixed too
  const { rate, times } = await page.evaluate(measure, 900);
  const at = (/** @type {number} */ share) => times[Math.floor(share * (times.length - 1))].toFixed(1);
  console.log([String(enemies).padEnd(7), rate.toFixed(1).padStart(15), at(0.5).padStart(9), at(0.99).padStart(18)].join("  "));
  await page.close();
}
await browser.close();

/**
 * Times the page's own frames: tick, draw, sound and putting the picture on the canvas.
 * @param {number} count
 * @returns {Promise<{rate: number, times: number[]}>}
 */
function measure(count) {
  const request = window.requestAnimationFrame.bind(window);
  const begin = performance.now();
  /** @type {number[]} */
  const times = [];
  return new Promise((resolve) => {
    window.requestAnimationFrame = (frame) =>
      request((now) => {
        const start = performance.now();
        frame(now);
        if (times.push(performance.now() - start) !== count) return;
        resolve({ rate: (1000 * count) / (performance.now() - begin), times: [...times].sort((a, b) => a - b) });
      });
  });
}
