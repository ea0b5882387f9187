---@class ScoreCaller: Component
local ScoreCaller = component "ScoreCaller" {
  doc = "Floats the points up from a rich find or a beaten foe.",
  props = {
    least = prop.number { default = 200, doc = "Fewer points than this pass without remark." },
    label = prop.prototype "Points",
  },
}

---@param actor ActorId
---@param points number
function ScoreCaller:call(actor, points)
  if points < self.least then return end
  local x, y = actor:position()
  world.spawn(self.label, x, y - 8, { Label = { text = ("%.0f"):format(points) } })
end

---@param item ActorId
function ScoreCaller:on_any_collected(_, item) self:call(item, item:get("Pickup").score_value) end

---@param actor ActorId
function ScoreCaller:on_any_died(_, actor)
  if actor:has("Score") then self:call(actor, actor:get("Score").value) end
end
