---How interfaces look and sound, and which actions work them.
local theme = {}

---@param default integer
---@param doc string
local function color(default, doc) return prop.color { default = default, doc = doc } end

---@param name string
local function direction(name)
  return prop.string { default = name, doc = ("The action that moves %s."):format(name) }
end

---@type table<string, any>
theme.props = {
  color = color(0xd8d4e4ff, "The colour of text."),
  selected_color = color(0xffd75eff, "The colour of what has the focus."),
  disabled_color = color(0x6f6a80ff, "The colour of what cannot be chosen."),
  title_color = color(0xffffffff, "The colour of titles."),
  panel_color = color(0x14101ce6, "The colour of panels."),
  border_color = color(0x6f6a80ff, "The colour of borders."),
  panel_image = prop.image { doc = "A frame for panels, in place of those two colours." },
  button_image = prop.image { doc = "A frame for buttons, cells and text fields." },
  selected_image = prop.image { doc = "The frame of one that has the focus." },
  border = prop.integer { default = 4, min = 0, doc = "Pixels round a frame that do not stretch." },
  font = prop.string { doc = "Fonts, as for `draw.text`, if not the game's own." },
  font_size = prop.integer { default = 0, min = 0, max = 512, doc = "In pixels, unless 0." },
  padding = prop.integer { default = 8, min = 0, doc = "Pixels inside a panel's edges." },
  gap = prop.integer { default = 4, min = 0, doc = "Pixels between two widgets." },
  scale = prop.integer {
    default = 0,
    min = 0,
    max = 8,
    doc = "Magnifies it all. At 0, it suits the screen's size.",
  },
  mirrors = prop.boolean { default = true, doc = "It is mirrored in a right-to-left language." },
  move_sound = prop.sound { doc = "Plays as the focus moves, or a value changes." },
  choose_sound = prop.sound { doc = "Plays at a choice." },
  back_sound = prop.sound { doc = "Plays on going back, and at a choice that is disabled." },
  up = direction "up",
  down = direction "down",
  left = direction "left",
  right = direction "right",
  confirm = prop.list { of = "string", default = { "jump" }, doc = "Actions that choose." },
  back = prop.list { of = "string", default = { "attack" }, doc = "Actions that go back." },
}

---@class Theme: Component
component "Theme" {
  doc = "How menus, dialogue and interfaces look and sound, and which actions work them: those of "
    .. "its own actor or, if that is tagged `theme`, the whole game's.",
  props = theme.props,
}

---@param name string
---@param value any
---@return boolean
local function is_default(name, value)
  local default = theme.props[name].default
  if type(value) == "table" then return table.concat(value, " ") == table.concat(default, " ") end
  return value == nil or value == default
end

---@param settings table<string, any>
---@param layer? Component Its properties that are not at their defaults are laid on top.
local function lay_over(settings, layer)
  if not layer then return end
  for name in pairs(theme.props) do
    if not is_default(name, layer[name]) then settings[name] = layer[name] end
  end
end

---@param settings table<string, any>
---@param owner WidgetOwner
local function lay_owner_over(settings, owner)
  if owner.opener and owner.opener.actor:alive() then lay_owner_over(settings, owner.opener) end
  lay_over(settings, owner.actor:get("Theme"))
  lay_over(settings, owner)
end

---The game's theme, under that of whatever opened this owner, under the owner's own.
---@param owner WidgetOwner
---@return Theme
function theme.of(owner)
  local settings, games = {}, world.first("theme")
  for name, declared in pairs(theme.props) do
    settings[name] = declared.default
  end
  lay_over(settings, games and games:get("Theme"))
  lay_owner_over(settings, owner)
  return settings
end

return theme
