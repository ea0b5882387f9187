---@class Curtain: Component
---@field shut number From 0, open, to 1.
local Curtain = component "Curtain" {
  doc = "Wipes the screen as a level ends and begins, and as the player comes back to life.",
  vars = { shut = 0 },
}

local SECONDS, CELL = 0.4, 24

function Curtain:open()
  if world.tick() == 0 then return end -- nothing came before the first level
  self.shut = 1
  tween.to(self, SECONDS, { shut = 0 })
end

Curtain.on_any_level_loaded = Curtain.open
Curtain.on_any_respawned = Curtain.open

---@param seconds number When it must be shut.
function Curtain:close_by(seconds)
  tween.to(self, SECONDS, { shut = 1 }, { delay = math.max(0, seconds - SECONDS - 0.05) })
end

---@param exit ActorId
function Curtain:on_any_exited(_, exit) self:close_by(exit:get("Exit").delay) end

---@param actor ActorId
function Curtain:on_any_died(_, actor)
  local lives = actor:has_tag("player") and actor:get("Lives")
  if lives then self:close_by(lives.delay) end
end

---Diamonds grow from the left until they cover the screen.
function Curtain:draw_ui()
  if self.shut == 0 then return end
  local width, height = window.size()
  draw.color("#1a1426")
  for x = 0, width, CELL do
    local size = math.min(1, self.shut * 2 - x / width) * (CELL + 1)
    for y = 0, size > 0 and height or -1, CELL do
      draw.polygon { x - size, y, x, y - size, x + size, y, x, y + size }
    end
  end
end
