local dialogue = require "std.lib.dialogue"
local inventory = require "std.lib.inventory"

---@class Keeper: Component
local Keeper = component "Keeper" { doc = "Hands over the key of the gate, if asked." }

local VOICE = { speaker = locale.mark "Keeper" }

Keeper.states = {
  initial = "waiting",
  waiting = { on_used = function() return "talking" end },
  talking = {
    run = function(self)
      if not self.gave_key then
        dialogue.say("There are slimes beyond the gate. Will you clear them out?", VOICE)
        if dialogue.choose { "Give me the key.", "Not yet." } == 2 then return "waiting" end
        inventory.add_key("gate")
        self.gave_key = true
      end
      dialogue.say("Swing your sword with Space. Good luck!", VOICE)
      return "waiting"
    end,
  },
}
