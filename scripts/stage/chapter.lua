local panel = require "lib.panel"
local body = require "std.lib.body"

---@class Chapter: Component
---@field alpha number
local Chapter = component "Chapter" {
  doc = "Announces a level, and notes it as the one to try again after a game over.",
  props = {
    title = prop.string { default = "", translated = true },
    story = prop.string { default = "", translated = true },
  },
  vars = { alpha = 1 },
}

function Chapter:post_init()
  world.data.chapter = world.level()
  tween.to(self, 0.6, { alpha = 0 }, { delay = 3 })
  world.emit("chapter_began")
end

function Chapter:on_any_game_over() world.load_level("levels/game_over.xml") end

---Stops the player at the exit, on a layer that no enemy's trigger sees.
---@param event { by: ActorId }
---@param exit ActorId
function Chapter:on_any_exited(event, exit)
  if exit:get("Exit").carry then return end
  local player = event.by
  player:send("take_control", { by = "Chapter", priority = 100 })
  player:send("cheer")
  player:get("Mover").layer = "leaving"
  body.halt(player)
end

function Chapter:draw_ui()
  if self.alpha == 0 or world.paused then return end
  local middle = window.size() // 2
  panel.frame(draw.measure(tr(self.story)) + 16, 42, 64, self.alpha)
  draw.color("#ffc247", self.alpha)
  draw.text(tr(self.title), middle, 24, { align = "center", scale = 2, shadow = true })
  draw.color("#fffcf5", self.alpha)
  draw.text(tr(self.story), middle, 48, { align = "center", shadow = true })
end
