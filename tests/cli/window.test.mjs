// The window, on an X server of the test's own, with real clicks and keys.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { folderWith, program, run } from "./support.mjs";

const screenFolder = folderWith();
const server = spawn(
  "Xvfb",
  ["-displayfd", "3", "-noreset", "-screen", "0", "1280x800x24", "-fbdir", screenFolder],
  { stdio: ["ignore", "ignore", "ignore", "pipe"] },
);
after(() => server.kill());
const env = { DISPLAY: `:${String((await once(server.stdio[3], "data"))[0]).trim()}` };

const xdotool = (...words) =>
  execFileSync("xdotool", words.map(String), { env: { ...process.env, ...env }, encoding: "utf8" });

// The box around all pixels of a colour, from the server's XWD file.
function boxOf(colour) {
  const file = readFileSync(join(screenFolder, "Xvfb_screen0"));
  const field = (index) => file.readUInt32BE(4 * index);
  const [start, width, height, stride] = [field(0) + 12 * field(19), field(4), field(5), field(12)];
  let box;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if ((file.readUInt32LE(start + y * stride + 4 * x) & 0xffffff) !== colour) continue;
      box ??= { left: x, top: y, right: x };
      Object.assign(box, { left: Math.min(box.left, x), right: Math.max(box.right, x), bottom: y });
    }
  }
  return box;
}

async function until(condition, describe) {
  for (const start = Date.now(); Date.now() - start < 20_000; await sleep(30)) {
    const value = condition();
    if (value) return value;
  }
  assert.fail(describe());
}

function start(context, markup, args = []) {
  const cwd = folderWith({ "index.html": markup });
  const child = spawn(program, ["index.html", ...args], { cwd, env: { ...process.env, ...env } });
  context.after(() => child.kill("SIGKILL"));
  let [output, seen] = ["", 0];
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (data) => (output += data));
  return {
    ended: once(child, "close").then(([status]) => ({ status, output })),
    shows: (colour) =>
      until(
        () => boxOf(colour),
        () => `no #${colour.toString(16)}\n${output}`,
      ),
    async prints(line) {
      await until(
        () => output.includes(`${line}\n`, seen),
        () => `no "${line}" in\n${output}`,
      );
      seen = output.indexOf(`${line}\n`, seen) + line.length;
    },
  };
}

const [PANEL, BUTTON] = [0xf7f8fa, 0xdee7f6];
const CANVAS = `<meta charset=utf-8><title>ψ test</title><canvas id=c width=200 height=200></canvas><script>
  function fill(colour) {
    const context = c.getContext("2d");
    context.fillStyle = colour;
    context.fillRect(0, 0, 200, 200);
  }
  fill("#ff0000");
</script>`;

test("the window shows the canvas, and its controls, mouse and keys reach the page", async (context) => {
  const page = start(
    context,
    `${CANVAS}
    <button onclick="fill('#00ff00'); out.textContent = 'pressed'">Green</button><br>
    <input type=checkbox onchange="console.log('box', this.checked)"><br>
    <input type=radio name=r onclick="console.log('radio', other.checked)"><input type=radio name=r id=other checked><br>
    <input value=old onchange="console.log('field', this.value)"><br>
    <select onchange="console.log('select', this.value)"><option>first<option>second</select>
    <p id=out></p><script>
      c.onmousedown = c.onmouseup = (e) => console.log(e.type, e.offsetX, e.layerY, e.which);
      for (const type of ["mousewheel", "DOMMouseScroll"]) c.addEventListener(type, (e) => console.log(type, e.wheelDelta));
      document.onkeydown = document.onkeypress = (e) => console.log(e.type, e.key, e.keyCode, e.charCode);
    </script>`,
  );
  await page.shows(0xff0000);
  await page.shows(BUTTON);
  const picture = await until(
    () => {
      const box = boxOf(0xff0000);
      return box?.right - box?.left === 399 && box.bottom - box.top === 399 && box;
    },
    () => "the picture is not twice the canvas's size",
  );
  assert.notEqual(xdotool("search", "--name", " test$"), "");

  const panel = boxOf(PANEL);
  const clickRow = (row, x = 28) =>
    xdotool("mousemove", panel.left + x, Math.round(panel.top + 28 + 32 * row), "click", 1);
  clickRow(0);
  await page.shows(0x00ff00);
  clickRow(1);
  await page.prints("box true");
  clickRow(2);
  await page.prints("radio false");
  clickRow(3, 120);
  xdotool("key", "BackSpace", "e", "7", "Return");
  await page.prints("field ole7");
  clickRow(4);
  clickRow(5.75);
  await page.prints("select second");

  xdotool("mousemove", picture.left + 21, picture.top + 41, "mousedown", 1);
  await page.prints("mousedown 10 20 1");
  xdotool("mousemove", picture.left + 101, picture.top + 61, "mouseup", 1, "click", 4);
  await page.prints("mouseup 50 30 1\nmousewheel 120");
  xdotool("key", "a", "Left");
  await page.prints("keydown a 65 0\nkeypress a 97 97\nkeydown ArrowLeft 37 0");

  xdotool("key", "ctrl+q");
  const { status, output } = await page.ended;
  assert.equal(status, 0, output);
  assert.match(output, /\npressed\n/);
  assert.doesNotMatch(output, /DOMMouseScroll/);
});

test("a window that is taken away ends even a script that never returns", async (context) => {
  const page = start(
    context,
    `${CANVAS}<script>fill("#0000ff");
    c.onclick = () => { console.log("looping"); for (;;); };</script>`,
  );
  const { left, top } = await page.shows(0x0000ff);
  xdotool("mousemove", left + 200, top + 200, "click", 1);
  await page.prints("looping");
  xdotool("search", "--name", " test$", "windowclose");
  assert.equal((await page.ended).status, 0);
});

test("a window that grows with its canvas stays on the screen", async (context) => {
  const page = start(
    context,
    `${CANVAS}<script>c.onclick = () => {
    c.height = 680; c.getContext("2d").fillStyle = "#00ffff"; c.getContext("2d").fillRect(0, 670, 200, 10);
  }</script>`,
  );
  const { left, top } = await page.shows(0xff0000);
  xdotool("mousemove", left + 50, top + 50, "click", 1);
  await until(
    () => boxOf(0x00ffff)?.top > 700,
    () => "the canvas's last rows are not shown",
  );
  xdotool("key", "ctrl+q");
  await page.ended;
});

// A window would keep each of these open until the time limit.
test("which runs get a window", () => {
  const cwd = folderWith({ "canvas.html": CANVAS, "text.html": "<p>text" });
  const statusOf = (...args) => run([...args, "--timeout", "60"], { cwd, env }).status;
  assert.equal(statusOf("text.html"), 0);
  assert.equal(statusOf("canvas.html", "--headless"), 0);
  assert.equal(statusOf("canvas.html", "--screenshot", "a.png"), 0);
  assert.equal(statusOf("canvas.html", "--window", "--frames", "2"), 0);
  assert.equal(statusOf("-e", "document.body.innerHTML = '<canvas></canvas>'"), 0);
  assert.equal(run(["text.html", "--window", "--timeout", "1"], { cwd, env }).status, 124);

  const broken = { cwd, env: { ...env, SDL_VIDEODRIVER: "none-such" } };
  const [unasked, asked] = [run(["canvas.html"], broken), run(["canvas.html", "--window"], broken)];
  assert.deepEqual([unasked.status, asked.status], [0, 1]);
  assert.match(unasked.stderr, /cannot open a window: .*; going on without one/);
});
