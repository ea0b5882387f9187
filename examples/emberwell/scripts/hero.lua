local focus = require "std.lib.focus"
local gear = require "lib.gear"
local journey = require "lib.journey"
local meter = require "std.lib.meter"
local players = require "std.lib.players"
local ui = require "std.lib.ui"

---@class Hero: Component
---@field readiness number From 0 to 1.
local Hero = component "Hero" {
  doc = "Takes its strength from the gear and the level, drinks, opens the bag, and gets up again "
    .. "while a friend stands.",
  requires = { "Health", "Melee", "Ranged", "Light" },
  props = { hearts = 5, light = 130, seconds_down = 6 },
  vars = { readiness = 1 },
}

function Hero:on_any_stats_changed()
  local actor, level = self.actor, journey.level()
  local health, hearts = actor:get("Health"), self.hearts + gear.bonus("hearts")
  if not health.dead then health.current = math.max(health.current + hearts - health.max, 1) end
  health.max = hearts
  actor:get("Melee").damage = gear.bonus("damage") + level - 1
  actor:get("Ranged").count = 1 + gear.bonus("fireballs")
  actor:get("Light").radius = self.light + gear.bonus("light")
end

function Hero:post_init()
  if not world.data.name then journey.begin("Wren") end -- for `troupe run --level`
  self:on_any_stats_changed()
end

function Hero:update()
  local actor, number = self.actor, players.number(self.actor)
  -- The sword goes on swinging while its key is held.
  if input.down("attack", number) and not focus.is_busy(number) then actor:send("use_melee") end
  if players.pressed(actor, "drink") then gear.drink(actor, gear.by_id.potion) end
  if players.pressed(actor, "bag") then ui.open("Bag", { player = number }) end
end

function Hero:on_struck()
  local x, y = self.actor:position()
  local dx, dy = self.actor:get("Melee"):direction()
  self.is_backhand = not self.is_backhand
  world.spawn("Slash", x, y - 3, {
    Position = { angle = math.deg(math.atan(dy, dx)) },
    Render = { scale_y = self.is_backhand and -1 or 1 },
  })
end

---@param event { other: ActorId }
function Hero:on_hit(event)
  if not event.other:has_tag("enemy") then return end
  local x, y = event.other:position()
  world.spawn("Popup", x, y, { Popup = { text = ("%d"):format(self.actor:get("Melee").damage) } })
  world.emit("blow_landed")
end

---@param seconds number
function Hero:show_wait(seconds)
  self.readiness = 0
  tween.to(self, seconds, { readiness = 1 })
end

function Hero:on_shoot()
  local ranged = self.actor:get("Ranged")
  self:show_wait(ranged.duration + ranged.cooldown)
end

function Hero:on_died()
  if not players.living_friend(self.actor) then return world.emit("all_fallen") end
  self:show_wait(self.seconds_down)
  self:after("seconds_down", "get_up")
end

function Hero:get_up()
  if not players.living_friend(self.actor) then return world.emit("all_fallen") end
  self.actor:send("revive")
end

---A bar at the feet fills until the next fireball, or until a fallen hero gets up.
function Hero:draw_ui()
  if self.readiness >= 1 then return end
  local x, y = camera.to_screen(self.actor:position())
  local color = self.actor:has_tag("dead") and "#8fd14f" or "#f28a35"
  meter.draw(x - 8, y + 7, 16, 4, self.readiness, color)
end
