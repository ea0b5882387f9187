-- Builds the small levels that the standard library's tests play in.
local stage = { FLOOR = 320 }

local function room(floor)
  local rows = {}
  for row = 1, 10 do
    rows[row] = "#" .. ("."):rep(28) .. "#"
  end
  rows[11] = floor or ("#"):rep(30)
  return rows
end

--- The XML of a one-off actor.
function stage.actor(name, x, y, components, tags)
  return ('<Actor type="Prop" name="%s" tags="%s"><Position x="%s" y="%s"/>%s</Actor>')
    :format(name, tags or "", x, y, components)
end

--- A 20 by 28 character standing on the floor.
function stage.walker(name, x, components, tags)
  local body = '<Mover width="20" height="28"/>'
  return stage.actor(name, x, stage.FLOOR - 14, body .. (components or ""), tags)
end

function stage.player(x, components)
  return stage.walker("player", x, components, "player")
end

--- Enters a room of 32-pixel tiles with walls at x = 32 and 928, and returns its actors by name.
--- Beside the actors, `scene` may give `gravity`, the `floor` row, and `tiles` by "column,row".
function stage.enter(t, scene)
  local rows = room(scene.floor)
  for cell, tile in pairs(scene.tiles or {}) do
    local column, row = cell:match("(%d+),(%d+)")
    row = tonumber(row) + 1
    rows[row] = rows[row]:sub(1, column) .. tile .. rows[row]:sub(column + #tile + 1)
  end
  t:level(('<Level gravity="%s"><Tiles size="32">\n%s\n</Tiles>%s</Level>')
    :format(scene.gravity or 900, table.concat(rows, "\n"), table.concat(scene)))
  local cast = {}
  for _, actor in ipairs(world.actors()) do
    if actor:name() then cast[actor:name()] = actor end
  end
  return cast
end

function stage.x(actor)
  return (actor:position())
end

function stage.y(actor)
  return select(2, actor:position())
end

function stage.health(actor)
  return actor:get("Health").current
end

--- Runs some ticks, and returns the least and the most that `measure(actor)` gave.
function stage.extent(t, ticks, measure, actor)
  local least, most = math.huge, -math.huge
  for _ = 1, ticks do
    t:step()
    least, most = math.min(least, measure(actor)), math.max(most, measure(actor))
  end
  return least, most
end

--- How many events of a name were delivered.
function stage.count(t, name, actor)
  return #t:events(name, actor)
end

function stage.await(t, name, actor, max)
  local before = stage.count(t, name, actor)
  return t:step_until(function() return stage.count(t, name, actor) > before end, max)
end

return stage
