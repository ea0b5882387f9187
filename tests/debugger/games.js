// Small games for the tests, which name their lines by number.
const { writeFolder } = require('./editor');

const COUNTER = `local Counter = component "Counter" { props = { step = 1 }, vars = { total = 0, bag = { gems = 0 } } }
local calls = 0

local function double(n)
  local twice = n * 2
  return twice
end

function Counter:update()
  calls = calls + 1
  local amount = double(self.step)
  self.total = self.total + amount
  if calls % 50 == 0 then
    self.bag.gems = double(calls)
  end
  world.data.luck = math.random(1000)
end
`;

const GUARD = `local Guard = component "Guard" {}
Guard.states = {
  initial = "patrol",
  patrol = {
    run = function(self)
      local laps = 0
      while true do
        laps = laps + 1
        wait(0.5)
        self.laps = laps
      end
    end,
  },
}
`;

function yard(more = {}) {
  return writeFolder({
    'game.xml': '<Game id="yard" start="levels/yard.xml" script_seconds="60"/>',
    'levels/yard.xml': `<Level>
      <Actor type="Till" name="till" x="8"><Counter/><Health max="5"/></Actor>
      <Actor type="Sentry" name="sentry"><Guard/></Actor>
    </Level>`,
    'scripts/counter.lua': COUNTER,
    'scripts/guard.lua': GUARD,
    ...more,
  });
}

// One more component, with this `update` on line 3.
function yardWith(update, more = {}) {
  return yard({
    'scripts/extra.lua': `local Extra = component "Extra" {}\nfunction Extra:update()\n${update}\nend\n`,
    'scripts/main.lua': 'world.spawn("Visitor", 0, 0)',
    'actors/visitor.xml': '<Actor type="Visitor"><Extra/></Actor>',
    ...more,
  });
}

const ticks = (count, ...more) => ['--headless', '--ticks', String(count), ...more];

module.exports = { COUNTER, ticks, yard, yardWith };
