-- Every standard component at 100, 1,000 and 10,000 instances, each in a scene where it works.
-- Arguments: the components to run, as in ./dev bench std Patrol Sight
local bench = require "bench"
local harness = require "harness"

local COUNTS, TICKS = { 100, 1000, 10000 }, 120
local PER_FLOOR, COLUMNS, FLOOR_GAP = 50, 100, 128

local NO_DEVICES = { SDL_VIDEODRIVER = "dummy", SDL_AUDIODRIVER = "dummy" }

local BODY = '<Mover width="20" height="28"/>'
local SLAB = '<Mover width="20" height="8" oneWay="true"/>'
local TOUGH = BODY .. '<Health max="1e9"/>'

-- `event` is sent to each instance once a second, `again` replaces each one that is gone as often,
-- and `drawn` runs it with a picture. A player runs along each floor.
local SCENES = {
  { "Controller", BODY .. "<Controller/>", event = "bounce" },
  { "TopDownController", BODY .. "<TopDownController/>" },
  { "CameraFollow", "<CameraFollow/>", counts = { 100 } },
  { "Melee", BODY .. "<Melee/>", event = "use_melee" },
  { "Ranged", BODY .. '<Ranged angle="-90"/>', event = "use_ranged" },
  { "Projectile", BODY .. '<Trigger/><Projectile pierce="1000" lifetime="0.9"/>', again = true },
  {
    "Projectile, homing",
    BODY .. '<Trigger detects="player"/><Projectile motion="homing" speed="20"/>',
    again = true,
  },
  { "Hazard", "<Trigger/><Hazard/>" },
  { "Hitbox", "<Trigger/><Hitbox/>" },
  { "Stompable", "<Trigger/><Stompable/>" },
  { "Spawner", '<Spawner prototype="Puff" interval="1"/>' },
  { "Turret", '<Turret interval="1" range="100"/>' },
  { "Lifetime", '<Lifetime seconds="0.5"/>', again = true },
  { "Health", '<Health max="1e9" invulnerability="0.5"/>', event = "damage" },
  { "Stagger", TOUGH .. "<Stagger/>", event = "damage" },
  { "Phases", TOUGH .. "<Phases/>", event = "damage" },
  { "Score", "<Score/>", event = "died" },
  { "Lives", '<Health/><Lives count="0" delay="0.5"/>', event = "kill" },
  { "Ammo", '<Ammo/><Lifetime seconds="0.5"/>', again = true },
  { "PowerUps", "<PowerUps/>", event = "power_up" },
  { "Pickup", '<Trigger/><Pickup scoreValue="1"/>', again = true },
  { "Loot", '<Loot items="Puff"/>', event = "died" },
  { "Bounce", '<Mover width="8" height="8" vy="-200"/><Bounce bounciness="1"/>' },
  { "Destructible", BODY .. "<Destructible/>", event = "damage", again = true },
  { "PowderKeg", BODY .. "<PowderKeg/>", event = "damage", again = true },
  { "Kinematic", SLAB .. '<Kinematic path="0,-60"/>' },
  { "Cycle", '<Cycle onTime="0.5" offTime="0.5"/>' },
  { "TimedPlatform", SLAB .. '<TimedPlatform onTime="0.5" offTime="0.5"/>' },
  { "CrumblingPlatform", SLAB .. "<CrumblingPlatform/>" },
  { "Spring", '<Spring height="8"/>' },
  { "Conveyor", SLAB .. "<Conveyor/>" },
  { "Switch", '<Switch mode="hold"/>' },
  { "Door", SLAB .. '<Door/><Cycle onTime="0.5" offTime="0.5"/>' },
  { "Checkpoint", "<Trigger/><Checkpoint/>" },
  { "Teleport", '<Trigger/><Teleport action="up"/>' },
  { "Exit", "<Trigger/><Exit/>" },
  { "FallLimit", "<FallLimit/>" },
  { "Relay", '<Relay><On event="go" send="gone" delay="0.5"/></Relay>', event = "go" },
  { "Patrol", BODY .. '<Patrol range="40"/>' },
  { "Sight", "<Sight/>" },
  { "Chase", BODY .. '<Sight range="5000" behind="true"/><Chase/>' },
  { "Flee", BODY .. '<Sight range="5000" behind="true"/><Flee distance="5000"/>' },
  { "Flying", BODY .. "<Flying/>" },
  { "Attacker", BODY .. '<Sight range="5000" behind="true"/><Melee/><Attacker/>' },
  { "PathFollower", BODY .. '<PathFollower range="100"/>' },
  { "Sounds", '<Sounds><Sound on="go"/></Sounds>', event = "go" },
  { "Music", '<Music active="false"/>' },
  { "ScreenShake", '<ScreenShake on="go"/>', event = "go" },
  { "HitFlash", "<Render/><HitFlash/>", event = "hurt" },
  { "Tween", '<Render/><Tween><Track mode="ping_pong"/></Tween>' },
  { "Parallax", '<Render/><Parallax drift="10"/>' },
  { "Menu", '<Menu active="false" toggle="pause"><Item text="Play"/></Menu>' },
  { "Particles", '<Particles><Burst on="go"/></Particles>', event = "go", drawn = true },
  { "Label", '<Label text="Hello"/>', drawn = true },
  { "Shape", "<Shape/>", drawn = true },
  { "BossBar", '<Health/><BossBar range="8"/>', drawn = true, counts = { 100, 1000 } },
  {
    "Interface",
    '<Interface><Panel title="Shop"><List rows="6">' .. ('<Item text="Rope" value="5"/>'):rep(20)
      .. '</List><Text from="help"/><Button text="Leave"/></Panel></Interface>',
    drawn = true,
    counts = { 100 },
  },
  { "Hud", "<Hud/>", drawn = true, counts = { 100 } },
}

