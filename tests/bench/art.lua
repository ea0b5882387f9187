-- The files that several workloads draw with, for their generate.lua and for the peers.
local art = {
  GRADIENT = "tests/bench/games/sprites/assets/gradient.png",
  TILES = "assets/tiles/cove@16x16.png",
  CRAB = "assets/enemies/crab@28x20.png",
  FONT = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
}

function art.read(path)
  local file = assert(io.open(path, "rb"))
  local bytes = file:read("*a")
  file:close()
  return bytes
end

--- A game's files, by their paths in it.
function art.assets(...)
  local files = {}
  for _, path in ipairs { ... } do files["assets/" .. path:match("[^/]*$")] = art.read(path) end
  return files
end

return art
