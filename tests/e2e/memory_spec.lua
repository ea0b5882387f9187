local harness = require "tests.e2e.harness"

local function run(script, limits, question)
  local game = harness.folder {
    ["game.xml"] = ('<Game start="levels/one.xml" %s/>'):format(limits),
    ["levels/one.xml"] = '<Level><Actor type="Giant"><Greedy/></Actor><Spawn type="Rat"/></Level>',
    ["actors/rat.xml"] = '<Actor type="Rat"><Mover/><Trigger/><Modest/></Actor>',
    ["scripts/greedy.lua"] = 'local Greedy = component "Greedy" {}\n' .. script,
    ["scripts/modest.lua"] = [[
      local Modest = component "Modest" {}
      function Modest:init() self.actor:add_tag("modest") end
      function Modest:update()
        world.data.ticks = world.tick()
        self.actor:add_tag("tick " .. world.tick())
      end]],
  }
  return harness.troupe { "run", game, "--headless", "--ticks", 40, "--eval", question }
end

describe("a script that makes the engine hold ever more", function()
  for what, script in pairs {
    ["names, under pcall"] = [[function Greedy:update() for i = 1, math.huge do
      pcall(world.count, ("x"):rep(1000) .. i) end end]],
    ["names, a few in each tick"] = [[function Greedy:update() for i = 1, 20000 do
      world.count(("x"):rep(1000) .. i .. " " .. world.tick()) end end]],
  } do
    it("is stopped and named, and the others go on: " .. what, function()
      local result = run(script, 'script_seconds="600" script_megabytes="8"', "world.data.ticks")
      assert.matches("^scripts/greedy.lua:[23]: error: not enough memory", result.err)
      assert.not_matches("modest", result.err)
      assert.equal("40\n", result.out)
    end)
  end

  for limit, limits in pairs {
    ["time%-out"] = 'script_seconds="0.1"',
    ["not enough memory"] = 'script_seconds="600" script_megabytes="4"',
  } do
    it("loses the actors of its endless loop: " .. limit, function()
      local script = 'function Greedy:update() while true do world.spawn("Rat", 0, 0) end end'
      local result = run(script, limits, "world.count(), world.data.ticks")
      assert.matches("scripts/greedy.lua:2: error: " .. limit, result.err)
      assert.matches("^2%s+40\n", result.out)
    end)
  end
end)