local DRIVER = [[
local Driver = component "Driver" { vars = { cast = {} } }

function Driver:place(index)
  local floor, column = (index - 1) // PER_FLOOR, (index - 1) % PER_FLOOR + 1
  self.cast[index] = world.spawn("Subject", 40 + column * 60, floor * FLOOR_GAP + 82)
end

function Driver:post_init()
  for index = 1, COUNT do self:place(index) end
  for floor = 0, COUNT // PER_FLOOR - 1 do world.spawn("Runner", 60, floor * FLOOR_GAP + 82) end
end

function Driver:update()
  if not (EVENT or AGAIN) then return end
  for index = world.tick() % 60 + 1, COUNT, 60 do
    if AGAIN and not self.cast[index]:alive() then self:place(index) end
    if EVENT then self.cast[index]:send(EVENT, { name = "speed", duration = 0.5 }) end
  end
end
]]

local function build(scene, count)
  local air = "#" .. ("."):rep(COLUMNS - 2) .. "#\n"
  local rows = (air:rep(3) .. ("#"):rep(COLUMNS) .. "\n"):rep(count // PER_FLOOR)
  local folder = harness.folder()
  harness.write(folder .. "/game.xml", '<Game id="library" title="Std" start="levels/floors.xml"/>')
  harness.write(folder .. "/levels/floors.xml", ([[<Level><Tiles size="32">
    %s</Tiles><Actor type="Driver"><Driver/></Actor></Level>]]):format(rows))
  harness.write(folder .. "/actors/cast.xml", ([[<Actors><Actor type="Subject">%s</Actor>
    <Actor type="Puff"><Lifetime seconds="0.5"/></Actor>
    <Actor type="Runner" tags="player"><Mover width="20" height="28" layer="player"/>
      <Health max="1e9"/><Patrol speed="120"/></Actor></Actors>]]):format(scene[2]))
  local constants = ("local COUNT, PER_FLOOR, FLOOR_GAP, EVENT, AGAIN = %d, %d, %d, %q, %q\n")
    :format(count, PER_FLOOR, FLOOR_GAP, scene.event or false, scene.again or false)
  harness.write(folder .. "/scripts/driver.lua", constants .. DRIVER)
  return folder
end

local chosen = {}
for _, name in ipairs { ... } do chosen[name] = true end

local rows = {}
for _, scene in ipairs(SCENES) do
  if chosen[scene[1]] or not next(chosen) then
    local row = { scene[1], scene.drawn and "drawn" or "", "", "", "", "" }
    local options = { window = scene.drawn, env = NO_DEVICES }
    for column, count in ipairs(scene.counts or COUNTS) do
      local result = bench.play_rounds(build(scene, count), TICKS, options)
      row[2 + column] = bench.figure(result.mean_ms * 1e6 / count)
      row[6] = ("%.0f"):format(result.megabytes)
    end
    rows[#rows + 1] = row
  end
end
bench.table("Standard components: nanoseconds an instance a tick",
  { "Component", "", "100", "1,000", "10,000", "Peak MB" }, rows)
