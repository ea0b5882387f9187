local inventory = require "std.lib.inventory"

---@class MainPages: Component
local MainPages = component "MainPages" {
  doc = "The first pages of the title, pause, game over and ending screens.",
  requires = { "Pages" },
  props = { first_level = "levels/cove.xml" },
}

local TITLE = "levels/title.xml"

function MainPages:on_show_title()
  local items = {
    { text = "New game", event = "new_game" },
    { text = "Options", page = "show_options" },
    { text = "Mods", page = "show_mods" },
    { text = "Quit", event = "quit_game" },
  }
  local newest = world.saves()[1]
  if newest then
    items[1] = { text = "New game", page = "show_new_game" }
    table.insert(items, 1, { text = "Continue", event = "continue_game", slot = newest.slot })
  end
  self.actor:get("Pages"):fill(nil, items)
end

function MainPages:on_show_new_game()
  self.actor:get("Pages"):fill("Replace your saved game?", {
    { text = "No, keep it", event = "close_page" },
    { text = "Yes, start again", event = "new_game" },
  })
end

function MainPages:on_show_pause()
  self.actor:get("Pages"):fill("Paused", {
    { text = "Resume", event = "deactivate" },
    { text = "Options", page = "show_options" },
    { text = "Quit to title", level = TITLE },
  })
end

function MainPages:on_show_game_over()
  self.actor:get("Pages"):fill(nil, {
    { text = "Try again", event = "try_again" },
    { text = "Quit to title", level = TITLE },
  })
end

function MainPages:on_show_ending()
  self.actor:get("Pages"):fill(nil, { { text = "The End", level = TITLE } })
end

function MainPages:on_new_game()
  inventory.reset()
  world.load_level(self.first_level)
end

function MainPages:on_try_again()
  inventory.reset()
  world.load_level(world.data.chapter or self.first_level)
end

---@param event { item: { slot: string } }
function MainPages:on_continue_game(event) world.load(event.item.slot) end

function MainPages:on_quit_game() world.quit() end
