local activation = require "std.lib.activation"
local campaign = require "std.lib.campaign"
local focus = require "std.lib.focus"
local maths = require "std.lib.maths"
local menu_input = require "std.lib.menu_input"
local menu_view = require "std.lib.menu_view"
local pause = require "std.lib.pause"

---@class MenuItem
---@field text? string
---@field value? string
---@field event? string
---@field level? string
---@field adjust? string Sent with `step`, -1 or 1, by left, right and the arrows round the value.
---@field help? string Shown below the list while it is selected.
---@field color? Color
---@field prose? boolean It is a line of running text.
---@field [string] any
---@field enabled? boolean True unless given.

---@class Menu: Switchable
---@field rows? MenuItem[] Set by `set_items`, in place of `items`.
---@field selected integer
---@field scroll integer How many rows are hidden above.
---@field opened_at? integer The tick at which it last opened or changed its items.
---@field chosen_at? integer The tick of the last choice or adjustment.
---@field pausing? boolean It has paused the world.
---@field held integer Ticks that a direction has been held.
---@field repeating? Intent That direction.
---@field covered? boolean A prompt is drawn in its place.
---@field mouse_x? number
---@field mouse_y? number
local Menu = component "Menu" {
  doc = "A list to choose from by keyboard, gamepad or mouse. It tags its actor `ui`. Sends "
    .. "`menu_moved`, `menu_chosen` and the item's own event, and `menu_adjusted { step }` for "
    .. "left and right, each with `index` and `item`; and `menu_back`, `menu_opened` and "
    .. "`menu_closed`. Of several open menus, the last to open reads the input. "
    .. "A script changes the list with `menu:set_items(items, selected)`.",
  phase = "late",
  props = menu_view.props {
    items = prop.list {
      element = "Item",
      doc = "The choices.",
      of = {
        text = prop.string { default = "", doc = "What it says." },
        value = prop.string { doc = "A setting, shown to the right." },
        event = prop.string { doc = "Sent when it is chosen. `deactivate` closes the menu." },
        level = prop.string { doc = "Loaded when it is chosen." },
        enabled = prop.boolean { default = true, doc = "It can be chosen." },
      },
    },
    up = prop.string { default = "up", doc = "The action that moves up." },
    down = prop.string { default = "down", doc = "The action that moves down." },
    left = prop.string { default = "left", doc = "The action that adjusts an item downwards." },
    right = prop.string { default = "right", doc = "The action that adjusts an item upwards." },
    confirm = prop.list { of = "string", default = { "jump" }, doc = "Actions that choose." },
    back = prop.list {
      of = "string",
      default = { "attack", "pause" },
      doc = "Actions that send `menu_back`, and close a menu that has a `toggle`.",
    },
    fixed_controls = prop.boolean {
      default = false,
      doc = "The arrows, Return, Escape, the D-pad, A and B work it, whatever is remapped.",
    },
    toggle = prop.string { doc = "An action that opens and closes it, such as `pause`." },
    pauses = prop.boolean { default = false, doc = "The world is paused while it is open." },
    active = activation.prop "It is open",
  },
  vars = { selected = 1, scroll = 0, held = 0 },
}

activation.install(Menu)

-- In ticks. A choice such as full screen moves the window under a mouse that is lying still.
local SETTLING = 30

---@return MenuItem[]
function Menu:list()
  return self.rows or self.items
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
  local shown = math.max(menu_view.lay_out(self).shown, 1)
  local scroll = maths.clamp(self.scroll, self.selected - shown, self.selected - 1)
  self.scroll = maths.clamp(scroll, 0, math.max(#list - shown, 0))
end

---@param items MenuItem[]
---@param selected? integer It stays where it is unless given.
function Menu:set_items(items, selected)
  self.rows, self.opened_at = items, world.tick()
  self:select(math.min(selected or self.selected, #items), 1)
end

---@param pausing boolean
function Menu:hold_world(pausing)
  if pausing == (self.pausing or false) then return end
  self.pausing = pausing
  if pausing then pause.hold(self) else pause.release(self) end
end

function Menu:refresh()
  self:hold_world(self.active and self.pauses)
  self:select(math.min(self.selected, #self:list()), 1)
  self:go(self.active and "open" or self.toggle and "closed" or "idle")
end

function Menu:post_init()
  self.actor:add_tag("ui")
end

function Menu:on_destroy()
  self:hold_world(false)
  focus.release(self)
end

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

---@param index integer
---@param step integer
function Menu:move_to(index, step)
  local before = self.selected
  self:select(index, step)
  if self.selected ~= before then self:announce("menu_moved") end
end

---@param step integer
function Menu:adjust(step)
  local item = self:list()[self.selected]
  self.chosen_at = world.tick()
  self:announce("menu_adjusted", step)
  if item and item.adjust and item.enabled ~= false then self:announce(item.adjust, step) end
end

---@param step integer
function Menu:scroll_by(step)
  local index = self.selected + step
  if self:list()[index] then self:move_to(index, step) end
end

---@param clicked boolean
function Menu:read_mouse(clicked)
  local x, y = input.mouse()
  local settled = not self.chosen_at or world.tick() - self.chosen_at > SETTLING
  local moved = settled and self.mouse_x and (x ~= self.mouse_x or y ~= self.mouse_y)
  self.mouse_x, self.mouse_y = x, y
  if not (moved or clicked) then return end
  local index, step = menu_view.row_at(self, x, y)
  if not index or self:list()[index].enabled == false then return end
  self:move_to(index, 1)
  if not clicked then return end
  if step then self:adjust(step) else self:choose() end
end

function Menu:go_back()
  self:announce("menu_back")
  if self.toggle then self:on_deactivate() end
end

---One that is always on show, and pauses nothing, does not keep another from opening.
---@return boolean
function Menu:uses_press()
  return (self.pauses or self.toggle ~= nil) and menu_input.pressed(self) ~= nil
end

local RESPONSES = {
  up = function(self) self:move_to(self.selected - 1, -1) end,
  down = function(self) self:move_to(self.selected + 1, 1) end,
  left = function(self) self:adjust(-1) end,
  right = function(self) self:adjust(1) end,
  scroll_up = function(self) self:scroll_by(-1) end,
  scroll_down = function(self) self:scroll_by(1) end,
  confirm = function(self) self:choose() end,
  back = function(self) self:go_back() end,
}

function Menu:read_input()
  -- The press that opened it must not also choose from it.
  if self.opened_at == world.tick() or not focus.has(self) then return end
  local intent = menu_input.read(self)
  self:read_mouse(intent == "click")
  if RESPONSES[intent] then RESPONSES[intent](self) end
end

Menu.states = {
  initial = "starting",
  starting = { enter = Menu.refresh },
  idle = {},
  closed = {
    update = function(self)
      if input.pressed(self.toggle) and not focus.uses_press() then self:on_activate() end
    end,
  },
  open = {
    enter = function(self)
      self.opened_at, self.mouse_x = world.tick(), nil
      focus.take(self)
      self.actor:send("menu_opened")
    end,
    update = function(self) self:read_input() end,
    exit = function(self)
      focus.release(self)
      self.actor:send("menu_closed")
    end,
  },
}

function Menu:draw_ui()
  if self.active and not self.covered then menu_view.draw(self) end
end
