---A page is named by the event that fills it, such as `show_options`, whose handler calls `fill`.
---@class Pages: Component
---@field trail { page: string, selected: integer }[] The open page comes last.
---@field home { x: number, y: number } Where the first page stands. The others are centred.
local Pages = component "Pages" {
  doc = "Shows pages one over another in its Menu. An item with a `page` opens it.",
  requires = { "Menu" },
  props = { first = prop.string { doc = "The event that fills the first page." } },
  vars = { trail = {} },
}

function Pages:post_init()
  local menu = self.actor:get("Menu")
  self.home = { x = menu.x, y = menu.y }
  if menu.active then self:begin() end
end

function Pages:begin()
  self.trail = { { page = self.first } }
  self:refresh()
end

---Fills the open page again, as after a setting has changed.
function Pages:refresh() self.actor:send(self.trail[#self.trail].page) end

---@param title string?
---@param items table[] As for a Menu. Any page but the first gets a way back.
function Pages:fill(title, items)
  local menu, open = self.actor:get("Menu"), self.trail[#self.trail]
  local nested = #self.trail > 1
  local has_way_back = items[1] and items[1].event == "close_page"
  if nested and not has_way_back then
    table.insert(items, { text = "Back", event = "close_page" })
  end
  menu.title = title --[[@as string]]
  menu.x, menu.y = nested and 0.5 or self.home.x, nested and 0.5 or self.home.y
  menu:set_items(items, open.selected or 1)
  if self.actor:has("Render") then self.actor:get("Render").visible = not nested end
end

---@param event { index: integer }
function Pages:on_menu_moved(event) self.trail[#self.trail].selected = event.index end

---@param event { index: integer, item: { page: string? } }
function Pages:on_menu_chosen(event)
  self:on_menu_moved(event)
  if not event.item.page then return end
  table.insert(self.trail, { page = event.item.page })
  self:refresh()
end

function Pages:on_close_page()
  table.remove(self.trail)
  self:refresh()
end

function Pages:on_menu_back()
  if #self.trail > 1 then return self:on_close_page() end
  self.actor:send("pages_left")
end
