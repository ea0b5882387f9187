-- The admiral's slam also calls up his drowned crew, until as many are about as the player chose.
extend "Admiral" {
  props = {
    crypt_ghosts = prop.integer {
      default = mods.setting("ghosts"),
      min = 0,
      doc = "Ghosts that he keeps about him.",
    },
  },
  slam = function(self, inner, ...)
    local x, y = self.actor:position()
    for place = #world.tagged("crypt_ghost") + 1, self.crypt_ghosts do
      world.spawn("CryptGhost", x - self.actor:facing() * (place - 1) * 24, y - 48 - place * 8)
    end
    return inner(self, ...)
  end,
}
