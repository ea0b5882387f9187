-- From an edit of a very large level to the end of its reload, as for each frame of a brush stroke.
local bench = require "bench"
local harness = require "harness"

local SIDE = tonumber((...) or 1000) -- in cells
local CELL, ACTORS = 16, 10 * SIDE

local function rows(empty, solid, between, row_end)
  local lines = {}
  for row = 1, SIDE do
    local cells = {}
    for column = 1, SIDE do cells[column] = math.random(5) == 1 and solid or empty end
    lines[row] = table.concat(cells, between)
  end
  return table.concat(lines, row_end)
end

local function actors(element)
  local lines = {}
  for id = 1, ACTORS do
    lines[id] = element:format(id, math.random(SIDE * CELL), math.random(SIDE * CELL))
  end
  return table.concat(lines, "\n")
end

math.randomseed(1)
local XML = ('<Level><Tiles size="%d">\n%s\n</Tiles>\n%s\n</Level>')
  :format(CELL, rows(".", "#", "", "\n"), actors('<Spawn id="%d" type="Post" x="%d" y="%d"/>'))
local MAP = ([[
<map orientation="orthogonal" width="%d" height="%d" tilewidth="%d" tileheight="%d">
<tileset firstgid="1" name="t" tilewidth="16" tileheight="16">
<tile id="0"><properties><property name="collision" value="solid"/></properties></tile></tileset>
<layer><data encoding="csv">
%s
</data></layer><objectgroup>
%s
</objectgroup></map>]]):format(SIDE, SIDE, CELL, CELL, rows("0", "1", ",", ",\n"),
  actors('<object id="%d" type="Post" x="%d" y="%d"/>'))

local function compressed(map)
  local plain = harness.temporary(".bin")
  harness.write(plain, (map:match('csv">(.-)<'):gsub("%s*(%d+),?%s*", function(number)
    return string.pack("<I4", tonumber(number))
  end)))
  local packed = harness.exec { "sh", "-c", 'gzip -c "$0" | base64 -w0', plain }.out
  return (map:gsub('encoding="csv">.-<', 'encoding="base64" compression="gzip">' .. packed .. "<"))
end

--- The time that `count` edits add to a run, for each. In the statement, `i` counts them.
local function milliseconds(path, level, statement, count)
  local folder = harness.folder {
    ["game.xml"] = ('<Game id="editing" start="%s"/>'):format(path),
    ["actors/post.xml"] = '<Actor type="Post"><Trigger width="8" height="8"/></Actor>',
    [path] = level,
  }
  local function seconds(times)
    local line = ("for i = 1, %d do %s end edit.discard()"):format(times, statement)
    return bench.command { harness.binary, folder, "--headless", "--ticks", 1, "--eval", line }
      .seconds
  end
  return bench.figure((seconds(count + 1) - seconds(1)) / count * 1000)
end

local function row(title, path, level, tile)
  local count = bench.rounds > 1 and 50 or 10
  return { title, milliseconds(path, level,
    ("edit.paint(i * 16, %d, %s)"):format(SIDE * CELL - 1, tile), count),
    milliseconds(path, level, "edit.place('Post', i, 5)", count),
    milliseconds(path, level, "edit.set('Post', 'Trigger.width', i + 8)", count) }
end

bench.table(("Editing %d by %d cells with %d actors, in ms"):format(SIDE, SIDE, ACTORS),
  { "Level", "Paint", "Place", "Set in a prototype" }, {
    row("XML", "levels/one.xml", XML, "'='"),
    row("Tiled, CSV", "levels/one.tmx", MAP, "0x80000001"),
    row("Tiled, gzip", "levels/one.tmx", compressed(MAP), "0x80000001"),
  })
