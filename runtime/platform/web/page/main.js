// Loads the engine and the game, starts them, and says so if they stop.
import { bestRenderer, followSound, followTyping, shareKeys } from "./devices.js";
import { download, inflate, unzip } from "./download.js";
import { find, offerBar, offerFiles, offerMods, tell } from "./menus.js";
import { Storage, writeFile } from "./storage.js";

const GAME = "/game";
const MODS = `${GAME}/mods`;
const USER_DATA = "/user";
const STORE_MILLISECONDS = 100;
const LARGEST_MOD = 1 << 30;

const { id, developerTools } = document.documentElement.dataset;
const fonts = developerTools === "true" ? ["plain.ttf", "bold.ttf", "code.ttf"] : [];

let engine, storage, soundTimer;
let lastError = "";
let lostGraphics = false;
let state = "loading"; // then "playing", then "over"

function end(text) {
  if (state === "over") return;
  state = "over";
  clearInterval(soundTimer);
  engine?.SDL2?.audioContext?.close();
  if (document.fullscreenElement) document.exitFullscreen();
  find("#ending").textContent = text;
  find("#progress").hidden = find("#fullscreen").hidden = true;
  find("#cover").hidden = find("#again").hidden = false;
}

function crash(cause) {
  if (state === "over") return;
  const text = `The game crashed, which is a fault in Troupe itself: ${cause}`;
  if (engine?.abortLog) engine.FS.writeFile(engine.abortLog, `${text}\n`, { flags: "a" });
  end(text);
}

function runScript(blob) {
  const src = URL.createObjectURL(new Blob([blob], { type: "text/javascript" }));
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
}

async function createEngine(wasm) {
  const renderer = new URLSearchParams(location.search).get("renderer") ?? bestRenderer();
  // Without WebGL, SDL draws one pixel to a point, and would fill only a corner of a dense canvas.
  if (renderer !== "opengl") window.devicePixelRatio = 1;
  return window.createTroupe({
    canvas: find("#canvas"),
    wasmBinary: await inflate(wasm.stream(), "gzip"),
    preRun: ({ ENV }) => Object.assign(ENV, { XDG_DATA_HOME: USER_DATA, TROUPE_RENDERER: renderer }),
    printErr: (line) => console.error(lastError = line),
    onStarted() {
      state = "playing";
      find("#cover").hidden = true;
      find("#canvas").focus();
    },
    preMainLoop: () => state !== "over" && !lostGraphics,
    onExit: (status) => end(status ? `The game has ended. Its last error was:\n${lastError}` : ""),
    onAbort: crash,
  });
}

/** The game stands still until the browser gives the graphics card back. */
function waitOutLostGraphics(canvas) {
  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault();
    lostGraphics = true;
    tell("The browser lost its graphics card. The game goes on when that is back.");
  });
  canvas.addEventListener("webglcontextrestored", () => {
    lostGraphics = false;
    if (state === "playing") engine._display_post_reset();
  });
}

async function addMod(file) {
  const refusal = (why) => `${file.name} is not added as a mod: ${why}.`;
  if (file.size > LARGEST_MOD) return refusal("it is over 1 GiB");
  const bytes = await file.arrayBuffer().catch(() => null);
  if (!bytes) return refusal("it cannot be read, and a folder must be zipped first");
  if (state !== "playing") return refusal("the game is not running");
  const path = `/tmp/${file.name}`;
  writeFile(engine.FS, path, new Uint8Array(bytes));
  const answer = engine.ccall("page_add_mod", "string", ["string"], [path]);
  engine.FS.unlink(path);
  await storage.store();
  return answer;
}

async function keepFiles() {
  storage = new Storage(engine.FS, [USER_DATA, MODS], (error) => {
    tell(`This browser is not keeping the game's saves and mods (${error.name}). ` +
      "They will last until the page closes.");
  });
  await storage.open(`troupe/${id}`);
  setInterval(() => storage.store(), STORE_MILLISECONDS);
  addEventListener("pagehide", () => storage.store());
  offerFiles(engine.FS, storage, USER_DATA);
  offerMods(engine.FS, storage, MODS, addMod);
}

async function load() {
  const [script, wasm, game, ...fontFiles] =
    await download(["troupe.js", "engine.bin", "game.zip", ...fonts], find("#progress"));
  await runScript(script);
  engine = await createEngine(wasm);
  for await (const { path, bytes } of unzip(game)) writeFile(engine.FS, `${GAME}/${path}`, bytes);
  for (const [index, font] of fontFiles.entries())
    writeFile(engine.FS, `/fonts/${fonts[index]}`, new Uint8Array(await font.arrayBuffer()));
  await keepFiles();
}

offerBar();
try {
  await load();
  // SDL's message box is alert(), which a page inside another site's frame may not show.
  window.alert = (text) => end(text.slice(text.indexOf("\n\n") + 2));
  addEventListener("error", ({ error, filename }) => {
    if (!filename.startsWith(location.origin)) crash(error); // the engine, and not this page
  });
  waitOutLostGraphics(find("#canvas"));
  shareKeys(engine);
  followTyping(engine, find("#typing"), find("#canvas"));
  soundTimer = followSound(engine);
  engine.callMain([]);
} catch (error) {
  end(`The game cannot start: ${error.message}`);
  throw error;
}
