// Neither editor is here, so stand-ins take what each would be told, and that is then launched.
const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const { test } = require('node:test');
const { session, writeFolder } = require('./editor');
const { yard } = require('./games');

const program = fs.realpathSync(process.env.TROUPE);

const VSCODE = `exports.workspace = { getConfiguration: () => ({ get: () => '' }) };
exports.debug = { registerDebugAdapterDescriptorFactory: (type, factory) => ({ type, factory }) };
exports.DebugAdapterExecutable = function (...given) { this.given = given; };`;

test('the VS Code extension starts troupe debug in the open folder', () => {
  const game = yard();
  execFileSync(program, ['api', game]);
  const folder = writeFolder({ 'node_modules/vscode.js': VSCODE });
  execFileSync('unzip', ['-q', `${game}/editor/troupe.vsix`, '-d', folder]);
  execFileSync('xmllint', ['--noout', `${folder}/extension.vsixmanifest`, `${folder}/[Content_Types].xml`]);
  const manifest = require(`${folder}/extension/package.json`);
  const subscriptions = [];
  require(`${folder}/extension/${manifest.main}`).activate({ subscriptions });
  const [{ type, factory }] = subscriptions;
  assert.equal(type, manifest.contributes.debuggers[0].type);
  const { given } = factory.createDebugAdapterDescriptor({ workspaceFolder: { uri: { fsPath: game } } });
  assert.deepEqual(given, [program, ['debug'], { cwd: game }]);
});

session("a mod's launch configuration and Neovim lines put it on its game", async (editor) => {
  const game = `${yard()} "quoted"`;
  fs.renameSync(game.replace(' "quoted"', ''), game);
  const mod = writeFolder({ 'mod.xml': '<Mod id="bells"/>', 'scripts/bells.lua': 'local rung = 0' });
  execFileSync(program, ['api', game, '--mod', mod]);
  const told = execFileSync('lua5.4', ['-e', `local dap = { adapters = {}, configurations = {} }
    package.loaded.dap = dap
    dofile "editor/neovim.lua"
    local launch = dap.configurations.lua[1]
    print(dap.adapters[launch.type].command, launch.game, table.unpack(launch.args))`], { cwd: mod });
  assert.equal(String(told), `${program}\t${game}\t--mod\t\${workspaceFolder}\n`);

  const text = fs.readFileSync(`${mod}/.vscode/launch.json`, 'utf8');
  const [launch] = JSON.parse(text.replaceAll('${workspaceFolder}', mod)).configurations;
  await editor.open(launch.game, [...launch.args, '--headless']);
  await editor.ask('setBreakpoints', { source: { path: `${mod}/scripts/bells.lua` }, breakpoints: [{ line: 1 }] });
  assert.equal(await editor.go('configurationDone'), 'bells.lua:1');

  fs.writeFileSync(`${mod}/.vscode/launch.json`, 'mine');
  execFileSync(program, ['api', game, '--mod', mod]);
  assert.equal(fs.readFileSync(`${mod}/.vscode/launch.json`, 'utf8'), 'mine');
});
