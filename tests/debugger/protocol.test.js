const assert = require('node:assert/strict');
const fs = require('node:fs');
const { test } = require('node:test');
const { faultsOf, pathForTroupe, session, writeFolder } = require('./editor');
const { yard } = require('./games');

test('the schema tells a wrong message from a right one', () => {
  const stopped = { seq: 1, type: 'event', event: 'stopped' };
  assert.equal(faultsOf({ ...stopped, body: { reason: 'step' } }).length, 0);
  assert.equal(faultsOf({ ...stopped, body: { threadId: 1 } }).length, 1);
});

session('answers each malformed message with an error, and goes on', async (editor) => {
  const framed = (text) => `Content-Length: ${Buffer.byteLength(text)}\r\n\r\n${text}`;
  const messages = [
    [framed('{"seq": 1,'), /not JSON/],
    [framed('['.repeat(100000)), /not JSON/],
    [framed(''), /not JSON/],
    [framed('[]'), /needs the type/],
    [framed('{"seq": "one", "type": "request", "command": 7}'), /needs the type/],
    ['Content-Type: text\r\n\r\n', /Content-Length/],
    ['Content-Length: -4\r\n\r\n', /Content-Length/],
    ['Content-Length: 99999999999999999999999\r\n\r\nleft over', /Content-Length/],
  ];
  for (const [bytes] of messages) editor.child.stdin.write(bytes);
  await editor.initializeRequest();
  assert.equal(editor.refusals.length, messages.length);
  messages.forEach(([, cause], index) => assert.match(editor.refusals[index], cause));
  await assert.rejects(editor.send('dance'), /no request 'dance'/);
  await assert.rejects(editor.send('next'), /needs a game/);
  await assert.rejects(editor.send('launch', { args: '--headless' }), /list of strings/);
});

session('survives arguments of any type', async (editor) => {
  await editor.open(yard());
  await editor.breakAt('scripts/counter.lua', 12);
  await editor.go('configurationDone');
  await editor.inside('Self');
  const keys = ['source', 'sourceReference', 'breakpoints', 'threadId', 'frameId', 'startFrame', 'levels',
    'variablesReference', 'name', 'value', 'expression', 'filters'];
  const values = [null, -1, 1, 3, 2 ** 52, 0.5, '', 'total', [], {}, [null, { line: -1 }, { dataId: '[1,2,{}]' }],
    { path: '..', sourceReference: 99 }];
  for (const command of ['setBreakpoints', 'setDataBreakpoints', 'setExceptionBreakpoints', 'source', 'evaluate',
    'stackTrace', 'scopes', 'variables', 'setVariable', 'exceptionInfo', 'dataBreakpointInfo', 'launch']) {
    for (const value of values)
      await editor.send(command, Object.fromEntries(keys.map((key) => [key, value]))).catch(() => {});
  }
  assert.equal(await editor.go('next'), 'counter.lua:13');
});

for (const [title, launch, cause] of [
  ['an unknown option', () => ({ game: pathForTroupe(yard()), args: ['--hedless'] }), /did you mean '--headless'/],
  ['a missing game', () => ({ game: 'nowhere' }), /'nowhere' is not a game/],
  ['a game without developer tools',
    () => ({ game: pathForTroupe(yard({ 'game.xml': '<Game developer_tools="false"/>' })), args: ['--headless'] }),
    /developer tools off/],
]) {
  session(`refuses to launch ${title}`, async (editor) => {
    await editor.initializeRequest();
    await assert.rejects(editor.send('launch', launch()), cause);
  });
}

for (const [title, leave] of [
  ['disconnects', (editor) => editor.disconnectRequest()],
  ['goes away', (editor) => {
    editor.child.stdout.destroy();
    editor.child.stdin.end();
    return editor.child.ended;
  }],
]) {
  session(`ends the game in good order if the editor ${title}`, async (editor) => {
    const save = `${writeFolder({})}/last.save`;
    await editor.open(yard(), ['--headless', '--hash', '--save', pathForTroupe(save)]);
    await editor.breakAt('scripts/counter.lua', 12);
    await editor.go('configurationDone');
    await leave(editor);
    assert.ok(fs.statSync(save).size > 0);
    assert.equal(await editor.child.ended, 0);
  });
}
