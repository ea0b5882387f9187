local journey = require "lib.journey"

---@class NewHero: Component
local NewHero = component "NewHero" {
  doc = "Begins a game with the name that was typed.",
  requires = { "Interface" },
}

function NewHero:on_begin()
  local field = self.actor:get("Interface"):find("name")
  journey.begin(field.value:match("%S.*") or field.placeholder)
  journey.go_to_town()
end
