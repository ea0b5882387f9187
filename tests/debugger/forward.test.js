const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const { pathForTroupe, run, session, writeFolder } = require('./editor');
const { COUNTER, ticks, yard, yardWith } = require('./games');

session('stops at a breakpoint, and steps in, out and over', async (editor) => {
  await editor.open(yard());
  const [moved, lost] = await editor.breakAt('scripts/counter.lua', 11, 400);
  assert.deepEqual([moved.verified, lost.verified], [true, false]);
  assert.equal(await editor.go('configurationDone'), 'counter.lua:11');
  assert.deepEqual(editor.stop.hitBreakpointIds, [moved.id]);
  assert.equal(editor.frames[0].source.path, pathForTroupe(`${editor.game}/scripts/counter.lua`));
  assert.equal(await editor.go('stepIn'), 'counter.lua:5');
  assert.deepEqual(editor.frames.map((frame) => frame.line), [5, 11]);
  assert.equal(await editor.go('stepOut'), 'counter.lua:12');
  assert.equal(await editor.go('continue'), 'counter.lua:11');
  assert.equal(await editor.go('next'), 'counter.lua:12');
  assert.equal(await editor.value('world.tick()'), '2');
});

session('stops in a script as it loads, on the next line that has code', async (editor) => {
  await editor.open(yard());
  assert.equal((await editor.breakAt('scripts/counter.lua', 2, 3))[1].line, 5);
  assert.equal(await editor.go('configurationDone'), 'counter.lua:2');
  await assert.rejects(editor.send('stepBack', { threadId: 1 }), /no tick has run yet/);
});

session('has conditions, hit counts and log messages', async (editor) => {
  await editor.open(yard(), ticks(30));
  const placed = await editor.breakAt('scripts/counter.lua',
    { line: 10, condition: 'self.total == 8' },
    { line: 12, hitCondition: '%12' },
    { line: 16, hitCondition: '<= 2', logMessage: 'got {amount}, {self.bag} {nothing.x}' },
    { line: 5, hitCondition: 'often' });
  assert.match(placed[3].message, /a hit count is a number/);
  const stops = [];
  for (const command of ['configurationDone', 'continue', 'continue'])
    stops.push(`${await editor.go(command)} ${await editor.value('world.tick()')}`);
  assert.deepEqual(stops, ['counter.lua:10 5', 'counter.lua:12 12', 'counter.lua:12 24']);
  await editor.finish();
  assert.match(editor.printed.console, /^(got 2, { gems = 0 } attempt to index.*\n){2}$/);
});

session('reads and changes locals, upvalues, self and its actor', async (editor) => {
  const report = 'world.find("till"):get("Counter").total, world.find("till"):get("Position").x';
  await editor.open(yard(), ticks(1, '--eval', report));
  await editor.breakAt('scripts/counter.lua', 12);
  await editor.go('configurationDone');
  assert.equal((await editor.inside('Locals')).amount, '2');
  assert.equal((await editor.inside('Upvalues')).calls, '1');
  assert.equal((await editor.inside('Self')).step, '1');
  assert.deepEqual(await editor.inside('Self', 'bag'), { gems: '0' });
  assert.equal((await editor.inside('Actor', 'Health')).max, '5');
  assert.equal(await editor.set(['Locals'], 'amount', 'amount * 10'), '20');
  assert.equal(await editor.set(['Upvalues'], 'calls', '7'), '7');
  assert.equal(await editor.set(['Self'], 'total', '100'), '100');
  assert.equal(await editor.set(['Actor', 'Position'], 'x', '64'), '64');
  await assert.rejects(editor.set(['Actor', 'Position'], 'x', '"far"'), /Position.x/);
  await editor.value('amount = amount + calls', 'repl');
  assert.equal(await editor.value('amount', 'hover'), '27');
  await editor.finish();
  assert.equal(editor.printed.stdout, '127\t64.0\n');
});

