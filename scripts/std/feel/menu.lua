local View = require "std.ui.view"
local campaign = require "std.lib.campaign"
local fields = require "std.ui.fields"
local intents = require "std.ui.intents"
local navigation = require "std.ui.navigation"
local opening = require "std.ui.opening"
local paint = require "std.ui.paint"
local themes = require "std.ui.theme"
local ui = require "std.lib.ui"

---@class MenuItem: Item
---@field level? string
---@field prose? boolean It is a line of running text.

---@param doc string
---@return number
local function share(doc) return prop.number { default = 0.5, min = 0, doc = doc } end

---@class Menu: Openable
---@field rows? MenuItem[] Set by `set_items`, in place of `items`.
---@field selected integer
---@field scroll integer How many rows are hidden above.
---@field covered? boolean A prompt is drawn in its place.
local Menu = component "Menu" {
  doc = "A list to choose from by keyboard, gamepad or mouse. It tags its actor `ui`. Sends "
    .. "`menu_moved`, `menu_chosen` and the item's own event, and `menu_adjusted { step }` for "
    .. "left and right, each with `index` and `item`; and `menu_back`, `menu_opened` and "
    .. "`menu_closed`. Of several open menus, the last to open reads the input. "
    .. "A script changes the list with `menu:set_items(items, selected)`. A colour or an action "
    .. "that is left at its default follows the `Theme`.",
  phase = "late",
  props = opening.props {
    items = prop.list {
      element = "Item",
      doc = "The choices.",
      of = {
        text = prop.string { default = "", translated = true, doc = "What it says." },
        value = fields.text "A setting, shown to the right.",
        event = prop.string { doc = "Sent when it is chosen. `deactivate` closes the menu." },
        level = prop.string { doc = "Loaded when it is chosen." },
        enabled = fields.enabled,
      },
    },
    title = fields.text "A heading above the items.",
    x = share "Its centre: a share of the screen's width or, past 1, pixels.",
    y = share "Its centre: a share of the screen's height or, past 1, pixels.",
    width = fields.size "Its least width; it grows to fit.",
    max_rows = prop.integer { default = 9, min = 1, doc = "It scrolls past this many items." },
    scale = prop.integer {
      default = 1,
      min = 0,
      max = 8,
      doc = "Magnifies it. At 0, it follows the theme, which suits the screen's size.",
    },
    color = themes.props.color,
    selected_color = themes.props.selected_color,
    disabled_color = themes.props.disabled_color,
    title_color = themes.props.title_color,
    panel_color = themes.props.panel_color,
    border_color = themes.props.border_color,
    font = themes.props.font,
    up = themes.props.up,
    down = themes.props.down,
    left = themes.props.left,
    right = themes.props.right,
    confirm = themes.props.confirm,
    back = prop.list {
      of = "string",
      default = { "attack", "pause" },
      doc = "Actions that send `menu_back`, and close a menu that has a `toggle`.",
    },
    fixed_controls = fields.flag(
      "The arrows, Return, Escape, the D-pad, A and B work it, whatever is remapped."),
  },
  vars = { selected = 1, scroll = 0 },
}

opening.install(Menu)

local NARROWEST, WIDEST = 96, 340
local STEPS = { left = -1, right = 1 }

---@return MenuItem[]
function Menu:list()
  return self.rows or self.items
end

---Its widgets are made anew from its properties each time.
---@return View
---@return Widget list
function Menu:view()
  local items, align, has_help = self:list(), "center", false
  for _, item in ipairs(items) do
    if item.value or item.prose then align = "left" end
    has_help = has_help or item.help ~= nil
  end
  local list = ui.List { name = "menu", items = items, selected = self.selected }
  list.scroll = self.scroll
  list.rows, list.align, list.skips_disabled = math.min(#items, self.max_rows), align, true
  local panel = ui.Panel {
    title = self.title,
    x = self.x,
    y = self.y,
    list,
    ui.Text { from = "help", tone = "faint", align = "center", visible = has_help },
  }
  local view = View.new(self, { panel })
  panel.max_width = self.scale == 0 and view:for_font(WIDEST) or 0
  panel.min_width = math.max(self.width / view.scale, self.scale == 0 and NARROWEST or 0)
  return view, list
end

---The most pixels that a row's text can have, unmagnified.
---@return number
---@return TextOptions style
function Menu:text_room()
  local view = self:view()
  local widest = math.min(view.width, view:for_font(WIDEST))
  return widest - 2 * view.theme.padding - 3 * paint.CURSOR, view.style
end

---Selects the first item that can be chosen, going one way from an index and wrapping round.
---@param index integer
---@param step integer
function Menu:select(index, step)
  local list = self:list()
  for offset = 0, #list - 1 do
    local candidate = (index - 1 + offset * step) % #list + 1
    if list[candidate].enabled ~= false then
      self.selected = candidate
      break
    end
  end
  self.scroll = self:view():arrange().roots[1].children[1].scroll
end

function Menu:keep_selection() self:select(math.min(self.selected, #self:list()), 1) end

---@param items MenuItem[]
---@param selected? integer It stays where it is unless given.
function Menu:set_items(items, selected)
  self.rows, self.opened_at, self.selected = items, world.tick(), selected or self.selected
  self:keep_selection()
end

function Menu:on_changed() self:keep_selection() end

function Menu:opened()
  self:keep_selection()
  self.actor:send("menu_opened")
end

function Menu:closed() self.actor:send("menu_closed") end

---@param name string
---@param step? integer
function Menu:announce(name, step)
  self.actor:send(name, { index = self.selected, item = self:list()[self.selected], step = step })
end

function Menu:choose()
  local item = self:list()[self.selected]
  if not item or item.enabled == false then return end
  self.chosen_at = world.tick()
  self:announce("menu_chosen")
  if item.event then self:announce(item.event) end
  if not item.level then return end
  self:on_deactivate()
  campaign.enter(item.level)
end

---@param step integer
function Menu:adjust(step)
  local item = self:list()[self.selected]
  self.chosen_at = world.tick()
  self:announce("menu_adjusted", step)
  if item and item.adjust and item.enabled ~= false then self:announce(item.adjust, step) end
end

---@param what Happening
---@param event table
function Menu:hear(what, event)
  if event.index then self.selected, self.scroll = event.index, event.widget.scroll end
  if what == "moved" then
    self:announce("menu_moved")
  elseif what == "chosen" then
    self:choose()
  elseif what == "adjusted" then
    self:adjust(event.step)
  elseif what == "back" then
    self:announce("menu_back")
    if self.toggle then self:on_deactivate() end
  end
end

---Whether this tick's press is one that works it.
---@return boolean
function Menu:is_pressed() return intents.pressed(self, themes.of(self)) ~= nil end

---One that is always on show, and pauses nothing, does not keep another from opening.
---@return boolean
function Menu:uses_press() return (self.pauses or self.toggle ~= nil) and self:is_pressed() end

function Menu:read_input()
  local view, list = self:view()
  local intent = intents.read(self, view.theme)
  local step = STEPS[view:reflect_side(intent)]
  if step then return view:report("adjusted", nil, { step = step }) end
  navigation.respond(view, intent)
  if self.opened_at ~= world.tick() then self.scroll = list.scroll end
end

function Menu:draw_ui()
  if opening.shows(self) and not self.covered then self:view():draw() end
end
