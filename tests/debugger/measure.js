// For tests/bench/suites/debugger.lua. It prints four times in milliseconds.
const fs = require('node:fs');
const { Editor, run, writeFolder } = require('./editor');
const { ticks } = require('./games');

const [horde, sample] = process.argv.slice(2);
const timings = `${writeFolder({})}/timings`;
const median = (numbers) => numbers.sort((a, b) => a - b)[numbers.length >> 1];

function meanTick() {
  const times = fs.readFileSync(timings, 'utf8').trim().split('\n').map(Number);
  return times.reduce((sum, time) => sum + time) / times.length;
}

async function timeHorde() {
  const alone = [];
  const debugged = [];
  for (let round = 0; round < 3; round++) {
    await run(horde, ticks(600, '--timings', timings));
    alone.push(meanTick());
    const editor = new Editor();
    await editor.open(horde, ticks(600, '--timings', timings));
    await editor.breakAt('scripts/other.lua', 2);
    await editor.finish('configurationDone');
    await editor.close();
    debugged.push(meanTick());
  }
  return [median(alone), median(debugged)];
}

async function timeStepsBack() {
  const editor = new Editor();
  await editor.open(sample, ['--headless', '--level', 'levels/cove.xml']);
  await editor.configurationDoneRequest();
  const tick = () => editor.ask('evaluate', { expression: 'world.tick()', context: 'watch' });
  while (Number((await tick()).result) < 200);
  await editor.go('pause');
  const times = [];
  for (let step = 0; step < 300; step++) {
    const began = performance.now();
    await editor.go('stepBack');
    times.push(performance.now() - began);
  }
  await editor.close();
  return [median(times), Math.max(...times)];
}

(async () => console.log(...await timeHorde(), ...await timeStepsBack()))();
