// The time from a pointer's move to the new figure's layout, with 200 points.

import { address, hullsvm, launch, pixelOf, settled, useTable } from "./browser.js";

const browser = await launch();
console.log("| 200 points | Median, ms | 95th percentile, ms |\n|---|--:|--:|");
for (const [kind, margin, kernel] of [
  ["blobs", "hard", "linear"],
  ["moons", "hard", "linear"],
  ["moons", "mu", "linear"],
  ["moons", "hard", "rbf"],
  ["moons", "mu", "rbf"],
]) {
  const page = await browser.newPage({ viewport: { width: 1400, height: 1000 } });
  await page.goto(address);
  await settled(page);
  await page.selectOption("#scene", "0");
  await useTable(page, hullsvm(`generate ${kind} --rows 200`));
  await page.selectOption("#margin", margin);
  await page.selectOption("#kernel", kernel);
  if (margin === "mu") {
    await page.fill("#mu", "1/30");
    await page.press("#mu", "Enter");
  }
  await settled(page);
  const [x, y] = await pixelOf(page, 0, 0);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await settled(page);
  await page.evaluate(() => {
    let start = 0;
    window.times = [];
    document.addEventListener("pointermove", () => (start = performance.now()), true);
    document.addEventListener("drawn", () => {
      document.querySelector("#figure svg").getBBox();
      window.times.push(performance.now() - start);
    });
  });
  for (let move = 1; move <= 100; move++) {
    await page.mouse.move(x + 60 * Math.sin(move / 9), y + move / 2);
    await page.waitForFunction((count) => window.times.length >= count, move);
  }
  const times = (await page.evaluate(() => window.times)).sort((a, b) => a - b);
  console.log(
    `| ${kind}, ${margin === "mu" ? "mu 1/30" : margin}, ${kernel} | ${times[50].toFixed(1)} | ${times[95].toFixed(1)} |`,
  );
  await page.close();
}
await browser.close();
