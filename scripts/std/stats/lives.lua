local body = require "std.lib.body"
local inventory = require "std.lib.inventory"
local players = require "std.lib.players"

---@class Lives: Component
---@field return_x number Where it respawns.
---@field return_y number
---@field is_out? boolean It has lain dead for its delay, with no life left.
---@field at_start? boolean That place is still where the level put it.
local Lives = component "Lives" {
  doc = "Counts deaths in `world.data.lives`. Brings its actor back at the last `checkpoint "
    .. "{ x, y }` and sends `revive` and `respawned`, or with no life left sends `game_over`. "
    .. "Players share the lives, and the game is over when the last of them has none.",
  props = {
    count = prop.integer { default = 3, min = 0, doc = "Lives in a new game; 0 is endless." },
    delay = prop.number { default = 1, min = 0, doc = "Seconds that it lies dead." },
  },
}

function Lives:return_here()
  local x, y = self.actor:position()
  local placed_x, placed_y = self.actor:placement()
  self.return_x, self.return_y = x, y
  self.at_start = x == placed_x and y == placed_y or nil
end

---An edit may have moved the start.
function Lives:on_placed()
  local x, y = self.actor:placement()
  if self.at_start and x and y then self.return_x, self.return_y = x, y end
end

---@param event { x: number, y: number }
function Lives:on_shifted(event)
  self.return_x, self.return_y = self.return_x + event.x, self.return_y + event.y
  self:on_placed()
end

Lives.on_reload = Lives.on_placed
Lives.on_any_level_loaded = Lives.return_here

function Lives:post_init()
  if self.count > 0 and (world.data.lives or 0) <= 0 then world.data.lives = self.count end
  self:return_here()
  self.actor:send("keep")
end

function Lives:on_destroy()
  self.actor:send("stop_keeping")
end

---@param event { x: number?, y: number? } Where it is now, unless given.
function Lives:on_checkpoint(event)
  if not (event.x and event.y) then return self:return_here() end
  self.return_x, self.return_y, self.at_start = event.x, event.y, nil
end

function Lives:on_died()
  if self.count > 0 then inventory.add_lives(-1) end
  self:after("delay", "respawn")
end

function Lives:on_revived()
  self.is_out = nil
  self:cancel("respawn")
end

---@param actor ActorId
---@return Lives[]
local function of_everyone(actor)
  local all = {}
  for _, player in ipairs(actor:has_tag("player") and players.with_others(actor) or { actor }) do
    all[#all + 1] = player:get("Lives")
  end
  return all
end

---While another plays on, it waits for them to win a life.
function Lives:stay_out()
  self.is_out = true
  local everyone = of_everyone(self.actor)
  for _, lives in ipairs(everyone) do
    if not lives.is_out then return self:after("delay", "respawn") end
  end
  for _, lives in ipairs(everyone) do
    lives.is_out = nil
    lives:cancel("respawn")
  end
  self.actor:send("game_over")
end

function Lives:respawn()
  local actor = self.actor
  if self.count > 0 and world.data.lives == 0 then return self:stay_out() end
  local own = body.of(actor)
  if own then own.vx, own.vy = 0, 0 end
  actor:set_position(self.return_x, self.return_y)
  actor:send("revive")
  actor:send("respawned")
end
