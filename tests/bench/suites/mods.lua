-- Starting and checking a game with many mods, each with 20 prototypes and 5 scripts, and
-- starting one whose mods all extend one component.
local bench = require "bench"
local harness = require "harness"

local SCRIPT = [[
local Brain = component "%s" {
  requires = { "Mover" },
  props = { speed = 60, sight = prop.number { default = 160, min = 0 }, drop = prop.prototype() },
}
function Brain:on_died() world.spawn(self.drop, self.actor:position()) end
Brain.states = {
  initial = "wait",
  wait = { update = function(self)
    if self.actor:nearest("player", self.sight) then return "charge" end
  end },
  charge = { run = function(self)
    self.actor:get("Mover").vx = self.speed
    wait(1)
    return "wait"
  end },
}
]]

local ACTOR = [[
<Actor type="%s" parent="%s" tags="enemy">
  <Mover width="%d" height="16"/>
  <Trigger/>
  <Health max="3"/>
  <Hazard damage="1"/>
  <%s speed="70" drop="Rat"/>
</Actor>
]]

---The files of one mod. Nine in ten depend on the one before.
---@param number integer
---@return table<string, string>
local function mod_files(number)
  local depends = number % 10 == 1 and "" or ('<Depends id="mod%d" min="1"/>'):format(number - 1)
  local files = {
    ["mod.xml"] = ('<Mod id="mod%d" version="1.0">%s</Mod>'):format(number, depends),
    [("actors/patches%d.xml"):format(number)] = ([[
<Actors>
  <Patch type="Rat"><Health max="%d"/></Patch>
  <Patch level="levels/one.xml"><Spawn type="Foe%d_1" x="%d" y="0"/></Patch>
</Actors>]]):format(number, number, number * 40),
  }
  for i = 1, 20 do
    local foe, brain = ("Foe%d_%d"):format(number, i), ("Brain%d_%d"):format(number, i % 5)
    local parent = i <= 5 and "Rat" or ("Foe%d_%d"):format(number, i - 5)
    files["actors/" .. foe .. ".xml"] = ACTOR:format(foe, parent, 8 + i, brain)
    files["scripts/" .. brain .. ".lua"] = SCRIPT:format(brain)
  end
  return files
end

---@param count integer
---@param zipped boolean
---@return string folder
local function game(count, zipped)
  local folder = harness.folder {
    ["game.xml"] = '<Game start="levels/one.xml"/>',
    ["actors/rat.xml"] = '<Actor type="Rat"><Health/></Actor>',
    ["levels/one.xml"] = "<Level/>",
    ["mods/notes.txt"] = "",
  }
  for number = 1, count do
    local mod, path = harness.folder(mod_files(number)), ("%s/mods/%d"):format(folder, number)
    if zipped then
      assert(harness.exec({ "zip", "-qr", path .. ".zip", "." }, { cwd = mod }).status == 0)
    else
      assert(os.rename(mod, path))
    end
  end
  return folder
end

local rows = {}
for _, case in ipairs { { 100, "folders" }, { 100, "zips" }, { 1000, "folders" } } do
  local count, kind = case[1], case[2]
  local folder = game(count, kind == "zips")
  local start = bench.command { harness.binary, folder, "--headless", "--ticks", 1, "--eval",
    "world.count()" }
  assert(tonumber(start.out) == count, "each mod should place one actor")
  local toggled = bench.command { harness.binary, folder, "--headless", "--ticks", 1,
    "--eval", "last = mods.list()[#mods.list()].id mods.set_enabled(last, false)",
    "--eval", "assert(not mods.loaded(last)) mods.set_enabled(last, true)",
    "--eval", "local _ = assert(mods.loaded(last))" }
  local check = bench.command { harness.binary, "check", folder }
  assert(not check.err:find("error:"), check.err) -- the patches overwrite each other, and it warns
  rows[#rows + 1] = { count .. " " .. kind, count * 20, count * 5,
    bench.figure(start.seconds * 1000), bench.figure(check.seconds * 1000),
    bench.figure((toggled.seconds - start.seconds) * 1000), bench.figure(start.megabytes) }
end
bench.table("Many mods",
  { "Mods", "Prototypes", "Scripts", "Start, ms", "Check, ms", "One off and on, ms", "MiB" }, rows)

local EXTENSION = [[
extend "Health" {
  props = { armour_ID = 1 },
  vars = { blows_ID = 0 },
  init = function(self, inner)
    self.layers = (self.layers or 0) + 1
    return inner(self)
  end,
  on_damage = function(self, inner, event)
    self.blows_ID = self.blows_ID + self.armour_ID
    return inner(self, event)
  end,
}
]]

---@param count integer
---@return string folder
local function extended_game(count)
  local files = {
    ["game.xml"] = '<Game start="levels/one.xml"/>',
    ["levels/one.xml"] = '<Level><Actor type="Rat" name="rat"><Health/></Actor></Level>',
  }
  for number = 1, count do
    local id = "mod" .. number
    files[("mods/%s/mod.xml"):format(id)] = ('<Mod id="%s"/>'):format(id)
    files[("mods/%s/scripts/armour.lua"):format(id)] = EXTENSION:gsub("ID", id)
  end
  return harness.folder(files)
end

local chains = {}
for _, count in ipairs { 10, 100 } do
  local start = bench.command { harness.binary, extended_game(count), "--headless", "--ticks", 1,
    "--eval", 'world.find("rat"):get("Health").layers' }
  assert(tonumber(start.out) == count, "each mod's init should run once")
  chains[#chains + 1] = { count, bench.figure(start.seconds * 1000), bench.figure(start.megabytes) }
end
bench.table("Mods that extend one component", { "Mods", "Start, ms", "MiB" }, chains)
