local body = require "std.lib.body"
local combat = require "std.lib.combat"
local maths = require "std.lib.maths"
local players = require "std.lib.players"

---@class Party: Component
---@field members table<integer, ActorId> The actors of the players after the first.
---@field seen_at table<integer, number> When each was last in the picture.
local Party = component "Party" {
  doc = "For a global actor. Spawns an actor beside the first player for each who joins, and "
    .. "removes it when they leave. Sends it `joined { player }` and `left { player }`.",
  phase = "late",
  props = {
    prototypes = prop.list {
      of = "string",
      doc = "What the second, third and fourth player are. The same as the first, if left out.",
    },
    leave_action = prop.string { default = "join", doc = "A player who presses it leaves." },
    catch_up = prop.number {
      default = 1,
      min = 0,
      doc = "Seconds out of the picture after which a player is put beside another, unless 0.",
    },
  },
}

function Party:init()
  self.members, self.seen_at = {}, {}
end

---@param actor ActorId
---@return boolean
local function is_in_view(actor)
  local x, y = actor:position()
  local left, top, right, bottom = camera.view()
  return x >= left and x <= right and y >= top and y <= bottom
end

local GAP = 4

---Seen from above, one would hide the other. From the side, the next place may be over a pit.
---@param actor ActorId
local function step_aside(actor)
  if not body.is_weightless(actor) then return end
  local x, y = actor:position()
  local width = body.size(actor)
  if not physics.raycast(x, y, x + width * 1.5 + GAP, y) then
    actor:set_position(x + width + GAP, y)
  end
end

---@param actor ActorId
local function bring_to_friend(actor)
  local friend = players.living_friend(actor)
  if not friend then return end
  local own = body.of(actor)
  if own then own.vx, own.vy = 0, 0 end
  actor:set_position(friend:position())
  step_aside(actor)
  actor:send("teleported", { from = friend })
end

---@param number integer
function Party:admit(number)
  local first = players.actor(1)
  if not first then return end
  local x, y = (combat.is_dead(first) and players.living_friend(first) or first):position()
  local prototype = self.prototypes[number - 1] or first:type()
  local actor = players.actor(number)
  if not actor then
    actor = world.spawn(prototype, x, y)
    step_aside(actor)
  end
  players.assign(actor, number)
  self.members[number], self.seen_at[number] = actor, world.time()
  actor:send("joined", { player = number })
end

---@param number integer
function Party:see_off(number)
  self.members[number]:send("left", { player = number })
  self.members[number]:destroy()
  self.members[number], self.seen_at[number] = nil, nil
end

---@param number integer
function Party:look_after(number)
  local actor, now = self.members[number], world.time()
  if self.leave_action ~= "" and input.pressed(self.leave_action, number) then
    input.dismiss(number)
  end
  if self.catch_up == 0 or not actor:alive() or combat.is_dead(actor) or is_in_view(actor) then
    self.seen_at[number] = now
  elseif now - self.seen_at[number] >= self.catch_up then
    self.seen_at[number] = now
    bring_to_friend(actor)
  end
end

function Party:update()
  local present = input.players()
  for number = 2, 4 do
    local is_playing, member = maths.contains(present, number), self.members[number]
    if is_playing and member then
      self:look_after(number)
    elseif is_playing then
      self:admit(number)
    elseif member then
      self:see_off(number)
    end
  end
end

---Those who were not carried along are spawned again. The level may have no place for the rest.
function Party:on_any_level_loaded()
  for number, actor in pairs(self.members) do
    if not actor:alive() then
      self.members[number] = nil
    elseif not actor:placement() then
      bring_to_friend(actor)
    end
  end
end

---A checkpoint that is far behind would take the picture away from those who play on.
---@param actor? ActorId
function Party:on_any_respawned(_, actor)
  if self.catch_up > 0 and actor and actor:has_tag("player") and not is_in_view(actor) then
    bring_to_friend(actor)
  end
end
