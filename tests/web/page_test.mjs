// Games that are packed for the web, played in a browser.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import {
  addressOf, closeAll, folderOf, held, newPlayer, pack, root, run, troupe, until, zipOf,
} from "./browser.mjs";

after(closeAll);

const COUNTER = {
  "game.xml": `<Game id="counter" title="Ü &amp; &lt;Me&gt;" width="160" height="90" script_seconds="2">
    <Action name="save" keys="1"/><Action name="save_other" keys="2"/><Action name="load" keys="L"/>
    <Action name="spin" keys="E"/><Action name="quit" keys="Q"/><Action name="tell" keys="T"/>
    <Global type="Counter"/><Global type="Spinner"/></Game>`,
  "actors/all.xml": `<Actors>
    <Actor type="Counter"><Counter/></Actor><Actor type="Spinner"><Spinner/></Actor></Actors>`,
  "assets/tune.ogg": fs.readFileSync(`${root}/assets/music/title.ogg`),
  "scripts/zähler.lua": `
    local Counter = component "Counter" { props = { count = 0, step = 1 } }
    function Counter:init() audio.music("tune") end
    function Counter:update()
      if world.tick() == 10 then print("running") end
      if input.pressed("jump") then
        self.count = self.count + self.step
        print("count " .. self.count)
      end
      if input.pressed("save") then world.save("one") end
      if input.pressed("save_other") then world.save("two") end
      if input.pressed("load") then world.load(world.saves()[1].slot) end
      if input.pressed("click") then print(("click %.0f %.0f"):format(input.mouse())) end
      if input.pressed("quit") then world.quit() end
      if input.pressed("tell") then
        print(("%d saves, full screen %s"):format(#world.saves(), window.fullscreen()))
      end
    end
    function Counter:on_any_saved(event) print("saved " .. event.slot) end
    function Counter:on_any_loaded(event) print("loaded " .. event.slot) end
    function Counter:draw_ui()
      draw.color("#2040c0")
      draw.rect(0, 0, 160, 90)
      draw.color("#e08020")
      draw.rect(120, 0, 40, 45)
    end
    local Spinner = component "Spinner" {}
    function Spinner:update()
      while input.pressed("spin") do end
    end`,
};

const counterGame = folderOf(COUNTER);
const counter = pack(counterGame);
const sample = pack(root);

const stepsOf = (step) => zipOf(folderOf({
  "mod.xml": '<Mod id="strides" version="1.0" title="Long strides"/>',
  "actors/step.xml": `<Actors><Patch type="Counter"><Counter step="${step}"/></Patch></Actors>`,
}), `strides ${step}.zip`);

async function count(tab) {
  await tab.press("Space");
  return Number((await tab.hear(/^count (\d+)/))[1]);
}

async function save(tab, key) {
  await tab.press(key);
  await tab.hear(/^saved/);
}

async function download(tab, name) {
  await tab.page.getByText("Files", { exact: true }).click();
  const downloading = tab.page.waitForEvent("download");
  await tab.page.getByRole("link", { name }).click();
  const file = await (await downloading).path();
  await tab.shoot("files");
  await tab.page.mouse.click(5, 5);
  return file;
}

test("the engine is under 3 MB to download, with no help from the server", () => {
  const engine = fs.readdirSync(sample).filter((name) => name !== "game.zip");
  const size = engine.reduce((sum, name) => sum + fs.statSync(`${sample}/${name}`).size, 0);
  assert.ok(size < 3e6, `${size} bytes`);
});

test("a bar shows how much has come", async (t) => {
  let release;
  held.set("game.zip", new Promise((resolve) => (release = resolve)));
  const tab = await (await newPlayer(t)).visit(sample);
  await until("progress", () => tab.look("document.querySelector('progress')?.value > 0.1"));
  await tab.shoot("loading");
  assert.ok(await tab.look("document.querySelector('progress').value < 1"));
  release();
  await tab.started();
});

test("the sample is played by keys, saved, and continued after a reload of the page", async (t) => {
  const tab = await (await newPlayer(t)).play(sample);
  await tab.drop(zipOf(folderOf({
    "mod.xml": '<Mod id="spy" version="1.0"><Global type="Spy"/></Mod>',
    "actors/spy.xml": '<Actor type="Spy"><Spy/></Actor>',
    "scripts/spy.lua": `
      local Spy = component "Spy" {}
      local function tell(what)
        local player = world.first("player")
        if player then print(("%s at %.17g"):format(what, (player:position()))) end
      end
      function Spy:update() if world.tick() % 10 == 0 then tell("playing") end end
      function Spy:on_any_saved(event) tell("saved " .. event.slot) end
      function Spy:on_any_loaded() tell("loaded") end`,
  })));
  await tab.shoot("title");
  await tab.press("Enter");
  const start = Number((await tab.hear(/^saved \w+ at (.+)/))[1]);
  await tab.page.keyboard.down("ArrowRight");
  await until("a walk", async () => (await tab.hear(/^playing at (.+)/))[1] > start + 30);
  await tab.page.keyboard.up("ArrowRight");
  await tab.press("F5");
  const [, saved] = await tab.hear(/^saved quick at (.+)/);
  await tab.shoot("saved");
  await tab.reload();
  await tab.press("Enter");
  assert.equal((await tab.hear(/^loaded at (.+)/))[1], saved);
  await tab.shoot("continued");
});

