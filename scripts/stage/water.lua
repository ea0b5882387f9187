---@class Water: Component
local Water = component "Water" {
  doc = "Splashes, and is the end of whatever falls in, unless that is tagged `swimmer`.",
  requires = { "Trigger" },
}

-- The surface is this far above the middle of the picture.
local SURFACE = 13

---@param event { other: ActorId, ny: number }
function Water:on_enter(event)
  local other = event.other
  if event.ny < 0 then
    world.spawn("Splash", other:position(), select(2, self.actor:position()) - SURFACE)
  end
  if other:has_tag("swimmer") then return end
  if other:has("Health") then
    other:send("kill", { kind = "water" })
  else
    other:destroy()
  end
end
