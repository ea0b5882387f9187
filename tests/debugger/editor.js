// Plays the editor's part with Microsoft's client, and checks every message from Troupe against the
// protocol's declarations, from which a JSON schema is made.
const assert = require('node:assert/strict');
const { spawn } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { test } = require('node:test');
const { DebugClient } = require('@vscode/debugadapter-testsupport');
const Ajv = require('ajv');

const program = process.env.TROUPE;
const isUnderWine = program.endsWith('.exe');
const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'troupe-')));
process.on('exit', () => fs.rmSync(scratch, { recursive: true }));

function loadSchema() {
  const declarations = require.resolve('@vscode/debugprotocol').replace(/js$/, 'd.ts');
  const kept = path.join(path.dirname(declarations), 'schema.json');
  if (!fs.existsSync(kept)) {
    const source = path.join(scratch, 'protocol.ts');
    const text = fs.readFileSync(declarations, 'utf8');
    fs.writeFileSync(source, text.slice(text.indexOf('{') + 1, text.lastIndexOf('}'))
      .replace(/^\t(interface|type) /gm, 'export $1 '));
    const settings = { path: source, skipTypeCheck: true, jsDoc: 'none' };
    const schema = require('ts-json-schema-generator').createGenerator(settings).createSchema('*');
    fs.writeFileSync(`${kept}.${process.pid}`, JSON.stringify(schema));
    fs.renameSync(`${kept}.${process.pid}`, kept);
  }
  return new Ajv({ strict: false }).addSchema(JSON.parse(fs.readFileSync(kept)), 'protocol');
}

const schema = loadSchema();

function faultsOf(message) {
  const name = message.event ?? (message.success ? message.command : 'error');
  const type = name[0].toUpperCase() + name.slice(1) + (message.event ? 'Event' : 'Response');
  const validate = schema.getSchema(`protocol#/definitions/${type}`);
  return validate(message) ? [] : [`${JSON.stringify(message)}: ${schema.errorsText(validate.errors)}`];
}

const pathForTroupe = (file) => (isUnderWine && file.startsWith('/') ? `Z:${file}` : file);

function writeFolder(files) {
  const folder = fs.mkdtempSync(path.join(scratch, 'game-'));
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
  return folder;
}

function start(words) {
  const env = { ...process.env, XDG_DATA_HOME: writeFolder({}), SDL_AUDIODRIVER: 'dummy' };
  const child = isUnderWine ? spawn('wine', [program, ...words], { env }) : spawn(program, words, { env });
  child.errors = '';
  child.stderr.on('data', (text) => { child.errors += text; });
  child.ended = new Promise((resolve) => child.on('close', resolve));
  return child;
}

// Gives the stdout of an ordinary run.
async function run(game, args) {
  const child = start([pathForTroupe(game), ...args]);
  child.stdin.end();
  let printed = '';
  child.stdout.on('data', (text) => { printed += text; });
  await child.ended;
  return printed;
}

class Editor extends DebugClient {
  constructor() {
    super('', '', 'troupe');
    this.defaultTimeout = 120000;
    this.faults = [];
    this.refusals = [];
    this.printed = { stdout: '', stderr: '', console: '' };
    this.on('output', ({ body }) => { this.printed[body.category] += body.output; });
    this.child = start(['debug']);
    this.connect(this.child.stdout, this.child.stdin);
  }

  dispatch(text) {
    const message = JSON.parse(text);
    this.faults.push(...faultsOf(message));
    if (message.success === false) this.refusals.push(message.message);
    super.dispatch(text);
  }

  async ask(command, args) {
    return (await this.send(command, args)).body;
  }

  // The client's own wait would keep Node alive until it timed out.
  next(event) {
    return new Promise((resolve, reject) => {
      this.once(event, ({ body }) => resolve(body));
      this.child.ended.then(() => reject(new Error(`no ${event} came`)));
      if (event === 'stopped') this.once('terminated', () => reject(new Error('the game ended')));
    });
  }

  // Breakpoints can be set after it, and `go('configurationDone')` starts the game.
  async open(game, args = ['--headless']) {
    this.game = game;
    this.setMaxListeners(0);
    await this.initializeRequest();
    await Promise.all([this.next('initialized'), this.launchRequest({ game: pathForTroupe(game), args })]);
  }

  // Each is a line, or a breakpoint. A label such as "std:..." stands for a file that is not on disk.
  async breakAt(file, ...wishes) {
    const source = { path: file.includes(':') ? file : pathForTroupe(path.join(this.game, file)) };
    const breakpoints = wishes.map((wish) => (wish.line ? wish : { line: wish }));
    return (await this.ask('setBreakpoints', { source, breakpoints })).breakpoints;
  }

  // Sends a request that lets the game go on, and gives the place where it next stops.
  async go(command, threadId = 1) {
    [this.stop] = await Promise.all([this.next('stopped'), this.send(command, { threadId })]);
    this.frames = (await this.ask('stackTrace', { threadId: 1 })).stackFrames;
    const { source, line, name } = this.frames[0];
    return source ? `${source.name}:${line}` : name;
  }

  async finish(command = 'continue') {
    await Promise.all([this.next('terminated'), this.send(command, { threadId: 1 })]);
  }

  async value(expression, context = 'watch', frame = 0) {
    return (await this.ask('evaluate', { expression, context, frameId: this.frames[frame].id })).result;
  }

  // Follows names down from a scope of the innermost frame, and gives a variablesReference.
  async reach(scope, ...names) {
    const { scopes } = await this.ask('scopes', { frameId: this.frames[0].id });
    let { variablesReference } = scopes.find((each) => each.name === scope);
    for (const name of names) {
      const { variables } = await this.ask('variables', { variablesReference });
      ({ variablesReference } = variables.find((each) => each.name === name));
    }
    return variablesReference;
  }

  async inside(...names) {
    const { variables } = await this.ask('variables', { variablesReference: await this.reach(...names) });
    return Object.fromEntries(variables.map(({ name, value }) => [name, value]));
  }

  async set(names, name, value) {
    return (await this.ask('setVariable', { variablesReference: await this.reach(...names), name, value })).value;
  }

  async watch(names, name) {
    const { dataId } = await this.ask('dataBreakpointInfo', { variablesReference: await this.reach(...names), name });
    const { breakpoints } = await this.ask('setDataBreakpoints', { breakpoints: [{ dataId }] });
    assert.ok(breakpoints[0].verified);
  }

  async close() {
    this.child.stdin.end();
    const status = await this.child.ended;
    assert.doesNotMatch(this.child.errors, /Sanitizer|runtime error/);
    assert.ok([0, 1, 2].includes(status), `the status is ${status}`);
    assert.deepEqual(this.faults, []);
  }
}

function session(title, body) {
  test(title, { timeout: 180000 }, async (context) => {
    const editor = new Editor();
    try {
      await body(editor, context);
    } finally {
      await editor.close();
    }
  });
}

module.exports = { Editor, faultsOf, pathForTroupe, run, session, writeFolder };