session('leaves the hash alone while it only looks', async (editor) => {
  const game = yard();
  await editor.open(game, ticks(120, '--hash'));
  await editor.breakAt('scripts/counter.lua', 14, { line: 5, logMessage: '{math.random()} {tostring({})}' });
  for (const command of ['configurationDone', 'next', 'continue']) {
    await editor.go(command);
    await editor.inside('Actor', 'Health');
    await editor.inside('Globals');
    await editor.value('math.random(10)');
    await assert.rejects(editor.value('self.actor:destroy()'), /destroy would change the game/);
    await assert.rejects(editor.value('self.total = 0'));
  }
  await editor.finish();
  assert.equal(editor.printed.stdout, await run(game, ticks(120, '--hash')));
});

session('steps across a wait, and lists the runs that wait', async (editor) => {
  await editor.open(yard());
  await editor.breakAt('scripts/guard.lua', 9);
  await editor.go('configurationDone');
  await editor.breakAt('scripts/guard.lua');
  assert.equal(await editor.go('next'), 'guard.lua:10');
  assert.equal(await editor.value('world.tick()'), '30');
  while (await editor.go('next') !== 'guard.lua:9');
  assert.equal(await editor.go('stepIn'), 'guard.lua:10');
  await editor.breakAt('scripts/counter.lua', 10);
  await editor.go('continue');
  await editor.breakAt('scripts/counter.lua');
  const { threads } = await editor.ask('threads');
  assert.match(threads[1].name, /^Guard of Sentry#\d+ 'sentry' waits at scripts\/guard.lua:9$/);
  editor.frames = (await editor.ask('stackTrace', { threadId: threads[1].id })).stackFrames;
  assert.equal(await editor.set(['Locals'], 'laps', 'laps + 40'), '43');
  assert.equal(await editor.go('next', threads[1].id), 'guard.lua:10');
  assert.equal(await editor.value('laps'), '43');
});

session('shows the callers of a coroutine', async (editor) => {
  await editor.open(yardWith('local outer = 5\ncoroutine.wrap(function(...)\nlocal inner = 6\nend)("\\xff")'));
  await editor.breakAt('scripts/extra.lua', 5);
  await editor.go('configurationDone');
  assert.deepEqual(await editor.inside('Locals'), { '...[1]': '"\ufffd"' });
  assert.equal(await editor.value('outer', 'watch', 1), '5');
});

session('stops on an error with its locals, unless a script catches it', async (editor) => {
  await editor.open(yardWith('pcall(error, "caught")\nlocal prey = { name = "moth" }\nreturn prey.wings.left'), ticks(2));
  assert.equal(await editor.go('configurationDone'), 'extra.lua:5');
  assert.equal(editor.stop.reason, 'exception');
  assert.match((await editor.ask('exceptionInfo', { threadId: 1 })).description, /field 'wings'/);
  assert.deepEqual(await editor.inside('Locals', 'prey'), { name: '"moth"' });
  await editor.finish();
  assert.match(editor.printed.stderr, /^scripts\/extra.lua:5: error: attempt to index/);
});

session('stops on an error in a run', async (editor) => {
  await editor.open(yard({
    'scripts/guard.lua': `component("Guard")({}).states = { initial = "a", a = { run = function()
      local left = 3
      wait(0.1)
      error("gave up")
    end } }`,
  }));
  assert.equal(await editor.go('configurationDone'), 'guard.lua:4');
  assert.equal(await editor.value('left'), '3');
  assert.equal(await editor.go('next'), 'counter.lua:10');
});

session('goes past errors if the editor says so', async (editor) => {
  await editor.open(yardWith('error("no")'), ticks(2));
  await editor.ask('setExceptionBreakpoints', { filters: [] });
  await editor.finish('configurationDone');
  assert.match(editor.printed.stderr, /extra.lua:3: error: no/);
});

const IMPATIENT = { 'game.xml': '<Game id="yard" start="levels/yard.xml" script_seconds="0.2"/>' };

session('does not charge a stopped script for time, and stops in an endless loop', async (editor) => {
  await editor.open(yardWith('local turns = 0\nturns = 1\nwhile true do turns = turns + 1 end', IMPATIENT), ticks(1));
  await editor.breakAt('scripts/extra.lua', 3);
  await editor.go('configurationDone');
  await assert.rejects(editor.value('while true do end', 'repl'), /time-out/);
  for (let i = 0; i < 5; i++) await assert.rejects(editor.value('(function() while true do end end)()'), /time-out/);
  assert.equal(await editor.go('next'), 'extra.lua:4');
  await editor.breakAt('scripts/extra.lua');
  assert.equal(await editor.go('continue'), 'extra.lua:5');
  assert.match(editor.stop.text, /time-out/);
  assert.equal(await editor.value('turns > 1'), 'true');
  await editor.finish();
});

session('pauses in a script, and has a console while it runs', async (editor) => {
  await editor.open(yard());
  await editor.configurationDoneRequest();
  await editor.ask('evaluate', { expression: 'world.data.word = "hello"', context: 'repl' });
  await assert.rejects(editor.ask('stackTrace', { threadId: 1 }), /stopped/);
  assert.match(await editor.go('pause'), /\.lua:\d+/);
  assert.equal((await editor.inside('world.data')).word, '"hello"');
});

session('pauses between ticks if no script runs', async (editor) => {
  await editor.open(yard({ 'levels/yard.xml': '<Level/>' }));
  await editor.configurationDoneRequest();
  await editor.ask('evaluate', { expression: '1', context: 'repl' });
  assert.match(await editor.go('pause'), /^after tick \d+$/);
  assert.equal(await editor.value('1 + 1'), '2');
});

session('keeps its breakpoints through a reload', async (editor) => {
  await editor.open(yard());
  const [pending] = await editor.breakAt('scripts/counter.lua', { line: 19, condition: 'true' });
  assert.equal(pending.verified, false);
  await editor.breakAt('scripts/guard.lua', 10);
  await editor.go('configurationDone');
  await editor.breakAt('scripts/guard.lua');
  const changed = editor.next('breakpoint');
  fs.writeFileSync(`${editor.game}/scripts/counter.lua`, COUNTER.replace('  calls = calls + 1', '\n\n\n$&'));
  assert.equal(await editor.go('continue'), 'counter.lua:19');
  assert.deepEqual((await changed).breakpoint, { id: pending.id, verified: true, line: 19 });
});

session('reaches a zipped mod and the standard library', async (editor) => {
  const mod = writeFolder({
    'mod.xml': '<Mod id="thorns"/>',
    'scripts/thorns.lua': 'extend "Counter" { update = function(self, inner)\n  self.actor:get("Health"):on_heal({ amount = 1 })\nend }',
  });
  execFileSync('zip', ['-qr', 'thorns.zip', '.'], { cwd: mod });
  await editor.open(yard(), ['--headless', '--mod', pathForTroupe(`${mod}/thorns.zip`)]);
  await editor.breakAt('thorns:scripts/thorns.lua', 2);
  assert.equal(await editor.go('configurationDone'), 'thorns.lua:2');
  await editor.breakAt('thorns:scripts/thorns.lua');
  const place = await editor.go('stepIn');
  const { source, line } = editor.frames[0];
  assert.match(source.path, /^std:scripts\/std\/.*health.lua$/);
  const { content } = await editor.ask('source', { sourceReference: source.sourceReference });
  assert.match(content, /function Health:on_heal/);
  await editor.ask('setBreakpoints', { source: { sourceReference: source.sourceReference }, breakpoints: [{ line }] });
  assert.equal(await editor.go('continue'), place);
});

session('runs a console line that changes the game once', async (editor) => {
  await editor.open(yard(), ticks(1));
  await editor.breakAt('scripts/counter.lua', 12);
  await editor.go('configurationDone');
  await editor.value('self.actor:add_tag("seen")', 'repl');
  await editor.value('self:update()', 'repl');
  await editor.value('pcall(self.update, self)', 'repl');
  assert.equal(await editor.value('calls, self.actor:has_tag("seen")'), '3\ttrue');
});

session('stops on a stack overflow', async (editor) => {
  await editor.open(yardWith('local function dig(depth) return 1 + dig(depth + 1) end\ndig(1)'), ticks(1));
  assert.equal(await editor.go('configurationDone'), 'extra.lua:3');
  assert.match(editor.stop.text, /stack overflow/);
  assert.equal(await editor.value('depth > 100'), 'true');
  await editor.finish();
});
