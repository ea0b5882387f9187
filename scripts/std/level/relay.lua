---@class Relay: Component
---@field pending? { rule: Relay.On, due: number }[] Soonest first.
local Relay = component "Relay" {
  doc = "Wires events in XML: when its actor gets one, it sends another or spawns something.",
  props = {
    rules = prop.list {
      element = "On",
      doc = "What it does.",
      of = {
        event = prop.string { doc = "The event that it waits for." },
        send = prop.string { doc = "The event that it sends; to its own actor, unless told." },
        to = prop.string { doc = "The name of the actor to send it to." },
        tag = prop.string { doc = "Sends it to every actor with this tag." },
        spawn = prop.prototype { doc = "What it spawns, in its own place and facing its way." },
        delay = prop.number { default = 0, min = 0, doc = "Seconds to wait, if it lives so long." },
      },
    },
  },
}

---@param rule Relay.On
function Relay:obey(rule)
  local actor = self.actor
  if rule.spawn then
    local x, y = actor:position()
    world.spawn(rule.spawn, x, y, { Position = { facing = actor:facing() } })
  end
  if not rule.send then return end
  local targets = rule.tag and world.tagged(rule.tag) or {}
  if rule.to then
    targets[#targets + 1] = world.find(rule.to)
  elseif not rule.tag then
    targets[1] = actor
  end
  for _, target in ipairs(targets) do
    target:send(rule.send, { source = actor })
  end
end

---@param rule Relay.On
function Relay:put_off(rule)
  local pending, due = self.pending or {}, world.time() + rule.delay
  local place = #pending + 1
  while place > 1 and pending[place - 1].due > due do
    place = place - 1
  end
  table.insert(pending, place, { rule = rule, due = due })
  self.pending = pending
  self:after(rule.delay, "obey_soonest")
end

function Relay:obey_soonest()
  self:obey(table.remove(self.pending, 1).rule)
end

---@param name string
function Relay:on_event(name)
  for _, rule in ipairs(self.rules) do
    if rule.event == name then
      if rule.delay > 0 then
        self:put_off(rule)
      else
        self:obey(rule)
      end
    end
  end
end
