---@meta

---`"#f80"`, `"#ff8800"`, `"#ff8800cc"`, or the integer `0xRRGGBBAA`. It reads back as the integer.
---@alias Color string|integer

---Seconds, or the name of a property that holds them. A name follows live edits.
---@alias Delay number|string

---A Lua component: both the class that `component` returns and each instance's `self`.
---Its properties and vars are fields. Every hook is optional. Besides the hooks below,
---`on_<event>(event)` handles an event sent to its actor, and `on_any_<event>(event, actor)` one
---sent to any actor or by `world.emit`.
---@class Component
---@field actor ActorId The actor that it belongs to.
---@field heir_name string? Its component's name, if that `extends` another.
---@field state string? The current state's name. Change it with `go`.
---@field states? table<string, State|string> The states by name; `initial` names the first.
---@field init? fun(self: self) Sets up its own state. Siblings may not be ready.
---@field post_init? fun(self: self) Runs after every sibling's `init`.
---@field update? fun(self: self, dt: number) Runs each tick, in the component's phase.
---@field on_changed? fun(self: self, name: string) A reload or the inspector changed a property.
---@field on_reload? fun(self: self) Its script was reloaded, or a save was loaded.
---@field on_destroy? fun(self: self) It is about to be removed.
---@field draw? fun(self: self) Draws in the world, at the actor's z. It may change nothing.
---@field draw_ui? fun(self: self) Draws on the screen, on top. It may change nothing.
local Component = {}

---Changes state once the current call returns or waits. The last request wins, and the current
---state's name changes nothing.
---@param state string
function Component:go(state) end

---Calls a method or a function once, with `self`, after a delay. A timer that a state's function
---starts ends with that state.
---@param delay Delay
---@param method string|function
function Component:after(delay, method) end

---Calls a method or a function again and again. It replaces an earlier `every` of the same one.
---@param interval Delay
---@param method string|function
function Component:every(interval, method) end

---Ends the timers of a method or a function, or all that `after` and `every` started.
---@param method? string|function
function Component:cancel(method) end

---Seconds until the next timer of a method or a function fires, or nil if it has none.
---@param method string|function
---@return number?
function Component:time_left(method) end

---One state of a component. It may also have `on_<event>` and `on_any_<event>` handlers, which run
---before the component's own. Each of its functions may return the name of the next state.
---@class State
---@field enter? fun(self: any): string? Runs once, on the way in.
---@field update? fun(self: any, dt: number): string? Runs each tick, before the component's own.
---@field exit? fun(self: any): string? Runs once, on the way out.
---@field run? fun(self: any): string? A coroutine that may wait, also across saves.
---@field after? { [1]: Delay, [2]: string } Goes to the named state after the delay.
---@field [string] any

---A reference to a C component, whose properties are its fields. Once the component is gone, they
---read as nil and writing them does nothing.
---@class ComponentRef
---@field actor ActorId The actor that it belongs to.

---What `component` takes.
---@class ComponentDef
---@field doc? string What it does, for editors and the manual.
---@field requires? string[] Components that its actor must have.
---@field before? string[] Siblings that are called after it, whatever the order in XML.
---@field extends? string A Lua component whose properties, vars, methods and states it starts with.
---@field phase? "input"|"ai"|"logic"|"late" When `update` runs; "logic" unless given.
---@field props? table<string, any> Properties, which XML may set: a default each, or a `prop`.
---@field vars? table<string, any> First values of its state. Tables are copied for each instance.

---Declares a component: `local Boar = component "Boar" { props = { speed = 60 } }`.
---@generic T
---@param name `T`
---@return fun(def: ComponentDef): T
function component(name) end

---What `extend` adds to a component: the options of `component`, but for `extends`, and any hooks,
---handlers, methods and `states`. Each function gets `inner` after `self`: what was there before.
---@class Extension: ComponentDef
---@field states? table<string, table|string>
---@field [string] any

---Changes a Lua component for every actor, as in `extend "Boar" { on_hurt = function(self, inner,
---event) return inner(self, event) end }`. Several scripts' changes chain, in load order.
---@param target string|table Its name, or the class that `component` returned.
---@return fun(def: Extension): Extension
function extend(target) end

---In a state's `run`: pauses it for a time, or for one tick.
---@param delay? Delay
function wait(delay) end

---In a state's `run`: pauses it until the actor gets an event.
---@param event string
---@param timeout? Delay
---@return table? event Nil if the time ran out.
function wait_for(event, timeout) end

---Stops in the debugger. Without one it shows the locals, and pauses a window when the tick ends.
---In a game without developer tools it does nothing.
function breakpoint() end

---What every `prop` function takes, in place of a bare default.
---@class PropOptions
---@field default? any
---@field doc? string What it means, for editors and the manual.
---@field translated? boolean Of a string, a list or a table: `troupe strings` lists its text.

---@class TableOptions: PropOptions
---@field as_written? boolean Gives each element as `{ name, attributes, children }`, in order.

---@class NumberOptions: PropOptions
---@field min? number
---@field max? number
---@field handle? "x"|"ahead"|"y"|"width"|"height"|"radius"|"span"|"rise" Lets the editor drag it.

---@class PathOptions: PropOptions
---@field handle? "outline"|"none" How the editor shows it, if not as a way from the actor's start.

---@class EnumOptions: PropOptions
---@field choices? string[] The choices may also be the table's own items.
---@field [integer] string

---@class ListOptions: PropOptions
---@field min? number
---@field max? number
---@field of? string|table<string, any> A type's name ("string" unless given), or a record's props.
---@field element? string The XML element of each record, as `Drop` in `<Drop type="Coin"/>`.
---@field key? string The field by which a `<Patch>` knows a record. The default is `name`.
---@field kinds? table<string, table<string, any>> Makes it a tree: the props of each XML element.

---Declares a property in more detail than a plain default does.
---@class prop
prop = {}

---A finite number; 0 unless given.
---@param options? number|NumberOptions
---@return number
function prop.number(options) end

---A whole number; 0 unless given.
---@param options? integer|NumberOptions
---@return integer
function prop.integer(options) end

---True or false; false unless given.
---@param options? boolean|PropOptions
---@return boolean
function prop.boolean(options) end

---Text; nil unless given.
---@param options? string|PropOptions
---@return string
function prop.string(options) end

---One of some words, the first unless given: `prop.enum { "walk", "fly", default = "fly" }`.
---@param options EnumOptions
---@return string
function prop.enum(options) end

---A colour, read as `0xRRGGBBAA`; white unless given.
---@param options? Color|PropOptions
---@return integer
function prop.color(options) end

---An image's name; nil unless given.
---@param options? string|PropOptions
---@return string
function prop.image(options) end

---A sound's name; nil unless given.
---@param options? string|PropOptions
---@return string
function prop.sound(options) end

---A prototype's name; nil unless given.
---@param options? string|PropOptions
---@return string
function prop.prototype(options) end

---An actor's name or a Tiled reference, which is an ActorId (or nil) by `post_init`.
---@param options? string|PropOptions
---@return ActorId
function prop.actor(options) end

---Points, written "0,0 64,-32" or as a Tiled polyline; empty unless given.
---@param options? string|PathOptions
---@return { x: number, y: number }[]
function prop.path(options) end

---A list of values or of records; empty unless given.
---@param options? ListOptions
---@return any[]
function prop.list(options) end

---Free-form nested XML, as nested tables; empty unless given.
---@param options? TableOptions
---@return table
function prop.table(options) end
