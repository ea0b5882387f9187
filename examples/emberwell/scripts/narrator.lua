local conversation = require "lib.conversation"
local inventory = require "std.lib.inventory"
local journey = require "lib.journey"
local transition = require "std.lib.transition"
local ui = require "std.lib.ui"

---@class Narrator: Component
local Narrator = component "Narrator" {
  doc = "Counts kills, and leads a defeat and the ending. It is a global, so it outlasts levels.",
}

-- Where the townsfolk stand for the ending.
local GATHERING = {
  smith = { x = 236, y = 196 },
  child = { x = 246, y = 222 },
  herbalist = { x = 268, y = 228 },
  guard = { x = 296, y = 188 },
}

---@param text string
local function announce(text)
  local hero = world.first("player")
  if not hero then return end
  local x, y = hero:position()
  world.spawn("Popup", x, y - 8, { Popup = { text = text, seconds = 1.6, color = "#9adcf7" } })
end

local function mourn()
  wait(1.2)
  ui.show("Defeat")
  inventory.collect("gold", -(inventory.collected("gold") // 2))
  journey.go_to_town()
  return "watching"
end

local function celebrate()
  transition.load_level("levels/town.xml",
    { transition = { style = "fade", color = "#ffeed0", seconds = 1 } })
  repeat wait() until world.find("beacon")
  world.with("Hud")[1]:send("deactivate")
  for name, place in pairs(GATHERING) do
    world.find(name):remove("Patrol")
    world.find(name):set_position(place.x, place.y)
  end
  wait(0.1) -- for a second player to be brought along
  for _, hero in ipairs(world.tagged("player")) do
    hero:send("take_control", { by = "Narrator" })
  end
  wait(1.5)
  world.find("beacon"):send("kindle")
  wait_for("sun_risen")
  conversation.play("elder", nil, "ending")
  ui.open("TheEnd"):find("tally").text = journey.tally()
  return "watching"
end

Narrator.states = {
  initial = "watching",
  watching = {
    on_ember_won = function() return "celebrating" end,
    on_any_all_fallen = function() return "mourning" end,
  },
  mourning = { run = mourn },
  celebrating = { run = celebrate },
}

---The player may quit in the middle of a scene.
function Narrator:on_any_level_loaded()
  if world.level() ~= "levels/title.xml" then return end
  world.with("Hud")[1]:send("activate")
  return "watching"
end

---@param actor ActorId
function Narrator:on_any_died(_, actor)
  if not actor:has_tag("enemy") then return end
  local level = journey.level()
  world.data.slain = world.data.slain + 1
  if journey.level() == level then return end
  announce(locale.mark "Stronger!")
  audio.play("sounds/stronger")
  world.emit("stats_changed")
  for _, hero in ipairs(world.tagged("player")) do
    hero:send("heal")
  end
end

---The world all but stops for an instant, which gives a blow its weight.
function Narrator:on_any_blow_landed()
  world.time_scale = 0.15
  camera.shake(1.5, 0.1)
  self:cancel("resume_time")
  self:after(0.05, "resume_time")
end

function Narrator:resume_time() world.time_scale = 1 end

function Narrator:on_any_saved() announce(locale.mark "Saved") end

function Narrator:on_any_save_failed() announce(locale.mark "Could not save!") end
