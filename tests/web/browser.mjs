// Packs games, serves them as plain files, and opens them in headless Chromium.
// Set $TROUPE_SCREENSHOTS to a folder to keep a picture of each step that asks for one.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

export const root = path.resolve(new URL("../..", import.meta.url).pathname);
const PATIENCE = 120_000;
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "troupe-web-"));

export function folderOf(files = {}) {
  const folder = fs.mkdtempSync(`${scratch}/`);
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(`${folder}/${name}`), { recursive: true });
    fs.writeFileSync(`${folder}/${name}`, text);
  }
  return folder;
}

export const run = (program, words, options) =>
  execFileSync(program, words, { encoding: "utf8", stdio: "pipe", ...options });

export const troupe = process.env.TROUPE ?? `${root}/build/troupe`;

export function pack(game, ...options) {
  const site = `${folderOf()}/site`;
  run(troupe, ["pack", game, "--target", "web", "--output", site, ...options]);
  return site;
}

export function zipOf(folder, name = "mod.zip") {
  const zip = `${folderOf()}/${name}`;
  run("zip", ["-qr", zip, "."], { cwd: folder });
  return zip;
}

export async function until(what, isSo) {
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; await sleep(50)) {
    const result = await isSo();
    if (result) return result;
  }
  throw new Error(`gave up waiting for ${what}`);
}

export const addressOf = (site) => `${site.slice(scratch.length)}/index.html`;

/** A file whose name is a key here is sent only when that promise is kept. */
export const held = new Map();

const server = http.createServer(async (request, response) => {
  const file = scratch + new URL(request.url, "http://127.0.0.1").pathname;
  if (!fs.existsSync(file)) return response.writeHead(404).end();
  const bytes = fs.readFileSync(file);
  const type = TYPES[path.extname(file)] ?? "application/octet-stream";
  response.writeHead(200, { "Content-Type": type, "Content-Length": bytes.length }).flushHeaders();
  await held.get(path.basename(file));
  response.end(bytes);
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? run("sh", ["-c", "command -v chromium"]).trim(),
  chromiumSandbox: process.getuid?.() !== 0,
  args: ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync"],
});

export async function closeAll() {
  await browser.close();
  server.closeAllConnections();
  server.close();
  fs.rmSync(scratch, { recursive: true });
}

class Tab {
  #lines = []; // of the browser's console, not yet heard

  constructor(page) {
    this.page = page;
    page.on("console", (message) => this.#lines.push(message.text()));
    page.on("pageerror", (error) => this.#lines.push(error.stack));
  }

  /** Waits for a line that the game prints, and forgets those before it. */
  async hear(pattern) {
    const index = await until(pattern, () => this.#lines.findIndex((line) => pattern.test(line)) + 1)
      .catch((error) => Promise.reject(new Error(`${error.message}, after:\n${this.#lines.join("\n")}`)));
    return this.#lines.splice(0, index).at(-1).match(pattern);
  }

  async started() {
    await this.page.locator("#cover").waitFor({ state: "hidden" });
    await this.frames(2);
  }

  async reload() {
    await this.page.reload();
    this.#lines = [];
    await this.started();
  }

  /** An expression that Playwright evaluates counts as a gesture, which would allow sound. */
  async look(expression) {
    this.session ??= await this.page.context().newCDPSession(this.page);
    const answer = await this.session.send("Runtime.evaluate",
      { expression, awaitPromise: true, returnByValue: true });
    return answer.result.value;
  }

  async frames(count) {
    for (let i = 0; i < count; i++) await this.look("new Promise(requestAnimationFrame)");
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames(4);
    }
  }

  /** Drags a file in from outside, and gives the page's answer. */
  async drop(file) {
    await this.look(`document.querySelector("#message").textContent = ""`);
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await this.session.send("Input.dispatchDragEvent",
        { type, x: 100, y: 200, data: { items: [], files: [file], dragOperationsMask: 1 } });
    }
    return until("an answer", () => this.page.textContent("#message"));
  }

  async shoot(name) {
    const file = `${process.env.TROUPE_SCREENSHOTS ?? scratch}/${name}.png`;
    await this.page.screenshot({ path: file, animations: "disabled" });
    return file;
  }

  /** As "RRGGBB", at a fraction of the page's width and height. */
  async colorAt(x, y) {
    const format = `%[hex:p{w*${x},h*${y}}]`;
    return run("convert", [await this.shoot("color"), "-alpha", "off", "-format", format, "info:"]);
  }
}

/** A player with a new browser profile, which lasts as long as the test. */
export async function newPlayer(test, options) {
  const profile = await browser.newContext({ viewport: { width: 768, height: 432 }, ...options });
  profile.setDefaultTimeout(PATIENCE);
  test.after(() => profile.close());
  async function visit(site, query = "") {
    const tab = new Tab(await profile.newPage());
    const address = `http://127.0.0.1:${server.address().port}${addressOf(site)}${query}`;
    await tab.page.goto(address, { waitUntil: "commit" });
    return tab;
  }
  async function play(site, query) {
    const tab = await visit(site, query);
    await tab.page.waitForLoadState();
    await tab.started();
    return tab;
  }
  return { profile, visit, play };
}
