local combat = require "std.lib.combat"
local inventory = require "std.lib.inventory"
local waiting = require "std.lib.waiting"

---@class Pickup: Waited
local Pickup = component "Pickup" {
  doc = "Gives what it holds to the actor tagged `player` that touches it, and is destroyed. Sends "
    .. "`collected { by }`, and `picked_up { item }` to the player.",
  requires = { "Trigger" },
  props = {
    score_value = prop.number { default = 0, doc = "Points for `world.data.score`." },
    health = prop.number { default = 0, min = 0, doc = "Health that it restores." },
    waits = prop.boolean { default = false, doc = "It stays where it is for an unhurt player." },
    ammo = prop.integer { default = 0, min = 0, doc = "Ammunition that it gives." },
    ammo_kind = prop.string { default = "shots", doc = "The kind of that ammunition." },
    lives = prop.integer { default = 0, min = 0, doc = "Lives that it gives." },
    key = prop.string { doc = "The name of a key, for a Door." },
    collectable = prop.string { doc = "What it adds one to, in `world.data.collectables`." },
    power_up = prop.string { doc = "The name of a power-up, for the player's PowerUps." },
    duration = prop.number { default = 10, min = 0, doc = "Seconds that the power-up lasts." },
    factor = prop.number { default = 1.5, min = 0, doc = "What the power-up multiplies by." },
    sound = prop.sound { doc = "Played when it is collected." },
  },
}

waiting.install(Pickup)

---@param player ActorId
function Pickup:give(player)
  inventory.add_score(self.score_value)
  if self.health > 0 then player:send("heal", { amount = self.health }) end
  if self.ammo > 0 then inventory.add_ammo(self.ammo_kind, self.ammo) end
  if self.lives > 0 then inventory.add_lives(self.lives) end
  if self.key then inventory.add_key(self.key) end
  if self.collectable then inventory.collect(self.collectable, 1) end
  if self.power_up then
    local power = { name = self.power_up, duration = self.duration, factor = self.factor }
    player:send("power_up", power)
  end
end

---@param event { other: ActorId }
function Pickup:on_enter(event)
  if event.other:has_tag("player") then self:offer(event.other) end
end

function Pickup:serve(player)
  local actor = self.actor
  if not actor:alive() then return end
  if combat.is_dead(player) then return false end
  local health = self.waits and player:get("Health")
  if health and health.current >= health.max then return false end
  self:give(player)
  if self.sound then audio.play(self.sound) end
  actor:send("collected", { by = player })
  player:send("picked_up", { item = actor })
  actor:destroy()
end
