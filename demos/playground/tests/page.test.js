import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { after, test } from "node:test";
import { address, hullsvm, launch, pixelOf, settled, useTable } from "./browser.js";

const browser = await launch();
after(() => browser.close());

const triangles = "x,y,c\n0,0,a\n4,0,a\n0,3,a\n4,3,b\n6,3,b\n5,6,b\n";

/** Runs a test on a fresh page, which must make no request and log no error. */
function onPage(name, body, options = {}) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width: 1400, height: 1000 }, ...options });
    const trouble = [];
    page.on(
      "request",
      (request) => /^(file|blob|data):/.test(request.url()) || trouble.push(request.url()),
    );
    page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
    page.on("pageerror", (error) => trouble.push(error.message));
    await page.goto(address);
    await settled(page);
    await body(page);
    assert.deepEqual(trouble, []);
    await page.close();
  });
}

async function choose(page, id, value) {
  await page.selectOption(id, value);
  await settled(page);
}

async function text(page, id) {
  await settled(page);
  return page.textContent(id);
}

async function freePlay(page, table) {
  await choose(page, "#scene", "0");
  await useTable(page, table);
}

async function saved(page, id) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click(id)]);
  return readFileSync(await file.path(), "utf8");
}

test("the page is under 5 MB", () => assert.ok(statSync(new URL(address)).size < 5e6));

onPage(
  "a dragged point gives the command line's fractions, also from the link and after undo",
  async (page) => {
    await freePlay(page, triangles);
    await page.check("#exact");
    await page.check("#snap");
    assert.match(await text(page, "#report"), /144\/25/);
    await page.mouse.move(...(await pixelOf(page, 4, 3)));
    await page.mouse.down();
    await page.mouse.move(...(await pixelOf(page, 3.1, 2.1)), { steps: 4 });
    await page.mouse.up();
    const moved = triangles.replace("4,3,b", "3,2,b");
    const expected = JSON.parse(hullsvm("train - --exact --json", moved));
    const hasAnswer = async () => {
      const report = await text(page, "#report");
      for (const part of [expected.distance_squared, `(${expected.w.join(", ")})`, expected.b])
        assert.ok(report.includes(part), part);
      assert.match(await text(page, "#badge"), /agrees exactly/);
    };
    await hasAnswer();
    await page.click("#undo");
    assert.match(await text(page, "#report"), /144\/25/);
    await page.click("#redo");
    await settled(page);
    await page.reload();
    await hasAnswer();
    assert.equal(await saved(page, "#save-csv"), moved.replace(",c\n", ",class\n"));
  },
);

onPage("mu slides through the command line's first contact", async (page) => {
  await choose(page, "#scene", "6");
  const contact = JSON.parse(
    hullsvm("path - --json", await saved(page, "#save-csv")),
  ).first_contact;
  assert.ok((await text(page, "#contact")).includes(contact));
  await page.press("#mu-slider", "End");
  assert.match(await text(page, "#summary"), /overlap/);
  await page.press("#mu-slider", "Home");
  assert.match(await text(page, "#summary"), /ν = 1,/);
  await page.fill("#mu", contact);
  await page.press("#mu", "Enter");
  assert.match(await text(page, "#summary"), /overlap/);
});

onPage("an algorithm steps forward and back with the command line's bounds", async (page) => {
  await choose(page, "#scene", "4");
  const steps = JSON.parse(hullsvm("trace - --json", await saved(page, "#save-csv"))).traces[0]
    .steps;
  for (const button of ["#forward", "#forward", "#forward", "#forward", "#forward", "#back"])
    await page.click(button);
  assert.match(await text(page, "#summary"), /After step 2/);
  assert.ok((await text(page, "#summary")).includes(String(Number(steps[2].upper.toPrecision(5)))));
});

onPage("every scene draws, and hidden answers stay out of the page", async (page) => {
  assert.doesNotMatch(await text(page, "#summary"), /best/);
  for (const expected of [/width/, /slab/, /step 0/, /overlap/, /μ = 0.3333/, /width/, /width/]) {
    await page.click("#next");
    assert.match(await text(page, "#summary"), expected);
  }
  assert.match(await text(page, "#verdicts"), /double +overlap \(wrong\)[^]*exact +separable/);
  await page.check("#hidden");
  assert.equal((await text(page, "#report")) + (await text(page, "#verdicts")), "");
});

onPage("the keyboard alone adds, moves, relabels and deletes points", async (page) => {
  await choose(page, "#scene", "0");
  await page.press("#clear", "Enter");
  assert.match(await text(page, "#summary"), /Add some points/);
  await page.press("#stage", "a");
  assert.match(await text(page, "#summary"), /other class/);
  for (const key of ["a", "c"]) await page.press("#stage", key);
  assert.match(await text(page, "#summary"), /overlap/);
  for (const key of ["Shift+ArrowRight", "Shift+ArrowRight"]) await page.press("#stage", key);
  assert.match(await text(page, "#summary"), /width 2\b/);
  await page.press("#stage", "Delete");
  assert.match(await text(page, "#summary"), /other class/);
});

onPage(
  "a phone shows it all without sideways scrolling, and a tap adds a point",
  async (page) => {
    await freePlay(page, triangles);
    await page.locator("#stage").scrollIntoViewIfNeeded();
    await page.touchscreen.tap(...(await pixelOf(page, 1, 5.5)));
    assert.match(await text(page, "#selected"), /Point 7/);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  },
  { viewport: { width: 380, height: 740 }, hasTouch: true, isMobile: true },
);

onPage("names appear as typed, and never as markup or formulas", async (page) => {
  await freePlay(page, '50%_a$,y,c\n0,0,"<b>&"""\n1,1,"<b>&"""\n2,2,=1+1\n');
  const figure = await text(page, "#figure");
  assert.ok(figure.includes('<b>&"') && figure.includes("50%_a$"));
  assert.equal(await page.locator("b").count(), 0);
  assert.match(await saved(page, "#save-svg"), /&lt;b&gt;&amp;&quot;/);
  assert.match(await saved(page, "#save-tikz"), /50\\%/);
  assert.match(await saved(page, "#save-csv"), /'=1\+1/);
});

onPage("a damaged link and a bad table give a message, and the points stay", async (page) => {
  const link = page.url();
  await page.goto(link.slice(0, -20));
  assert.match(await text(page, "#notice"), /damaged/);
  await useTable(page, "x,y,c\n1,2,a\n3,four,b\n5,6,b\n");
  assert.match(await page.textContent("#table-error"), /table:3: column "y"/);
  assert.match(await text(page, "#summary"), /slab/);
});

onPage("a link of version 1 opens", async (page) => {
  await page.goto(
    address +
      readFileSync(new URL("../../../tests/fixtures/link-1.txt", import.meta.url), "utf8").trim(),
  );
  await page.reload();
  assert.match(await text(page, "#report"), /144\/25/);
});

onPage("long work gives way to the next change", async (page) => {
  await freePlay(page, hullsvm("generate checkerboard --rows 3000 --noise 0.2"));
  await page.selectOption("#kernel", "rbf");
  await page.selectOption("#preset", "Two triangles");
  await page.waitForFunction(() =>
    document.querySelector("#report").textContent.includes("6 rows"),
  );
});
