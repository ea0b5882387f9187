local ending = require "std.lib.ending"

---@class Lifetime: Ending
local Lifetime = component "Lifetime" {
  doc = "Sends `expired` after a time, and destroys its actor.",
  props = {
    seconds = prop.number { default = 1, min = 0, doc = "How long it lasts." },
  },
}

ending.install(Lifetime)

function Lifetime:post_init()
  self:after("seconds", "expire")
end
