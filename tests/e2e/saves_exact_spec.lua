-- A game that is saved and loaded goes on exactly as one that never was.
local harness = require "harness"
local idioms = require "lua_idioms"

local SEEDS = tonumber(os.getenv("TROUPE_SEEDS")) or 6

local function play(folder, ...)
  local result = harness.troupe { folder, "--headless", ... }
  assert.same({ 0, "" }, { result.status, result.err })
  return result.out
end

--- Plays `ticks` in one go, and again with a save and a new process at each of three random ticks.
local function compare(folder, seed, ticks, values, ...)
  local unbroken = play(folder, "--seed", seed, "--ticks", ticks, "--eval", values, "--hash", ...)
  local save = harness.temporary()
  local done = math.random(0, ticks // 3)
  play(folder, "--seed", seed, "--ticks", done, "--save", save, ...)
  for _ = 1, 2 do
    local more = math.random(0, ticks // 3)
    play(folder, "--load", save, "--ticks", more, "--save", save, ...)
    done = done + more
  end
  assert.equal(unbroken,
    play(folder, "--load", save, "--ticks", ticks - done, "--eval", values, "--hash", ...))
  return unbroken
end

describe("random Lua", function()
  for seed = 1, SEEDS do
    it("goes on exactly after loads, with seed " .. seed, function()
      local values = compare(harness.folder(idioms.game(seed)), seed, 90, idioms.VALUES)
      assert.is_true(tonumber(values:match("\t(%d+)")) > 1000)
    end)
  end

  it("gives the same file again after a load", function()
    local folder = harness.folder(idioms.game(99))
    local first, second = harness.temporary(), harness.temporary()
    play(folder, "--ticks", 40, "--save", first)
    play(folder, "--load", first, "--ticks", 0, "--save", second)
    assert.is_true(harness.read(first) == harness.read(second))
  end)
end)

describe("the sample game under random input", function()
  local VALUES = [[local lines = {}
    for _, actor in ipairs(world.with("Position")) do
      lines[#lines + 1] = ("%s %a %a"):format(actor, actor:position())
      for _, name in ipairs(actor:components()) do
        local it = actor:get(name)
        for key, value in pairs(type(it) == "table" and it or {}) do
          local kind = type(value)
          if kind == "number" or kind == "string" or kind == "boolean" then
            lines[#lines + 1] = ("  %s.%s = %q"):format(name, key, value)
          end
        end
      end
    end
    print(table.concat(lines, "\n"))]]

  local function random_input(ticks)
    local actions = { "right", "right", "left", "jump", "jump", "attack", "throw", "menu_down" }
    local lines, held = {}, {}
    for tick = 1, ticks, 7 do
      local action = actions[math.random(#actions)]
      held[action] = not held[action]
      lines[#lines + 1] = ("%d %s%s\n"):format(tick, held[action] and "+" or "-", action)
    end
    local path = harness.temporary()
    harness.write(path, table.concat(lines))
    return path
  end

  local levels = {}
  for name in require("lfs").dir(harness.root .. "/levels") do
    if name:match("%.xml$") or name:match("%.tmx$") then levels[#levels + 1] = name end
  end
  table.sort(levels)

  for seed = 1, math.max(#levels, SEEDS) do
    local level = levels[(seed - 1) % #levels + 1]
    it(("goes on exactly after loads, in %s with seed %d"):format(level, seed), function()
      math.randomseed(seed)
      compare(harness.root, seed, 900, VALUES, "--level", "levels/" .. level,
        "--input", random_input(900))
    end)
  end
end)
