const assert = require('node:assert/strict');
const { pathForTroupe, run, session, writeFolder } = require('./editor');
const { ticks, yard, yardWith } = require('./games');

async function stopInTick(editor, tick, line = 12) {
  await editor.breakAt('scripts/counter.lua', { line, condition: `world.tick() == ${tick}` });
  await editor.go('configurationDone');
  await editor.breakAt('scripts/counter.lua');
}

async function where(editor, command) {
  return `${await editor.go(command)} ${await editor.value('world.tick(), self and self.total')}`;
}

session('steps back through the very places that it stepped over', async (editor) => {
  const game = yard();
  await editor.open(game, ticks(70, '--hash'));
  await stopInTick(editor, 44, 10);
  const places = [];
  for (let step = 0; step < 45; step++) places.push(await where(editor, 'next'));
  places.pop();
  while (places.length) assert.equal(await where(editor, 'stepBack'), places.pop());
  await editor.finish();
  assert.equal(editor.printed.stdout, await run(game, ticks(70, '--hash')));
});

session('steps back out of a function', async (editor) => {
  await editor.open(yard());
  await stopInTick(editor, 3, 6);
  assert.equal(await editor.go('stepBack'), 'counter.lua:5');
  assert.equal(await editor.go('stepBack'), 'counter.lua:11');
  assert.equal(await editor.value('calls'), '3');
});

session('steps back across a wait', async (editor) => {
  await editor.open(yard());
  await editor.breakAt('scripts/guard.lua', { line: 10, hitCondition: '2' });
  await editor.go('configurationDone');
  assert.equal(await editor.go('stepBack'), 'guard.lua:9');
  assert.equal(await editor.value('world.tick(), laps'), '30\t2');
});

session('runs back to each breakpoint, and then to the beginning', async (editor) => {
  await editor.open(yard(), ticks(200));
  await stopInTick(editor, 130);
  await editor.breakAt('scripts/counter.lua', 14);
  assert.equal(await where(editor, 'reverseContinue'), 'counter.lua:14 100\t200');
  assert.equal(await where(editor, 'reverseContinue'), 'counter.lua:14 50\t100');
  assert.equal(await where(editor, 'reverseContinue'), 'counter.lua:10 1\t0');
  assert.match(editor.stop.text, /as far back/);
  assert.equal(await where(editor, 'continue'), 'counter.lua:14 50\t100');
});

session('runs back to an error, and on to the line before it', async (editor) => {
  await editor.open(yardWith('local tick = world.tick()\nassert(tick ~= 20, "twenty")'), ticks(60));
  await editor.breakAt('scripts/counter.lua', { line: 12, hitCondition: '40' });
  assert.equal(await editor.go('configurationDone'), 'extra.lua:4');
  assert.equal(await editor.go('continue'), 'counter.lua:12');
  await editor.breakAt('scripts/counter.lua');
  assert.equal(await editor.go('reverseContinue'), 'extra.lua:4');
  assert.equal(editor.stop.text, 'twenty');
  assert.equal(await editor.go('stepBack'), 'extra.lua:4');
  assert.equal(await editor.go('stepBack'), 'extra.lua:3');
  assert.equal(await editor.value('world.tick()'), '20');
});

