const assert = require('node:assert/strict');
const { execFileSync, execSync } = require('node:child_process');
const { session } = require('./editor');
const { yardWith } = require('./games');

const PAINTER = `end
function Extra:draw_ui()
  draw.color(world.tick() < 20 and "#00ff00" or "#ff0000")
  draw.rect(0, 0, 2000, 2000)`;

async function waitForColor(window, wanted) {
  const look = `xwd -silent -id ${window} | convert xwd:- -gravity center -crop 1x1+0+0 -depth 8 -format '%[hex:p{0,0}]' info:`;
  const deadline = Date.now() + 60000;
  while (String(execSync(look)) !== wanted) assert.ok(Date.now() < deadline, `the window is not ${wanted}`);
}

session('draws a window that is resized while a script is stopped, and shows the past', async (editor) => {
  await editor.open(yardWith(PAINTER), []);
  await editor.breakAt('scripts/counter.lua', { line: 12, condition: 'world.tick() == 10 or world.tick() == 60' });
  await editor.go('configurationDone');
  await editor.go('continue');
  const window = String(execFileSync('xdotool', ['search', '--pid', String(editor.child.pid)])).trim();
  execFileSync('xdotool', ['windowsize', '--sync', window, '500', '400']);
  await waitForColor(window, 'FF0000');
  await editor.go('reverseContinue');
  await waitForColor(window, '00FF00');

  await editor.breakAt('scripts/counter.lua');
  await editor.breakAt('scripts/extra.lua', 5);
  assert.equal(await editor.go('continue'), 'extra.lua:5');
  execFileSync('xdotool', ['windowsize', '--sync', window, '600', '300']);
  await editor.breakAt('scripts/extra.lua');
  await editor.send('continue', { threadId: 1 });
  await waitForColor(window, 'FF0000');
});
