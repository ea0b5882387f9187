local campaign = require "std.lib.campaign"
local inventory = require "std.lib.inventory"

---@class MainPages: Component
local MainPages = component "MainPages" {
  doc = "Starts a game from the title and game over screens.",
  requires = { "Pages" },
  props = { first_level = "levels/cove.xml" },
}

---@param event PageFilling
function MainPages:on_fill_page(event)
  if event.page ~= "title" then return end
  local new_game, newest = { name = "new_game", text = "New game" }, world.saves()[1]
  if newest then
    table.insert(event.items, { name = "continue", text = "Continue", event = "continue_game" })
    new_game.opens, new_game.title = "new_game", "Replace your saved game?"
  else
    new_game.event = "new_game"
  end
  table.insert(event.items, new_game)
end

function MainPages:on_new_game()
  inventory.reset()
  campaign.enter(self.first_level)
end

function MainPages:on_try_again()
  local chapter = world.data.chapter
  if not (chapter and world.has_level(chapter)) then return self:on_new_game() end
  inventory.reset()
  world.load_level(chapter)
end

function MainPages:on_continue_game() world.load(world.saves()[1].slot) end
