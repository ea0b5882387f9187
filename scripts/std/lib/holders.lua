---For something that several components may hold at once, such as the pause or the focus.
local holders = {}

---The holders that are still alive, but for one.
---@param held? { holders: Component[] }
---@param leaving Component
---@return Component[]
function holders.without(held, leaving)
  local kept = {}
  for _, holder in ipairs(held and held.holders or {}) do
    if holder ~= leaving and holder.actor:alive() then table.insert(kept, holder) end
  end
  return kept
end

return holders