session('says who last changed a field, and who next does', async (editor) => {
  await editor.open(yard(), ticks(200));
  await stopInTick(editor, 130);
  await editor.watch(['Self', 'bag'], 'gems');
  assert.equal(await where(editor, 'reverseContinue'), 'counter.lua:14 100\t200');
  assert.match(editor.stop.text, /^Counter.bag.gems of Till#\d+ 'till' goes from 100 to 200 at scripts\/counter.lua:14/);
  assert.equal(editor.printed.console, `${editor.stop.text}\n`);
  assert.equal(editor.frames[0].name, 'function Counter:update()');
  assert.equal(await editor.value('self.bag.gems'), '100');
  assert.equal(await where(editor, 'reverseContinue'), 'counter.lua:14 50\t100');
  assert.equal(await where(editor, 'continue'), 'counter.lua:16 50\t100');
  assert.equal(editor.stop.reason, 'data breakpoint');
  const refusal = await editor.ask('dataBreakpointInfo', { variablesReference: await editor.reach('Locals'), name: 'amount' });
  assert.equal(refusal.dataId, null);
});

session("watches a file's local, a field inside one, and a global", async (editor) => {
  await editor.open(yard({
    'scripts/guard.lua': `local Guard = component "Guard" {}
      local alarms, seen = 0, { cats = 0 }
      function Guard:update()
        if world.tick() == 10 then alarms = alarms + 1 end
        if world.tick() == 20 then seen.cats = 3 end
        if world.tick() == 30 then MOOD = "cross" end
        if world.tick() == 90 then breakpoint() end
      end`,
  }), ticks(100));
  await editor.go('configurationDone');
  await editor.watch(['Globals'], 'MOOD');
  await editor.go('reverseContinue');
  assert.equal(editor.stop.text, 'MOOD goes from nil to "cross" at scripts/guard.lua:6, in tick 30');
  await editor.watch(['Upvalues', 'seen'], 'cats');
  await editor.go('reverseContinue');
  assert.equal(editor.stop.text, 'seen.cats goes from 0 to 3 at scripts/guard.lua:5, in tick 20');
  await editor.watch(['Upvalues'], 'alarms');
  await editor.go('reverseContinue');
  assert.equal(editor.stop.text, 'alarms goes from 0 to 1 at scripts/guard.lua:4, in tick 10');
});

for (const line of ['rawset(self.bag, 1, "key")', 'table.insert(self.bag, "key")', 'pcall(table.move, { "key" }, 1, 1, 1, self.bag)']) {
  session(`keeps what ${line} did in the console, going back`, async (editor) => {
    await editor.open(yard(), ticks(40));
    await stopInTick(editor, 17);
    await editor.value(line, 'repl');
    await editor.breakAt('scripts/counter.lua', { line: 12, condition: 'world.tick() == 19' });
    await editor.go('continue');
    await editor.go('stepBack');
    assert.equal(await editor.value('#self.bag, self.bag[1]'), '1\tkey');
  });
}

session('tells a change by another script from one by the engine', async (editor) => {
  await editor.open(yardWith(`local till = world.find("till")
    if world.tick() == 10 then till:get("Position").x = 50 end
    if world.tick() == 20 then till:add("Mover", { vx = 60, gravity_scale = 0 }) end
    if world.tick() == 22 then till:remove("Mover") end`), ticks(60));
  await stopInTick(editor, 40);
  await editor.watch(['Actor', 'Position'], 'x');
  await editor.go('reverseContinue');
  assert.match(editor.stop.text, /by the engine's doing/);
  for (let more = 0; more < 3 && /engine/.test(editor.stop.text); more++) await editor.go('reverseContinue');
  assert.match(editor.stop.text, /from 8 to 50 at scripts\/extra.lua:4, in tick 10/);
});

session('keeps a value that is changed in the past', async (editor) => {
  await editor.open(yard(), ticks(40));
  await stopInTick(editor, 20);
  await editor.go('stepBack');
  await editor.set(['Self'], 'total', '1000');
  await editor.breakAt('scripts/counter.lua', { line: 12, condition: 'world.tick() == 25' });
  assert.equal(await where(editor, 'continue'), 'counter.lua:12 25\t1010');
  assert.equal(await where(editor, 'reverseContinue'), 'counter.lua:10 1\t0');
});

session("goes back through minutes of a player's recording, which then plays to its end", async (editor) => {
  const game = yardWith('if input.pressed("right") then\nworld.data.coins = -world.tick()\nend');
  const folder = pathForTroupe(writeFolder({ 'keys.txt': '77 +right\n78 -right\n' }));
  const hash = await run(game, ticks(8000, '--input', `${folder}/keys.txt`, '--record', `${folder}/play`, '--hash'));
  await editor.open(game, ['--headless', '--replay', `${folder}/play`, '--hash']);
  await stopInTick(editor, 7900);
  await editor.watch(['world.data'], 'coins');
  assert.equal(await editor.go('reverseContinue'), 'extra.lua:4');
  assert.equal(await editor.value('world.tick()', 'watch'), '77');
  assert.equal(await editor.value('world.data.coins, world.find("till"):get("Health").max', 'repl'), 'nil\t5');
  assert.equal(await editor.value('table.concat({ 1, tostring(2) })', 'repl'), '"12"');
  await assert.rejects(editor.value('wrold.tick()', 'repl'), /wrold/);
  await editor.ask('setDataBreakpoints', { breakpoints: [] });
  await editor.finish();
  assert.equal(editor.printed.stdout, hash);
  assert.equal(editor.printed.stderr, '');
});

session('stops at a call of breakpoint, in both directions', async (editor) => {
  await editor.open(yardWith('local tick = world.tick()\nif tick % 10 == 0 then breakpoint() end\ntick = nil'), ticks(25));
  assert.equal(await editor.go('configurationDone'), 'extra.lua:4');
  assert.equal(await editor.go('continue'), 'extra.lua:4');
  assert.equal(await editor.value('tick'), '20');
  assert.equal(await editor.go('reverseContinue'), 'extra.lua:4');
  assert.equal(await editor.value('tick'), '10');
  assert.equal(await editor.go('next'), 'extra.lua:5');
  assert.equal(editor.printed.stderr, '');
});

session('finds who last hurt the hero of the sample game, across a change of level', async (editor) => {
  const sample = `${__dirname}/../..`;
  const args = ticks(400, '--level', 'levels/cove.xml', '--hash', '--mod', pathForTroupe(writeFolder({
    'mod.xml': '<Mod id="meddler"/>',
    'scripts/meddler.lua': `extend "Health" { update = function(self, inner, dt)
      inner(self, dt)
      if not self.actor:has_tag("player") then return end
      if world.tick() == 100 then self.actor:send("damage", { amount = 1 }) end
      if world.tick() == 200 then world.load_level("levels/ship.xml", { carry = { self.actor } }) end
      if world.tick() == 300 then breakpoint() end
    end }`,
  })));
  await editor.open(sample, args);
  assert.equal(await editor.go('configurationDone'), 'meddler.lua:6');
  await editor.watch(['Self'], 'current');
  assert.match(await editor.go('reverseContinue'), /^health.lua:/);
  assert.equal(await editor.value('world.tick(), event.amount'), '100\t1');
  await editor.ask('setDataBreakpoints', { breakpoints: [] });
  for (let step = 0; step < 30; step++) await editor.go('stepBack');
  assert.equal(await editor.go('continue'), 'meddler.lua:6');
  await editor.finish();
  assert.equal(editor.printed.stdout, await run(sample, args));
});
