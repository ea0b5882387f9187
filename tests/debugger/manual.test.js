const assert = require('node:assert/strict');
const fs = require('node:fs');
const { run, session, writeFolder } = require('./editor');
const { ticks } = require('./games');

const page = fs.readFileSync(`${__dirname}/../../docs/debugging.md`, 'utf8');
const files = Object.fromEntries([...page.matchAll(/```\w+ file=(\S+)\n(.*?)```/gs)].map((block) => block.slice(1)));
const night = (...more) => ticks(600, '--level', 'levels/night.xml', ...more);

session('finds who moved the post', async (editor) => {
  const game = writeFolder(files);
  await run(game, night('--record', `${game}/night.replay`));
  await editor.open(game, ['--headless', '--replay', `${game}/night.replay`]);
  await editor.breakAt('scripts/watchman.lua', { line: 16, condition: 'world.tick() == 500' });
  assert.equal(await editor.go('configurationDone'), 'watchman.lua:16');
  assert.equal(Number((await editor.inside('Self', 'post')).x), 100);
  await editor.breakAt('scripts/watchman.lua');
  await editor.watch(['Self', 'post'], 'x');
  assert.equal(await editor.go('reverseContinue'), 'watchman.lua:9');
  assert.ok(page.includes(`\`${editor.stop.text}\``), editor.stop.text);
  assert.equal(await editor.value('self.goal == self.post', 'repl'), 'true');

  const cure = page.match(/The cure is `(.*?)`/)[1];
  const cured = files['scripts/watchman.lua'].replace('self.goal.x = event.x', cure);
  const mended = writeFolder({ ...files, 'scripts/watchman.lua': cured });
  assert.equal(Number(await run(mended, night('--eval', 'world.find("guard"):get("Position").x'))), 40);
});
