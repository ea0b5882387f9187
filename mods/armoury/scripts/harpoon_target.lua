---@class HarpoonTarget: Component
local HarpoonTarget = component "HarpoonTarget" {
  doc = "Sends `split` at a harpoon, and `glanced` at any other blow.",
  props = { opens = prop.actor { doc = "Activated when no `harpoon_target` is left standing." } },
}

---@param blow Damage
function HarpoonTarget:on_damage(blow)
  local actor = self.actor
  if not actor:has_tag("harpoon_target") then return end
  if blow.kind ~= "harpoon" then return actor:send("glanced") end
  actor:remove_tag("harpoon_target")
  actor:remove_tag("hittable")
  actor:send("split")
  if self.opens and not world.first("harpoon_target") then self.opens:send("activate") end
end
