local maths = require "std.lib.maths"
local mod_settings = require "std.lib.mod_settings"
local screen = require "std.lib.screen"

---@class ModsPage: Component
---@field typing? MenuItem The row whose text is being typed.
---@field seen? string The `summary` that is on show.
local ModsPage = component "ModsPage" {
  doc = "Fills the page `mods`, and for each mod a page `mod`, whose subject is its id, with its "
    .. "settings, actions and problems. While the list is open, it looks for new mods.",
  requires = { "Pages" },
  props = { problem_color = prop.color { default = "#ff8a7a", doc = "That of what is wrong." } },
}

local LOOK_INTERVAL = 0.5
local MOST_PROBLEMS = 20
local VERSION = locale.mark "Version {version}"
local REJECTED =
  locale.mark "It is damaged, its mod.xml is missing or wrong, or it is a second copy of a mod."

---@param id string
---@return ModInfo?
local function find(id)
  for _, mod in ipairs(mods.list()) do
    if mod.id == id then return mod end
  end
end

---@param mod ModInfo
---@return string[]
local function problems_of(mod)
  local problems = { mod.problem and tr("Not loaded: {problem}", mod) }
  for _, message in ipairs(mod.messages) do
    if not (mod.problem and message.text:find(mod.problem, 1, true)) then
      local place = message.file:match(":(.*)") .. (message.line > 0 and ":" .. message.line or "")
      table.insert(problems, ("%s: %s: %s"):format(place, message.severity, message.text))
    end
  end
  return problems
end

---Differs whenever the list has changed.
---@return string
local function summary()
  local parts = mods.rejected()
  for _, mod in ipairs(mods.list()) do
    table.insert(parts, ("%s %s %s %s %d %d")
      :format(mod.title, mod.version, mod.description, mod.loaded, #mod.settings, #mod.messages))
  end
  return table.concat(parts, "\n")
end

---@param mod ModInfo
---@param text string
---@return MenuItem
function ModsPage:switch(mod, text)
  local problem = problems_of(mod)[1]
  return {
    text = text,
    value = mod.problem and locale.mark "Broken"
      or mod.forced and locale.mark "Always on"
      or mod.enabled and locale.mark "On"
      or locale.mark "Off",
    help = problem and "{problem}" or mod.description or VERSION,
    values = { problem = problem, version = mod.version, author = mod.author },
    color = problem and self.problem_color,
    mod = mod.id,
    adjust = not mod.forced and "flip_mod" or nil,
  }
end

---@param items MenuItem[]
function ModsPage:list_mods(items)
  for _, mod in ipairs(mods.list()) do
    local item = self:switch(mod, mod.title)
    item.opens, item.subject = "mod", mod.id
    table.insert(items, item)
  end
  for _, path in ipairs(mods.rejected()) do
    local name = path:match("[^/]*$")
    local item = { text = name, value = tr "Unusable", help = tr(REJECTED), translate = false }
    item.color = self.problem_color
    table.insert(items, item)
  end
  if items[1] then return end
  table.insert(items, {
    text = locale.mark "No mods yet",
    help = locale.mark "Put a mod’s zip in the game’s mods folder.",
  })
end

---@param items MenuItem[]
---@param mod ModInfo
function ModsPage:list_actions(items, mod)
  local controls = self.actor:get("ControlsPage")
  local listed = controls and mod.loaded and controls:listed() or {}
  for _, action in ipairs(mod.actions) do
    if maths.contains(listed, action) then
      table.insert(items, controls:row(action))
    elseif not mod.loaded then
      table.insert(items, { text = screen.title_of(action), value = "–", enabled = false })
    end
  end
end

---@param items MenuItem[]
---@param mod ModInfo
function ModsPage:describe(items, mod)
  local heading = mod.author and locale.mark "Version {version} by {author}" or VERSION
  local switch, problems = self:switch(mod, heading), problems_of(mod)
  switch.event, switch.help, switch.color = switch.adjust, mod.description, nil
  table.insert(items, switch)
  if problems[1] then
    table.insert(items, {
      text = locale.mark "Problems",
      value = tostring(#problems),
      help = "{problem}",
      values = { problem = problems[1] },
      color = self.problem_color,
      opens = "mod_problems",
      subject = mod.id,
    })
  end
  for _, setting in ipairs(mod.settings) do
    table.insert(items, mod_settings.row(mod, setting))
  end
  self:list_actions(items, mod)
  if mod.settings[1] then
    local text = locale.mark "Reset settings"
    table.insert(items, { text = text, event = "reset_settings", mod = mod.id })
  end
end

---@param items MenuItem[]
---@param mod ModInfo
function ModsPage:list_problems(items, mod)
  local problems, room, style = problems_of(mod), self.actor:get("Menu"):text_room()
  for index = 1, math.min(#problems, MOST_PROBLEMS) do
    for _, line in ipairs(screen.wrap(problems[index], room, style)) do
      table.insert(items, { text = line, prose = true, translate = false })
    end
  end
  if #problems <= MOST_PROBLEMS then return end
  table.insert(items, {
    text = locale.mark "And {count} more",
    values = { count = #problems - MOST_PROBLEMS },
  })
end

local FILLERS = { mods = "list_mods", mod = "describe", mod_problems = "list_problems" }

---@param event PageFilling
function ModsPage:on_fill_page(event)
  local filler = FILLERS[event.page]
  if not filler then return end
  self.seen = summary()
  if not self:time_left("look") then self:after(0, "look") end
  local mod = event.subject and find(event.subject)
  if mod or event.page == "mods" then self[filler](self, event.items, mod) end
end

function ModsPage:look()
  local open = self.actor:get("Pages"):current()
  if not (open and FILLERS[open.page]) then return end
  mods.rescan()
  self:after(0, "catch_up")
  self:after(LOOK_INTERVAL, "look")
end

---What happens to mods takes effect between ticks.
function ModsPage:catch_up()
  if summary() ~= self.seen then self.actor:send("refresh_page") end
end

---@param event { item: { mod: string } }
function ModsPage:on_flip_mod(event)
  local mod = find(event.item.mod)
  if not mod then return end
  mods.set_enabled(mod.id, not mod.enabled)
  self:after(0, "catch_up")
end

---@param item MenuItem
---@param value any
local function set(item, value)
  if find(item.mod) then mods.set_setting(item.setting.name, item.mod, value) end
end

---@param event { item: MenuItem, step: integer? }
function ModsPage:on_adjust_setting(event)
  set(event.item, mod_settings.next_value(event.item.setting, event.step))
end

---@param event { item: MenuItem }
function ModsPage:on_type_setting(event)
  self.typing = event.item
  local setting = event.item.setting
  self.actor:send("ask_text", { title = setting.title, text = setting.value })
end

---@param event { text: string? }
function ModsPage:on_text_entered(event)
  if self.typing and event.text then set(self.typing, event.text) end
  self.typing = nil
end

---@param event { item: { mod: string } }
function ModsPage:on_reset_settings(event)
  local mod = find(event.item.mod)
  if not mod then return end
  for _, setting in ipairs(mod.settings) do
    mods.set_setting(setting.name, mod.id, nil)
  end
end
