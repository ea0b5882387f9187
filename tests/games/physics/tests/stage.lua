-- What the physics tests share.
local stage = {}

function stage.tiles(t, rows, size)
  t:level(('<Level><Tiles size="%d">\n%s\n</Tiles></Level>'):format(size or 32, rows))
end

--- A room of 20 by 8 cells. The floor is at y = 224, and the walls at x = 32 and 608.
function stage.room(t)
  local wall = ("#"):rep(20) .. "\n"
  stage.tiles(t, wall .. ("#" .. ("."):rep(18) .. "#\n"):rep(6) .. wall)
end

--- Gives the actor, and its Mover, body or Trigger, to which `props` apply.
function stage.spawn(type, x, y, props)
  local kind = ({ Crate = "Physics", Ball = "Physics", Zone = "Trigger" })[type] or "Mover"
  local actor = world.spawn(type, x, y, { [kind] = props })
  return actor, actor:get(kind)
end

function stage.x(actor) return (actor:position()) end
function stage.y(actor) return (select(2, actor:position())) end

function stage.at(t, actor, x, y, tolerance)
  t:near(stage.x(actor), x, tolerance or 0.001)
  t:near(stage.y(actor), y, tolerance or 0.001)
end

--- A walled map, strewn with tiles drawn from `kinds`.
function stage.random_map(t, columns, rows, kinds, size)
  local lines = { ("#"):rep(columns) }
  for _ = 3, rows do
    local cells = {}
    for column = 1, columns - 2 do
      local pick = math.random(#kinds)
      cells[column] = kinds:sub(pick, pick)
    end
    lines[#lines + 1] = "#" .. table.concat(cells) .. "#"
  end
  lines[#lines + 1] = lines[1]
  stage.tiles(t, table.concat(lines, "\n"), size)
end

--- Whether a box is in a solid or sloped tile, worked out from `tile_at` alone.
function stage.in_wall(x, y, width, height)
  local size, margin = physics.tile_size(), 0.01
  local left, right = x - width / 2 + margin, x + width / 2 - margin
  local top, bottom = y - height / 2 + margin, y + height / 2 - margin
  for row = top // size, bottom // size do
    for column = left // size, right // size do
      local kind = physics.tile_at(column * size, row * size)
      local depth = math.min(bottom - row * size, size)
      if kind == "solid"
        or kind == "slope_up" and math.min(right - column * size, size) + depth > size + margin
        or kind == "slope_down" and depth > math.max(left - column * size, 0) + margin then
        return true
      end
    end
  end
  return false
end

return stage
