// Plays the sample's levels in Chromium, and prints a tab-separated row for each: its name, ticks a
// second, frames a second, and the mean and 99th percentile of the engine's milliseconds in a frame.
import { closeAll, folderOf, newPlayer, pack, root, zipOf } from "./browser.mjs";

const TICKS = 600;

const visitOf = (level) => zipOf(folderOf({
  "mod.xml": '<Mod id="visit" version="1.0"><Global type="Visit"/></Mod>',
  "actors/visit.xml": '<Actor type="Visit"><Visit/></Actor>',
  "scripts/visit.lua": `
    local Visit = component "Visit" { vars = { ticks = 0 } }
    function Visit:init() world.load_level("levels/${level}.xml") end
    function Visit:update()
      self.ticks = self.ticks + 1
      if self.ticks == 60 or self.ticks == 60 + ${TICKS} then print("lap") end
    end`,
}));

function timeFrames() {
  const request = requestAnimationFrame;
  const log = console.log;
  Object.assign(window, { laps: [], durations: [] });
  window.requestAnimationFrame = (frame) => request(() => {
    const start = performance.now();
    frame();
    if (laps.length === 1) durations.push(performance.now() - start);
  });
  console.log = (line) => {
    if (line === "lap") laps.push(performance.now());
    log(line);
  };
}

const sample = pack(root);
for (const level of ["cove", "grotto", "ship"]) {
  const player = await newPlayer({ after() {} }, { viewport: { width: 1280, height: 720 } });
  await player.profile.addInitScript(timeFrames);
  const tab = await player.play(sample);
  await tab.drop(visitOf(level));
  await tab.page.keyboard.down("ArrowRight");
  await tab.hear(/^lap/);
  await tab.hear(/^lap/);
  const [[start, end], durations] = await tab.look("[laps, durations.sort((a, b) => a - b)]");
  const seconds = (end - start) / 1000;
  const mean = durations.reduce((sum, each) => sum + each) / durations.length;
  const slow = durations[Math.floor(durations.length * 0.99)];
  console.log([level, TICKS / seconds, durations.length / seconds, mean, slow].join("\t"));
  await player.profile.close();
}
await closeAll();
