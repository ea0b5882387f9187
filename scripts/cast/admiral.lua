local body = require "std.lib.body"

---Each of his three phases has its own attack, and each attack leaves him dazed. His shell turns
---blades at any other time.
---@class Admiral: Component
---@field mover Mover
local Admiral = component "Admiral" {
  doc = "The boss: slams the deck, then bombards and charges, then leaps.",
  requires = { "Mover", "Health", "Hazard", "Phases", "Ranged" },
  phase = "ai",
  props = {
    walk_speed = 42,
    charge_speed = 170,
    leap_height = 78,
    warning = prop.number { default = 0.7, min = 0, doc = "Seconds that he rears before a blow." },
    dazed_time = prop.number { default = 2.4, min = 0, doc = "Seconds that he can be hurt." },
    wave = prop.prototype "Shockwave",
    minion = prop.prototype "Deckhand",
  },
}

local ATTACKS = { "slamming", "bombarding", "leaping" }
local SHELLS = { "enemies/admiral_1", "enemies/admiral_2", "enemies/admiral_3" }

function Admiral:post_init()
  self.mover = self.actor:get("Mover")
  self:set_armour(true)
end

---@param armoured boolean
function Admiral:set_armour(armoured)
  local health = self.actor:get("Health")
  health.immune = armoured and { "explosion", "blade", "stomp" } or { "explosion" }
end

---@return integer
function Admiral:current_phase() return math.min(self.actor:get("Phases").number, #ATTACKS) end

---Turns to the player.
---@return number offset How far to his right they are.
function Admiral:face_player()
  local player = world.first("player")
  local offset = player and player:position() - self.actor:position() or 0
  self.actor:set_facing(offset)
  return offset
end

function Admiral:rear()
  self.mover.vx = 0
  self:face_player()
  self.actor:send("rear")
  wait("warning")
end

---Strikes the deck, and sends a wave each way.
function Admiral:slam()
  local x, y = self.actor:position()
  self.mover.vx = 0
  self.actor:send("slam")
  for side = -1, 1, 2 do
    local wave = world.spawn(self.wave, x + side * 20, y + self.mover.height / 2 - 7)
    wave:send("launch", { dx = side, source = self.actor, team = "enemy" })
  end
  wait(0.35)
end

---@param self Admiral
local function stalk_and_slam(self)
  self:face_player()
  self.actor:send("run")
  self.mover.vx = self.actor:facing() * self.walk_speed
  wait_for("hit_wall", 1.6)
  self:rear()
  self:slam()
  return "dazed"
end

---@param self Admiral
local function bombard_and_charge(self)
  for _ = 1, 3 do
    self.actor:send("rear")
    self.actor:send("use_ranged")
    wait(0.25)
    self.actor:send("idle")
    wait(0.6)
  end
  self:rear()
  self.actor:send("run")
  self.mover.vx = self.actor:facing() * self.charge_speed
  wait_for("hit_wall", 3)
  self.mover.vx = 0
  self.actor:send("slam")
  return "dazed"
end

---@param self Admiral
local function leap_thrice(self)
  for _ = 1, 3 do
    self:rear()
    body.throw(self.mover, self.leap_height)
    local flight = -2 * self.mover.vy / world.gravity
    self.mover.vx = self:face_player() / flight
    self.actor:send("jump")
    wait_for("landed", 2)
    self:slam()
  end
  return "dazed"
end

function Admiral:burst()
  local x, y = self.actor:position()
  world.spawn("SmallBlast", x + math.random(-30, 30), y + math.random(-30, 14))
end

Admiral.states = {
  initial = "roaring",
  roaring = {
    enter = function(self)
      self.actor:get("Render").image = SHELLS[self:current_phase()]
      self.actor:send("roar")
      self.actor:send("rear")
    end,
    after = { 1.6, "choosing" },
  },
  choosing = {
    enter = function(self)
      self.actor:get("Hazard"):on_activate()
      return ATTACKS[self:current_phase()]
    end,
  },
  slamming = { run = stalk_and_slam },
  bombarding = { run = bombard_and_charge },
  leaping = { run = leap_thrice },
  dazed = {
    enter = function(self)
      self:set_armour(false)
      self.actor:send("dazed")
      self.actor:get("Hazard"):on_deactivate()
    end,
    exit = function(self) self:set_armour(true) end,
    after = { "dazed_time", "waking" },
  },
  -- A moment's grace, for a player who is standing inside him.
  waking = {
    enter = function(self) self.actor:send("idle") end,
    after = { "warning", "choosing" },
  },
  sinking = { enter = function(self) self:every(0.2, "burst") end },
}

function Admiral:on_phase()
  world.spawn(self.minion, camera.position(), 0)
  self:go("roaring")
end

function Admiral:on_died()
  self.mover.vx = 0
  self:go("sinking")
end

---Stars circle his hat while he can be hurt.
function Admiral:draw()
  if self.state ~= "dazed" then return end
  local x, y = self.actor:position()
  draw.color("#fff08a")
  for star = 1, 3 do
    local angle = world.time() * 5 + star * 2 * math.pi / 3
    draw.text("★", x + math.cos(angle) * 20, y - 36 + math.sin(angle) * 5, { outline = true })
  end
end
