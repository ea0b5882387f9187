local inventory = require "std.lib.inventory"
local gear = require "lib.gear"
local journey = require "lib.journey"

---@class Passage: Component
local Passage = component "Passage" {
  doc = "Takes the heroes elsewhere when it is `used`.",
  props = { to = prop.enum { "town", "deeper", "deepest" } },
}

function Passage:on_used()
  self.actor:send("deactivate")
  if self.to == "town" then return journey.go_to_town() end
  journey.go_down_to(world.data.depth + (self.to == "deeper" and 1 or 0))
end

---@class Chest: Component
local Chest = component "Chest" { doc = "Gives an item, once.", props = { item = "potion" } }

function Chest:on_used()
  local x, y = self.actor:position()
  inventory.collect(self.item, 1)
  world.spawn("Popup", x, y, { Popup = { text = gear.by_id[self.item].text, seconds = 1.5 } })
  self.actor:get("Render").frame = 2
  self.actor:send("deactivate")
end

---@class Popup: Component
local Popup = component "Popup" {
  doc = "A word or a number that leaps up, and is gone.",
  props = { text = "", seconds = 0.5, color = prop.color "#fff08a" },
  vars = { height = 12 },
}

function Popup:init()
  tween.to(self, self.seconds, { height = 28 }, { ease = "out", event = "risen" })
end

function Popup:on_risen() self.actor:destroy() end

function Popup:draw()
  local x, y = self.actor:position()
  draw.color(self.color)
  draw.text(tr(self.text), x, y - self.height, { align = "center", outline = "#1a1426" })
end