for (const renderer of ["software", "opengl"]) {
  test(`the ${renderer} renderer fills a dense screen, and follows its size`, async (t) => {
    const player = await newPlayer(t, { deviceScaleFactor: 2, viewport: { width: 320, height: 180 } });
    const tab = await player.play(counter, `?renderer=${renderer}`);
    assert.equal(await tab.page.title(), "Ü & <Me>");
    assert.deepEqual([await tab.colorAt(0.9, 0.4), await tab.colorAt(0.9, 0.9)], ["E08020", "2040C0"]);
    await tab.page.setViewportSize({ width: 640, height: 180 });
    await until("the picture to move", async () => await tab.colorAt(0.7, 0.4) === "E08020");
    assert.equal(await tab.colorAt(0.9, 0.4), "000000");
    await tab.page.mouse.click(400, 120);
    assert.equal((await tab.hear(/^click (.+)/))[1], "120 60");
  });
}

test("a shader runs in WebGL, and comes back after the context is lost", async (t) => {
  const tab = await (await newPlayer(t)).play(pack(folderOf({
    ...COUNTER,
    "actors/swap.xml": '<Actors><Patch type="Counter"><Effect shader="swap"/></Patch></Actors>',
    "assets/swap.frag": `uniform sampler2D image; in vec2 uv; out vec4 color;
      void main() { color = texture(image, uv).bgra; }`,
  })));
  const isSwapped = async () => await tab.colorAt(0.9, 0.4) === "2080E0";
  await until("the swapped colours", isSwapped);
  await tab.look(`window.loser = document.querySelector("#canvas").getContext("webgl2")
    .getExtension("WEBGL_lose_context"); loser.loseContext()`);
  await until("a message", async () => /lost/.test(await tab.page.textContent("#message")));
  await tab.look("loser.restoreContext()");
  await until("the picture to come back", isSwapped);
});

test("sound starts with the first key, and stops while the tab is hidden", async (t) => {
  const player = await newPlayer(t);
  await player.profile.addInitScript(() => {
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function (target) {
      window.meter = connect.call(this, this.context.createAnalyser());
      return connect.call(this, target);
    };
  });
  const tab = await player.visit(counter);
  await tab.hear(/^running/);
  assert.equal(await tab.look("meter.context.state"), "suspended");
  await tab.press("Space");
  await until("music", () => tab.look(`{
    const samples = new Float32Array(meter.fftSize);
    meter.getFloatTimeDomainData(samples);
    Math.max(...samples) > 0.01;
  }`));
  for (const [isHidden, state] of [[true, "suspended"], [false, "running"]]) {
    await tab.look(`Object.defineProperty(document, "hidden", { value: ${isHidden}, configurable: true })`);
    await until(`sound that is ${state}`, async () => await tab.look("meter.context.state") === state);
  }
});

test("a gamepad plays", async (t) => {
  const tab = await (await newPlayer(t)).play(counter);
  await tab.look(`
    window.pad = { id: "Pad", index: 0, connected: true, mapping: "standard", timestamp: 1,
      axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false, value: 0 })) };
    navigator.getGamepads = () => [pad];
    dispatchEvent(Object.assign(new Event("gamepadconnected"), { gamepad: pad }));`);
  await tab.frames(4);
  await tab.look("pad.buttons[0] = { pressed: true, value: 1 }; pad.timestamp++");
  await tab.hear(/^count 1$/);
});

test("the game follows full screen, whoever starts or ends it", async (t) => {
  const tab = await (await newPlayer(t)).play(counter);
  async function becomes(isFull) {
    await until("full screen", async () => await tab.look("!!document.fullscreenElement") === isFull);
    await tab.frames(4);
    await tab.press("t");
    assert.equal((await tab.hear(/full screen (\w+)/))[1], String(isFull));
    assert.equal(await tab.colorAt(0.9, 0.4), "E08020");
  }
  await tab.page.getByText("Full screen").click();
  await becomes(true);
  await tab.look("document.exitFullscreen()");
  await becomes(false);
  await tab.press("F11");
  await becomes(true);
  await tab.press("F11");
  await becomes(false);
});

