---@class FallLimit: Component
local FallLimit = component "FallLimit" {
  doc = "Kills its actor when it has fallen out of the level, or destroys one without Health.",
  props = {
    margin = prop.number {
      default = 64,
      doc = "Pixels below the last row of tiles that it may go.",
    },
  },
}

function FallLimit:post_init()
  self:every(0.25, "check")
end

function FallLimit:check()
  local bottom = select(4, world.bounds())
  local _, y = self.actor:position()
  if not bottom or y <= bottom + self.margin then return end
  if self.actor:has("Health") then
    self.actor:send("kill", { kind = "fall" })
  else
    self.actor:destroy()
  end
end
