local maths = require "std.lib.maths"

---@class Page
---@field page string
---@field title? string
---@field subject? any From the item that opened it.
---@field selected? integer

---@class PageFilling
---@field page string
---@field subject? any
---@field items MenuItem[] To add to.

---@class Pages: Component
---@field trail Page[] The open page comes last.
---@field home { x: number, y: number } Where the first page stands. The others are centred.
local Pages = component "Pages" {
  doc = "Shows pages one over another in its Menu. A page has the items that its siblings add at "
    .. "`fill_page { page, subject, items }`, and its rows. It is filled again after each choice. "
    .. "`close_page` goes back, `quit_game` quits, and leaving the first page sends `pages_left`.",
  requires = { "Menu" },
  props = {
    first = prop.string { default = "title", doc = "The page that it starts on." },
    title = prop.string { translated = true, doc = "That page's heading." },
    rows = prop.list {
      element = "Row",
      doc = "The pages' fixed items.",
      of = {
        name = prop.string { doc = "What patches, and other rows' `before`, know it by." },
        on = prop.list { of = "string", doc = "The pages that have it." },
        before = prop.list { of = "string", doc = "It stands above the rows of these names." },
        text = prop.string { default = "", translated = true, doc = "What it says." },
        value = prop.string { translated = true, doc = "Shown to the right." },
        help = prop.string { translated = true, doc = "Shown below the list while selected." },
        opens = prop.string { doc = "A page to open, which has its text as a title." },
        event = prop.string { doc = "Sent when it is chosen." },
        level = prop.string { doc = "Loaded when it is chosen." },
      },
    },
  },
  vars = { trail = {} },
}

function Pages:post_init()
  local menu = self.actor:get("Menu")
  self.home = { x = menu.x, y = menu.y }
  if menu.active then self:begin() end
end

function Pages:begin()
  self.trail = { { page = self.first, title = self.title } }
  self:refresh()
end

---@return Page?
function Pages:current()
  return self.actor:get("Menu").active and self.trail[#self.trail] or nil
end

---Fills the open page again, as after a setting has changed.
function Pages:refresh()
  local open, items = self.trail[#self.trail], {}
  if not open then return end
  self.actor:send("fill_page", { page = open.page, subject = open.subject, items = items })
  self.actor:send("page_filled", { open = open, items = items })
end

---@param items MenuItem[]
---@param row table
local function add_row(items, row)
  local item, place = {}, #items + 1
  for key, value in pairs(row) do item[key] = value end
  for index = #items, 1, -1 do
    if maths.contains(row.before, items[index].name) then place = index end
  end
  table.insert(items, place, item)
end

---@param event { open: Page, items: MenuItem[] }
function Pages:on_page_filled(event)
  local menu, open, items = self.actor:get("Menu"), event.open, event.items
  if open ~= self.trail[#self.trail] then return end
  for _, row in ipairs(self.rows) do
    if maths.contains(row.on, open.page) then add_row(items, row) end
  end
  local nested = #self.trail > 1
  local has_way_back = items[1] and items[1].event == "close_page"
  if nested and not has_way_back then
    table.insert(items, { text = locale.mark "Back", event = "close_page" })
  end
  menu.title = open.title --[[@as string]]
  menu.x, menu.y = nested and 0.5 or self.home.x, nested and 0.5 or self.home.y
  menu:set_items(items, open.selected or 1)
  if self.actor:has("Render") then self.actor:get("Render").visible = not nested end
end

---@param event { index: integer }
function Pages:on_menu_moved(event) self.trail[#self.trail].selected = event.index end

---Opens a page over the present one.
---@param page string
---@param title? string
---@param subject? any
function Pages:open(page, title, subject)
  table.insert(self.trail, { page = page, title = title, subject = subject })
  self:refresh()
end

---@param event { index: integer, item: MenuItem }
function Pages:on_menu_chosen(event)
  local item = event.item
  self:on_menu_moved(event)
  if item.opens then return self:open(item.opens, item.title or item.text, item.subject) end
  -- The item's own event is yet to be handled.
  self.actor:send("refresh_page")
end

function Pages:on_menu_adjusted() self.actor:send("refresh_page") end

function Pages:on_refresh_page() self:refresh() end

function Pages:on_close_page()
  if #self.trail == 1 then return self.actor:send("pages_left") end
  table.remove(self.trail)
  self:refresh()
end

function Pages:on_menu_back() self:on_close_page() end

function Pages:on_quit_game() world.quit() end

function Pages:on_changed()
  if self:current() then self:refresh() end
end

---A save may be from when the pages had other names.
function Pages:on_reload()
  if self:current() and self.trail[1].page ~= self.first then self:begin() end
end
