local activation = require "std.lib.activation"
local maths = require "std.lib.maths"
local menu_view = require "std.lib.menu_view"
local pause = require "std.lib.pause"

---@class MenuItem
---@field text? string
---@field value? string
---@field event? string
---@field level? string
---@field enabled? boolean True unless given.

---@class Menu: Switchable
---@field rows? MenuItem[] Set by `set_items`, in place of `items`.
---@field selected integer
---@field scroll integer How many rows are hidden above.
---@field opened_at? integer The tick at which it last opened or changed its items.
---@field chosen_at? integer The tick of the last choice or adjustment.
---@field pausing? boolean It has paused the world.
---@field held integer Ticks that a direction has been held.
---@field mouse_x? number
---@field mouse_y? number
local Menu = component "Menu" {
  doc = "A list to choose from by keyboard, gamepad or mouse. It tags its actor `ui`. Sends "
    .. "`menu_moved`, `menu_chosen` and the item's own event, and `menu_adjusted { step }` for "
    .. "left and right, each with `index` and `item`; and `menu_back`, `menu_opened` and "
    .. "`menu_closed`. A script changes the list with `menu:set_items(items, selected)`.",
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
    toggle = prop.string { doc = "An action that opens and closes it, such as `pause`." },
    pauses = prop.boolean { default = false, doc = "The world is paused while it is open." },
    active = activation.prop "It is open",
  },
  vars = { selected = 1, scroll = 0, held = 0 },
}

activation.install(Menu)

-- In ticks: a direction that is held repeats.
local REPEAT_DELAY, REPEAT_INTERVAL = 24, 6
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
  local scroll = maths.clamp(self.scroll, self.selected - self.max_rows, self.selected - 1)
  self.scroll = maths.clamp(scroll, 0, math.max(#list - self.max_rows, 0))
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
  world.load_level(item.level)
end

---@param index integer
---@param step integer
function Menu:move_to(index, step)
  local before = self.selected
  self:select(index, step)
  if self.selected ~= before then self:announce("menu_moved") end
end

---@param negative string
---@param positive string
---@return integer step -1, 0 or 1.
function Menu:nudge(negative, positive)
  local repeats = self.held >= REPEAT_DELAY and self.held % REPEAT_INTERVAL == 0
  local asked = repeats and input.down or input.pressed
  return (asked(positive) and 1 or 0) - (asked(negative) and 1 or 0)
end

function Menu:read_directions()
  local holding = input.axis(self.up, self.down) ~= 0 or input.axis(self.left, self.right) ~= 0
  self.held = holding and self.held + 1 or 0
  local down, right = self:nudge(self.up, self.down), self:nudge(self.left, self.right)
  if down ~= 0 then
    self:move_to(self.selected + down, down)
  elseif right ~= 0 then
    self.chosen_at = world.tick()
    self:announce("menu_adjusted", right)
  end
end

---@return boolean clicked On an item that can be chosen.
function Menu:read_mouse()
  local x, y = input.mouse()
  local settled = not self.chosen_at or world.tick() - self.chosen_at > SETTLING
  local moved = settled and self.mouse_x and (x ~= self.mouse_x or y ~= self.mouse_y)
  local clicked = input.control() == "key:MouseLeft"
  self.mouse_x, self.mouse_y = x, y
  local index = (moved or clicked) and menu_view.row_at(self, x, y)
  if not index or self:list()[index].enabled == false then return false end
  self:move_to(index, 1)
  return clicked
end

---@param actions string[]
---@return boolean
local function any_pressed(actions)
  for _, action in ipairs(actions) do
    if input.pressed(action) then return true end
  end
  return false
end

function Menu:read_input()
  -- The press that opened it must not also choose from it.
  if self.opened_at == world.tick() then return end
  self:read_directions()
  if self:read_mouse() or any_pressed(self.confirm) then return self:choose() end
  if any_pressed(self.back) or (self.toggle and input.pressed(self.toggle)) then
    self:announce("menu_back")
    if self.toggle then self:on_deactivate() end
  end
end

Menu.states = {
  initial = "starting",
  starting = { enter = Menu.refresh },
  idle = {},
  closed = {
    update = function(self)
      if input.pressed(self.toggle) then self:on_activate() end
    end,
  },
  open = {
    enter = function(self)
      self.opened_at, self.mouse_x = world.tick(), nil
      self.actor:send("menu_opened")
    end,
    update = Menu.read_input,
    exit = function(self) self.actor:send("menu_closed") end,
  },
}

function Menu:draw_ui()
  if self.active then menu_view.draw(self) end
end
