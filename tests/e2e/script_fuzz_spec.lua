-- Calls every function that the definitions name with seeded, mostly wrong arguments. Each call may
-- raise, but the process must go on. FUZZ_SEED and FUZZ_ROUNDS choose another or a longer run.
local harness = require "tests.e2e.harness"
local lfs = require "lfs"

local LEFT_OUT = { ["world.quit"] = true, test = true }

local function defined_functions()
  local folder, names = harness.root .. "/bindings/definitions/", {}
  for file in lfs.dir(folder) do
    local text = file:find("%.lua$") and harness.read(folder .. file) or ""
    for name in text:gmatch("\nfunction ([%w_.:]+)") do
      if not LEFT_OUT[name] and not name:find("^Test:") then names[#names + 1] = name end
    end
  end
  table.sort(names)
  return names
end

local FUZZER = [==[
local Subject = component "Subject" { props = { speed = 1, color = prop.color() } }
Subject.states = { initial = "a", a = {}, b = { after = { "speed", "a" } } }
function Subject.poke() end

local FIELDS = { "x", "y", "angle", "vx", "vy", "width", "height", "radius", "mass", "shape",
  "body", "layer", "image", "z", "tint", "alpha", "speed", "gravity", "zoom", "ease", "delay",
  "event", "default", "min", "max", "of", "frame", "scale", "align", "volume", "carry", "name",
  "Mover" }
local WORDS = { "", "a", "b", "poke", "Walker", "Crate", "Mover", "Physics", "Subject", "Trigger",
  "jump", "solid", "idle", "ui", "out", "pivot", "spring", "circle", "#f80", "1", "\0", "\255",
  "%s%n", ("x"):rep(2000), table.unpack(FIELDS) }
local TAME = { 0, 1, -1, 2, 0.5, 16, 100 }
local WILD = { 0 / 0, 1 / 0, -1 / 0, 1e308, -1e308, 1e-308, 1e9, -1e9, 2 ^ 31, 2 ^ 53, 1 << 32,
  math.maxinteger, math.mininteger }
local OWNERS = { "Mover", "Physics", "Trigger", "Animation", "Render", "Position", "Subject" }
local cast, cycle = {}, {}
cycle[1], cycle.x = cycle, cycle

local function pick(list) return list[math.random(#list)] end

local any
local KINDS = {
  function() return pick(TAME) end,
  function() return pick(TAME) end,
  function() return pick(WILD) end,
  function() return pick(WORDS) end,
  function() return pick(cast) end,
  function() return pick(cast):get(pick(OWNERS)) end,
  function() return pick { true, false, print, cycle, coroutine.create(print) } end,
  function() return nil end,
  function() return { [pick(FIELDS)] = any() } end,
  function() return { [1] = any() } end,
}
function any() return pick(KINDS)() end

-- Arguments that a function has accepted are kept and varied, to get past its first checks.
local accepted = {}
local function arguments_for(name)
  local known = accepted[name] and math.random(4) > 1 and accepted[name]
  local list = { n = known and known.n or math.random(0, 6) }
  local usual = pick { any, KINDS[1] }
  for i = 1, list.n do list[i] = known and known[i] or (i == 1 and any or usual)() end
  local changed = math.random(math.min(list.n + 1, 8))
  list[changed], list.n = any(), math.max(list.n, changed)
  return list
end

local function call(name, ...)
  local owner, joint, key = name:match("^(%w+)([.:])(.+)$")
  if not owner then return _G[name](...) end
  if joint == "." then return _G[owner][key](...) end
  local target = pick(cast)
  if owner ~= "ActorId" then target = target:get(owner == "Component" and "Subject" or owner) end
  return target[key](math.random(10) > 1 and target or any(), ...)
end

local function assign()
  local target = pick { world, camera, audio, window, pick(cast):get(pick(OWNERS)) }
  local field, value = pick(FIELDS), any()
  local is_kept = type(value) == "function" or type(target[field]) == "function"
  if not is_kept then target[field] = value end
end

local function round()
  for _, name in ipairs(NAMES) do
    local list = arguments_for(name)
    if pcall(call, name, table.unpack(list, 1, list.n)) then accepted[name] = list end
    pcall(assign)
  end
end

local Fuzzer = component "Fuzzer" {}
function Fuzzer.update()
  for i = 1, 8 do
    if not cast[i] or math.random(8) == 1 then
      if cast[i] then cast[i]:destroy() end
      cast[i] = world.spawn(i % 2 == 0 and "Walker" or "Crate", i * 10, 0)
    end
  end
  world.paused = false
  round()
end

function Fuzzer.draw_ui()
  for _, name in ipairs(NAMES) do
    local list = name:find("^draw") and arguments_for(name)
    if list then pcall(call, name, table.unpack(list, 1, list.n)) end
  end
end
]==]

describe("wrong arguments", function()
  it("never end the game", function()
    local names, ticks = defined_functions(), os.getenv("FUZZ_ROUNDS") or "150"
    assert.is_true(#names > 100)
    local parts = [[<Render/><Trigger/><Animation><Clip name="idle"/></Animation><Subject/>]]
    local folder = harness.folder {
      ["game.xml"] = [[<Game id="fuzz" start="levels/one.xml" width="64" height="64"
        script_seconds="20"><Global type="Fuzzer"/></Game>]],
      ["levels/one.xml"] = "<Level><Tiles>....\n.H=.\n####</Tiles></Level>",
      ["actors/cast.xml"] = ([[<Actors><Actor type="Fuzzer" tags="ui"><Fuzzer/></Actor>
        <Actor type="Walker"><Mover/>%s</Actor><Actor type="Crate"><Physics/>%s</Actor>
        </Actors>]]):format(parts, parts),
      ["scripts/fuzzer.lua"] = ('local NAMES = { "%s" } '):format(table.concat(names, '", "'))
        .. FUZZER,
    }
    local seed = os.getenv("FUZZ_SEED") or 1
    local result = harness.troupe(
      { "run", folder, "--ticks", ticks, "--seed", seed, "--eval", "world.tick()" },
      { env = { SDL_VIDEODRIVER = "dummy" }, timeout = tonumber(os.getenv("FUZZ_TIMEOUT")) })
    assert(result.status <= 1 and result.out:find("%d\n$"), result.out .. result.err:sub(-2000))
    assert.is_nil(result.err:match("[^\n]*\n  in Fuzzer[^\n]*"))
  end)
end)
