---Pauses the world for as long as any component asks. The holders are kept in `world.data.pause`,
---so saves hold them.
local holders = require "std.lib.holders"

local pause = {}

---Pauses the world until this component and every other holder has let go.
---@param holder Component
function pause.hold(holder)
  local all = holders.without(world.data.pause, holder)
  table.insert(all, holder)
  world.data.pause = world.data.pause or { was_paused = world.paused }
  world.data.pause.holders = all
  world.paused = true
end

---Lets go. After the last holder, only a pause that a script had set before the first remains.
---@param holder Component
function pause.release(holder)
  local held, others = world.data.pause, holders.without(world.data.pause, holder)
  if #others > 0 then
    held.holders = others
    return
  end
  world.paused = world.paused and held ~= nil and held.was_paused
  world.data.pause = nil
end

return pause
