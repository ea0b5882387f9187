-- Harpoons lodge in the admiral's shell. Each delays his blows, and enough of them daze him.

local Shell = extend "Admiral" {
  props = {
    shell_strength = prop.integer {
      default = mods.setting("shell"),
      min = 1,
      doc = "Harpoons that crack his shell.",
    },
    harpoon_drag = prop.number {
      default = 0.2,
      min = 0,
      doc = "Seconds longer that he rears for each harpoon in him.",
    },
  },
  vars = { lodged = 0 },
}

---Whenever the shell turns blades it stops harpoons too, so that they are `blocked`.
---@param admiral ActorId
local function stop_harpoons(admiral)
  local immune, stops = admiral:get("Health").immune, {}
  for _, kind in ipairs(immune) do
    stops[kind] = true
  end
  if stops.blade and not stops.harpoon then table.insert(immune, "harpoon") end
end

---@param inner function
---@param armoured boolean
function Shell:set_armour(inner, armoured)
  inner(self, armoured)
  stop_harpoons(self.actor)
end

---The mod may be turned on in the middle of the fight.
---@param inner function
function Shell:on_reload(inner)
  stop_harpoons(self.actor)
  return inner(self)
end

---@param inner function
---@param blow Damage
function Shell:on_blocked(inner, blow)
  local next_state = inner(self, blow)
  if blow.kind ~= "harpoon" then return next_state end
  self.lodged = self.lodged + 1
  if self.lodged < self.shell_strength then return next_state end
  self.lodged, self.mover.vx = 0, 0
  self.actor:send("shell_cracked")
  return "dazed"
end

---@param inner function
function Shell:rear(inner)
  inner(self)
  if self.lodged > 0 then wait(self.lodged * self.harpoon_drag) end
end

---@param inner function
function Shell:draw(inner)
  local x, y = self.actor:position()
  for number = 1, self.lodged do
    local side, row = number % 2 == 0 and 1 or -1, (number - 1) // 2
    draw.image("armoury/shaft", x + side * (17 - row * 7), y - 16 - row * 6,
      { anchor_x = 1, scale_x = -side, angle = -side * (50 + row * 15) })
  end
  inner(self)
end
