---Pauses the world for as long as any component asks. The holders are kept in `world.data.pause`,
---so saves hold them.
local pause = {}

---@param leaving Component
---@return Component[]
local function holders_but(leaving)
  local kept = {}
  for _, holder in ipairs(world.data.pause and world.data.pause.holders or {}) do
    if holder ~= leaving and holder.actor:alive() then table.insert(kept, holder) end
  end
  return kept
end

---Pauses the world until this component and every other holder has let go.
---@param holder Component
function pause.hold(holder)
  local holders = holders_but(holder)
  table.insert(holders, holder)
  world.data.pause = world.data.pause or { was_paused = world.paused }
  world.data.pause.holders = holders
  world.paused = true
end

---Lets go. After the last holder, only a pause that a script had set before the first remains.
---@param holder Component
function pause.release(holder)
  local held, others = world.data.pause, holders_but(holder)
  if #others > 0 then
    held.holders = others
    return
  end
  world.paused = world.paused and held ~= nil and held.was_paused
  world.data.pause = nil
end

return pause
