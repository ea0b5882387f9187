local conversation = require "lib.conversation"

---@class Talker: Component
---@field listener? integer The player who is spoken to.
local Talker = component "Talker" {
  doc = "Plays a conversation when its actor is `used`.",
  props = {
    script = prop.string { doc = "A file in assets/dialogue/, without `.json`." },
    speaks_first = prop.boolean { doc = "It does not wait to be asked, the first time." },
  },
}

Talker.states = {
  initial = "waiting",
  waiting = {
    run = function(self)
      wait(1.5)
      if self.speaks_first and not world.data.met[self.script] then return "talking" end
    end,
    on_used = function(self, event)
      self.listener = event.player
      return "talking"
    end,
  },
  talking = {
    run = function(self)
      conversation.play(self.script, self.listener)
      return "waiting"
    end,
  },
}
