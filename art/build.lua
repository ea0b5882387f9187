-- Rebuilds the sample game's pictures and sounds. Run it from the top of the checkout:
--   lua5.4 art/build.lua                       everything
--   lua5.4 art/build.lua pictures.hero         only the named parts
-- It needs ImageMagick, sox and oggenc.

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
}

for _, part in ipairs(#arg > 0 and arg or PARTS) do
  print(part)
  require("art." .. part)
end