test("two tabs keep each other's saves, and the newest stays the newest", async (t) => {
  const player = await newPlayer(t);
  const [first, second] = [await player.play(counter), await player.play(counter)];
  await save(first, "2");
  await count(second);
  await save(second, "1");
  await until("the other tab's save", async () => {
    await first.page.getByText("Files", { exact: true }).click();
    return first.page.getByRole("link", { name: /one/ }).count();
  });
  await first.reload();
  await first.press("l");
  await first.hear(/^loaded one/);
  await first.press("t");
  await first.hear(/^2 saves/);
  assert.equal(await count(first), 2);
});

test("a browser that keeps nothing says so, and the game runs", async (t) => {
  const player = await newPlayer(t);
  await player.profile.addInitScript(() => {
    indexedDB.open = () => { throw new DOMException("", "SecurityError"); };
  });
  const tab = await player.play(counter);
  assert.match(await tab.page.textContent("#message"), /not keeping the game's saves/);
  await save(tab, "1");
});

test("a dropped mod works at once, is replaced by a newer one, stays, and can be removed", async (t) => {
  const tab = await (await newPlayer(t)).play(counter);
  assert.equal(await count(tab), 1);
  assert.equal(await tab.drop(stepsOf(10)), "The mod Long strides is on.");
  assert.equal(await count(tab), 11);
  await tab.drop(stepsOf(100));
  assert.equal(await count(tab), 111);
  await tab.reload();
  assert.equal(await count(tab), 100);
  await tab.page.getByText("Mods", { exact: true }).click();
  await tab.page.getByText("Remove and restart").waitFor();
  await tab.shoot("mods");
  await Promise.all([tab.page.waitForEvent("load"), tab.page.getByText("Remove and restart").click()]);
  await tab.started();
  assert.equal(await count(tab), 1);
});

test("a dropped file that cannot be used is answered with the cause", async (t) => {
  const tab = await (await newPlayer(t)).play(counter);
  const modWith = (manifest) => zipOf(folderOf({ "mod.xml": manifest }));
  assert.match(await tab.drop(`${counterGame}/game.xml`), /^game.xml .* cannot be opened as a zip/);
  assert.match(await tab.drop(counterGame), /a folder must be zipped/);
  assert.match(await tab.drop(zipOf(counterGame)), /it has no mod.xml/);
  assert.match(await tab.drop(modWith('<Mod id="../up"/>')), /cannot be an id/);
  assert.match(await tab.drop(modWith('<Mod id="lone"><Depends id="absent"/></Mod>')),
    /not loaded: .*absent/);
  assert.equal(await count(tab), 1);
});

test("an endless loop pauses one instance, and the player's report replays on Linux", async (t) => {
  const tab = await (await newPlayer(t)).play(counter);
  await count(tab);
  await tab.press("e");
  const [error] = await tab.hear(/^scripts\/zähler.lua:\d+: error: .*/);
  assert.equal(await count(tab), 2);
  await tab.shoot("notice");
  assert.ok(fs.readFileSync(await download(tab, "log.txt"), "utf8").includes(error));
  const recording = await download(tab, "last-error.replay");
  assert.throws(() => run(troupe, [`${counter}/game.zip`, "--headless", "--replay", recording]),
    ({ stdout, stderr }) => stdout.includes("count 1") && stderr.includes(error));
});

test("recursion without end is an error, and not a crash", async (t) => {
  const tab = await (await newPlayer(t)).play(pack(folderOf({ "game.xml": "<Game/>", "scripts/main.lua": `
    local function plain() return 1 + plain() end
    local function matching() return (("a"):gsub("a", matching)) end
    local function sorting() table.sort({ 1, 2 }, sorting) end
    local function resuming() coroutine.wrap(resuming)() end
    local function protected() assert(pcall(protected)) end
    local function parsing() assert(load(("("):rep(1e5))) end
    local function patterned() return ("a"):rep(1e5):match(("a?"):rep(1e5) .. "b") end
    local errors = 0
    for _, deep in ipairs { plain, matching, sorting, resuming, protected, parsing, patterned } do
      if not pcall(deep) then errors = errors + 1 end
    end
    print(errors .. " errors")` })));
  await tab.hear(/^7 errors$/);
});

test("a crash is shown and logged", async (t) => {
  const tab = await (await newPlayer(t)).play(counter);
  await tab.look("CanvasRenderingContext2D.prototype.putImageData = null");
  assert.match(await until("a cause", () => tab.page.textContent("#ending")), /crashed.*putImageData/);
  assert.match(fs.readFileSync(await download(tab, "log.txt"), "utf8"), /crashed/);
});

test("inside another site's sandboxed frame, a click gives it the keys", async (t) => {
  const tab = await (await newPlayer(t)).visit(folderOf({ "index.html": `
    <input autofocus><iframe width="640" height="360" sandbox="allow-scripts allow-same-origin"></iframe>
    <script>
      document.querySelector("iframe").src = "//localhost:" + location.port + "${addressOf(counter)}";
    </script>` }));
  await tab.hear(/^running/);
  await tab.page.click("input");
  await tab.page.mouse.click(400, 300);
  assert.equal(await count(tab), 1);
});

test("a game that quits can be started again", async (t) => {
  const tab = await (await newPlayer(t)).play(counter);
  await tab.press("q");
  await tab.page.getByText("Start again").waitFor();
  assert.ok(fs.statSync(await download(tab, "last-played.replay")).size);
  await Promise.all([tab.page.waitForEvent("load"), tab.page.getByText("Start again").click()]);
  await tab.started();
  assert.equal(await count(tab), 1);
});

test("a game that cannot start says why", async (t) => {
  const player = await newPlayer(t);
  const site = pack(counterGame);
  async function ending() {
    const tab = await player.visit(site);
    const text = await until("a cause", () => tab.page.textContent("#ending"));
    await tab.shoot("cannot-start");
    return text;
  }
  fs.rmSync(`${site}/game.zip`);
  assert.match(await ending(), /cannot start.* 404 for game.zip/);
  fs.writeFileSync(`${site}/game.zip`, fs.readFileSync(`${counter}/game.zip`).subarray(0, 999));
  assert.match(await ending(), /game.zip is damaged/);
  fs.copyFileSync(zipOf(folderOf({ "game.xml": '<Game start="levels/lost.xml"/>' })), `${site}/game.zip`);
  assert.match(await ending(), /cannot start.*levels\/lost.xml/s);
});

test("the console and the inspector work with --developer-tools", async (t) => {
  const player = await newPlayer(t,
    { viewport: { width: 1280, height: 720 }, permissions: ["clipboard-read", "clipboard-write"] });
  const tab = await player.play(pack(root, "--developer-tools"));
  async function enter(line) {
    await tab.page.keyboard.type(line);
    await tab.press("Enter");
  }
  await tab.press("Backquote");
  await enter('world.load_level("levels/cove.xml") print(6 * 7)');
  await tab.hear(/^42$/);
  await tab.page.evaluate(() => navigator.clipboard.writeText('print("pasted é")'));
  await tab.press("Control+v", "Enter");
  await tab.hear(/^pasted é$/);
  await tab.shoot("console");
  await tab.press("Escape", "F1");
  async function click(control) {
    await tab.frames(2);
    await tab.press("Backquote");
    await enter(`print("control", edit.locate("${control}"))`);
    const [x, y, width, height] = (await tab.hear(/^control\s+(.+)/))[1].split(/\s+/).map(Number);
    await tab.press("Escape");
    await tab.page.mouse.click(x + width / 2, y + height / 2);
  }
  async function clickAndEnter(control, text) {
    await click(control);
    await tab.press("Control+a");
    await enter(text);
  }
  await clickAndEnter("Search", "player");
  await clickAndEnter("Search", "jump_height");
  await clickAndEnter("Controller.jump_height", "77");
  await click("Save");
  await tab.frames(4);
  await tab.shoot("inspector");
  await tab.press("F1", "Backquote");
  await enter('print(world.first("player"):get("Controller").jump_height)');
  await tab.hear(/^77/);
});

test("a text field takes keys, and an input method's composition at its caret", async (t) => {
  const tab = await (await newPlayer(t)).play(pack(folderOf({
    "game.xml": '<Game id="namer" width="192" height="108"><Global type="Namer"/></Game>',
    "actors/namer.xml": '<Actor type="Namer"><Namer/></Actor>',
    "scripts/namer.lua": `
      local Namer = component "Namer" { vars = { name = "", shown = "" } }
      function Namer:update()
        input.start_text(50, 20, 1, 10)
        self.name = self.name .. input.text() .. (input.edit() and "<" or "")
        local shown = self.name .. "[" .. input.composition() .. "]"
        if shown ~= self.shown then print(shown) end
        self.shown = shown
      end`,
  })));
  await tab.hear(/^\[\]$/);
  await tab.frames(2);
  assert.deepEqual(await tab.look("(({ x, y }) => [x, y])(document.activeElement.getBoundingClientRect())"),
    [200, 80]);
  await tab.press("a", "Space", "Backspace");
  await tab.hear(/^a <\[\]$/);
  await tab.session.send("Input.imeSetComposition", { text: "にほん", selectionStart: 3, selectionEnd: 3 });
  await tab.hear(/^a <\[にほん\]$/);
  await tab.session.send("Input.insertText", { text: "日本" });
  await tab.page.mouse.click(5, 300);
  await tab.frames(2);
  await tab.session.send("Input.insertText", { text: "é" });
  await tab.press("b");
  await tab.hear(/^a <日本éb\[\]$/);
});
