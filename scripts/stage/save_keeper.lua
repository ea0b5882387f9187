local combat = require "std.lib.combat"
local panel = require "lib.panel"

---@class SaveKeeper: Component
---@field notice? string
local SaveKeeper = component "SaveKeeper" {
  doc = "Saves at each level and checkpoint, for Continue, and does quick save and quick load.",
  phase = "input",
}

---@param slot string
local function save(slot)
  local player = world.first("player")
  if player and not combat.is_dead(player) then world.save(slot) end
end

---@param text string
function SaveKeeper:announce(text)
  self.notice = text
  self:cancel("hush")
  self:after(1.5, "hush")
end

function SaveKeeper:hush() self.notice = nil end

function SaveKeeper:update()
  if world.level() == "levels/title.xml" then return end -- where their keys may be being bound
  if input.pressed("quick_save") then save("quick") end
  if not input.pressed("quick_load") then return end
  for _, saved in ipairs(world.saves()) do
    if saved.slot == "quick" then return world.load("quick") end
  end
  self:announce("There is no quick save yet")
end

function SaveKeeper:on_any_chapter_began() save("auto") end

function SaveKeeper:on_any_reached() save("auto") end

---@param event { slot: string }
function SaveKeeper:on_any_saved(event)
  if event.slot == "quick" then self:announce("Saved") end
end

function SaveKeeper:on_any_loaded() self:announce("Loaded") end

function SaveKeeper:on_any_save_failed() self:announce("The game could not be saved") end

function SaveKeeper:on_any_load_failed() self:announce("That save could not be loaded") end

function SaveKeeper:draw_ui()
  if self.notice and not world.paused then panel.draw(self.notice, 19) end
end
