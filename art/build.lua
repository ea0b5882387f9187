-- Rebuilds the sample games' pictures and sounds. Run it from the top of the checkout:
--   lua5.4 art/build.lua                       everything
--   lua5.4 art/build.lua pictures.hero         only the named parts
-- It needs ImageMagick, sox and oggenc.
local output = require "art.lib.output"

local PARTS = {
  "pictures.hero",
  "pictures.enemies",
  "pictures.boss",
  "pictures.props",
  "pictures.effects",
  "pictures.terrain",
  "pictures.scenery",
  "pictures.backdrops",
  "pictures.interface",
  "audio.effects",
  "audio.music",
  "mods.armoury",
  "mods.crypt.cast",
  "mods.crypt.halls",
  "mods.crypt.sounds",
  "emberwell.people",
  "emberwell.monsters",
  "emberwell.things",
  "emberwell.town",
  "emberwell.depths",
  "emberwell.interface",
  "emberwell.audio",
}

for _, part in ipairs(#arg > 0 and arg or PARTS) do
  print(part)
  output.folder = part:find("^emberwell") and "examples/emberwell/assets/" or "assets/"
  require("art." .. part)
end
