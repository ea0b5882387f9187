---@meta

---Names an actor. It allocates nothing, compares with `==`, works as a table key and is never
---reused. Once the actor is removed, getters return nil and the other methods do nothing.
---@class ActorId
local ActorId = {}

---False from the moment that it is destroyed.
---@return boolean
function ActorId:alive() end

---Stops it and hides it from queries at once. It stays readable until the tick ends.
function ActorId:destroy() end

---Its prototype's name.
---@return string
function ActorId:type() end

---The name that its level or `world.spawn` gave it.
---@return string?
function ActorId:name() end

---For an actor that a level placed: a string that is the same each time the level is loaded.
---@return string?
function ActorId:key() end

---Its centre.
---@return number x
---@return number y
function ActorId:position() end

---Where today's level file puts it. Nil if it was spawned, or carried from another level.
---@return number? x
---@return number? y
function ActorId:placement() end

---Puts it there, whatever is in the way.
---@param x number
---@param y number
function ActorId:set_position(x, y) end

---1 if it faces right, -1 if left.
---@return integer
function ActorId:facing() end

---Turns it by the sign of the number. Zero changes nothing.
---@param direction number
function ActorId:set_facing(direction) end

---A Lua component's `self`, a reference to a C component, or nil if the actor has none.
---@generic T
---@param component `T`
---@return T
function ActorId:get(component) end

---Whether it has the component.
---@param component string
---@return boolean
function ActorId:has(component) end

---The names of its components, in order.
---@return string[]
function ActorId:components() end

---Adds a component, runs its `init` and `post_init`, and returns it.
---@generic T
---@param component `T`
---@param props? table<string, any>
---@return T
function ActorId:add(component, props) end

---Runs the component's `on_destroy` and removes it. Does nothing if the actor has none.
---@param component string
function ActorId:remove(component) end

---Queues an event for its components' `on_<name>`, and then for every `on_any_<name>`.
---@param name string
---@param event? table Copied, shallowly.
function ActorId:send(name, event) end

---@param tag string
---@return boolean
function ActorId:has_tag(tag) end

---@param tag string
function ActorId:add_tag(tag) end

---@param tag string
function ActorId:remove_tag(tag) end

---The nearest other actor with the tag.
---@param tag string
---@param radius? number Any distance unless given.
---@return ActorId?
function ActorId:nearest(tag, radius) end

---The distance between the two centres; nil if either is gone.
---@param other ActorId
---@return number
function ActorId:distance_to(other) end

---The direction to the other's centre, with a length of 1 (or 0), and the distance.
---@param other ActorId
---@return number dx
---@return number dy
---@return number distance
function ActorId:direction_to(other) end

---@class Animation: ComponentRef
local Animation = {}

---Plays a clip. A clip that is already running is left alone, unless `restart`.
---@param clip string
---@param restart? boolean
function Animation:play(clip, restart) end

---Stops the clip.
function Animation:stop() end

---Whether it has a clip of this name.
---@param clip string
---@return boolean
function Animation:has(clip) end
