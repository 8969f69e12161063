import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const build = new URL("../../../build/", import.meta.url);
export const address = new URL("playground.html", build).href;

export function hullsvm(options, input) {
  return execFileSync(fileURLToPath(new URL("hullsvm", build)), options.split(" "), {
    input,
    encoding: "utf8",
  });
}

export function launch() {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-background-networking"] });
}

export const settled = (page) => page.waitForSelector("body[aria-busy=false]");

export async function useTable(page, table) {
  await page.click("#edit");
  await page.fill("#table-text", table);
  await page.click("#table-use");
  await settled(page);
}

/** Where a point of the plane is on the screen, going by the ticks of the figure's axes. */
export function pixelOf(page, x, y) {
  return page.evaluate(
    ([x, y]) => {
      const box = document.querySelector("#figure svg").getBoundingClientRect();
      const along = (anchor, part, value) => {
        const [a, b] = [
          ...document.querySelectorAll(`#figure text[font-size="15"][text-anchor=${anchor}]`),
        ].map((tick) => [Number(tick.textContent), tick.transform.baseVal[0].matrix[part]]);
        return a[1] + ((value - a[0]) * (b[1] - a[1])) / (b[0] - a[0]);
      };
      return [box.left + along("middle", "e", x), box.top + along("end", "f", y) - 5];
    },
    [x, y],
  );
}
