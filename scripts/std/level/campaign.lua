local transition = require "std.lib.transition"

---@class Insertion
---@field file string
---@field before string
---@field from? string
---@field at? string

---@class Stop
---@field file string
---@field at? string

---@class Campaign: Component
---@field ahead Stop[] What is left of the way to where an Exit led, with the present level first.
---@field visited string[] The latest first.
---@field carries? boolean The last Exit took the player along.
local Campaign = component "Campaign" {
  doc = "Puts more levels on the way to those that Exits and Menus lead to. If the mod that has "
    .. "the present level is taken away, also from a save, it goes on to the next or else back to "
    .. "the last. It belongs on a global actor.",
  props = {
    levels = prop.list {
      element = "Insert",
      key = "file",
      doc = "The levels to insert. Several before one level are played in this order.",
      of = {
        file = prop.string { doc = "The level's path. Its Exit needs no `level`." },
        before = prop.string { doc = "The level that it comes before." },
        from = prop.string { doc = "It is only on the way from this level, if given." },
        at = prop.string { doc = "The name of the actor there at which a carried player appears." },
      },
    },
  },
  vars = { ahead = {}, visited = {} },
}

---Paths ignore letter case and the direction of slashes.
---@param path? string
---@param other? string
---@return boolean
local function same(path, other)
  if not (path and other) then return false end
  return (path:lower():gsub("\\", "/")) == (other:lower():gsub("\\", "/"))
end

---@param stops { file: string }[]
---@param level? string
---@return integer?
local function index_of(stops, level)
  for index, stop in ipairs(stops) do
    if same(stop.file, level) then return index end
  end
end

---@param level? string
---@return Insertion?
function Campaign:insertion_of(level)
  return self.levels[index_of(self.levels, level)] --[[@as Insertion?]]
end

---The level that the player left to come into the inserted ones.
---@return string?
function Campaign:origin()
  for _, level in ipairs(self.visited) do
    if not self:insertion_of(level) then return level end
  end
end

---Adds the levels that come before a stop, with any that come before those, and then the stop.
---@param way Stop[]
---@param stop Stop
---@param seen table<Insertion, true>
function Campaign:add_way_to(way, stop, seen)
  for _, inserted in ipairs(self.levels) do
    local applies = same(inserted.before, stop.file) and not seen[inserted]
      and (not inserted.from or same(inserted.from, self:origin()))
    if applies and inserted.file and world.has_level(inserted.file) then
      seen[inserted] = true
      self:add_way_to(way, { file = inserted.file, at = inserted.at }, seen)
    end
  end
  table.insert(way, stop)
end

---@param level string
---@param options { carry?: ActorId[], at?: string, transition?: TransitionLook }
function Campaign:enter(level, options)
  local way, onward = {}, {}
  local planned = index_of(self.ahead, level)
  local is_under_way = planned and planned > 1
  local at = options.at or is_under_way and self.ahead[planned].at or nil
  self:add_way_to(way, { file = level, at = at }, {})
  local here = index_of(way, world.level())
  local first = here and math.min(here + 1, #way) or 1
  table.move(way, first, #way, 1, onward)
  if is_under_way then table.move(self.ahead, planned + 1, #self.ahead, #onward + 1, onward) end
  self.ahead, self.carries = onward, options.carry ~= nil
  transition.load_level(onward[1].file,
    { carry = options.carry, at = onward[1].at, transition = options.transition or "none" })
end

function Campaign:on_any_level_loaded()
  local level = world.level()
  if not level then return end
  local visited = { level }
  for _, earlier in ipairs(self.visited) do
    if not same(earlier, level) then table.insert(visited, earlier) end
  end
  self.visited = visited
end

Campaign.post_init = Campaign.on_any_level_loaded

---Where to go from a level that has gone.
---@param lost string
---@return Stop?
function Campaign:refuge(lost)
  for index = (index_of(self.ahead, lost) or #self.ahead) + 1, #self.ahead do
    if world.has_level(self.ahead[index].file) then return self.ahead[index] end
  end
  for _, level in ipairs(self.visited) do
    if world.has_level(level) then return { file = level } end
  end
end

function Campaign:leave_lost_level()
  local level = self.visited[1]
  local stop = level and not world.has_level(level) and self:refuge(level)
  if not stop then return end
  local carry = self.carries and world.tagged("player") or nil
  world.load_level(stop.file, { carry = carry, at = stop.at })
end

function Campaign:on_reload() self:leave_lost_level() end

---A mod that is turned off takes its insertions with it.
function Campaign:on_changed() self:leave_lost_level() end
