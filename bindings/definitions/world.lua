---@meta

---The actors, the level and the clock.
---@class World
---@field ambient Color The light where no `Light` shines, until the next level. White is day.
---@field data table<any, any> Yours to fill. It outlives levels, and saves hold it.
---@field gravity number In pixels a second squared, downwards.
---@field paused boolean Stops all but the actors tagged `ui`.
---@field time_scale number How fast time goes for all but the actors tagged `ui`, from 0 to 4.
world = {}

---Makes an actor, and runs its `init` and `post_init` hooks before it returns.
---@param type string A prototype.
---@param x? number The prototype's own position unless given.
---@param y? number
---@param overrides? table<string, any> Such as `{ Health = { max = 9 }, name = "chief" }`.
---@return ActorId
function world.spawn(type, x, y, overrides) end

---The live actor of that name; the oldest, if there are several.
---@param name string
---@return ActorId?
function world.find(name) end

---How many actors are alive: all of them, or those with a tag.
---@param tag? string
---@return integer
function world.count(tag) end

---Every live actor, oldest first.
---@return ActorId[]
function world.actors() end

---The live actors with a tag, oldest first.
---@param tag string
---@return ActorId[]
function world.tagged(tag) end

---The oldest live actor with a tag.
---@param tag string
---@return ActorId?
function world.first(tag) end

---The live actors with a component, oldest first.
---@param component string
---@return ActorId[]
function world.with(component) end

---The actor with a tag that is nearest to a point.
---@param tag string
---@param x number
---@param y number
---@param radius? number Any distance unless given.
---@return ActorId?
function world.nearest(tag, x, y, radius) end

---Whether `world.spawn` could make this prototype.
---@param type string
---@return boolean
function world.has_prototype(type) end

---Queues an event for every `on_any_<name>` handler.
---@param name string
---@param event? table Copied, shallowly.
function world.emit(name, event) end

---The number of this tick: 1 in the first, 0 before it. It goes on while the world is paused.
---@return integer
function world.tick() end

---Seconds of play. It stands still while the world is paused, and follows `time_scale`.
---@return number
function world.time() end

---Ends the game after this tick.
function world.quit() end

---Changes level once this tick is over. Global actors stay, and so do those in `carry`, which go to
---the actor that `at` names.
---@param level string Its path, or its XML.
---@param options? { carry?: ActorId[], at?: string }
function world.load_level(level, options) end

---Whether the game, or a mod that is on, has a file at this path.
---@param path string
---@return boolean
function world.has_level(path) end

---The current level's path; nil for one that was given as XML.
---@return string?
function world.level() end

---The box around the level's tiles; nil if it has none.
---@return number? left
---@return number top
---@return number right
---@return number bottom
function world.bounds() end

---@alias Easing "linear"|"in"|"out"|"in_out"|"sine"|"back"|"elastic"|"bounce"

---@class TweenOptions
---@field ease? Easing "linear" unless given.
---@field delay? number Seconds before it starts.
---@field event? string Sent to the target's actor at the end, or emitted if it has none.

---Moves numbers smoothly, a step at the end of each tick. Tweens are plain data, so they outlast
---reloads and saves. They end with their target's component, and pause with its actor.
---@class tween
tween = {}

---Moves fields from where they are to new values: `tween.to(render, 0.5, { alpha = 0 })`.
---It replaces any tween of the same field. A colour property is blended by channel.
---@param target ActorId|Component|ComponentRef|table An actor stands for its Position.
---@param seconds number
---@param values table<string, number|Color>
---@param options? TweenOptions
function tween.to(target, seconds, values, options) end

---Ends the tween of a field, or all of the target's, where they are.
---@param target ActorId|Component|ComponentRef|table
---@param field? string
function tween.cancel(target, field) end

---Whether the field, or any of the target's, is being tweened.
---@param target ActorId|Component|ComponentRef|table
---@param field? string
---@return boolean
function tween.active(target, field) end

---An easing curve's value at a fraction from 0 to 1.
---@param ease Easing
---@param fraction number
---@return number
function tween.ease(ease, fraction) end
