---@meta

---Questions about tiles, Movers and rigid bodies. Lists of actors are in id order.
physics = {}

---One layer's name, several separated by spaces, or a list. Tiles are on the layer "tiles".
---@alias Layers string|string[]

---@alias TileKind "empty"|"solid"|"one_way"|"ladder"|"deadly"|"slope_up"|"slope_down"

---Finds the first thing on a line. Without `layers` that is a solid tile, a solid Mover or a rigid
---body; with them, any Mover or body on those layers, and tiles only if "tiles" is among them.
---An actor that the ray starts inside is passed over, so one can look out from one's own centre.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param layers? Layers
---@return boolean hit
---@return number? x
---@return number? y
---@return ActorId? actor Nil for a tile.
---@return number? nx The direction that the surface faces.
---@return number? ny
function physics.raycast(x1, y1, x2, y2, layers) end

---Lists the actors whose Mover or body overlaps a box.
---@param x number The box's centre.
---@param y number
---@param width number
---@param height number
---@param layers? Layers Every layer, unless given.
---@return ActorId[]
function physics.overlap_box(x, y, width, height, layers) end

---Lists the actors whose Mover or body overlaps a circle.
---@param x number
---@param y number
---@param radius number
---@param layers? Layers Every layer, unless given.
---@return ActorId[]
function physics.overlap_circle(x, y, radius, layers) end

---Names the tile whose cell holds a point. Outside the map is "empty".
---@param x number In pixels.
---@param y number
---@return TileKind
function physics.tile_at(x, y) end

---Changes the tile whose cell holds a point.
---@param x number In pixels.
---@param y number
---@param kind TileKind
---@return boolean changed False outside the map.
function physics.set_tile(x, y, kind) end

---Gives the size of the map's cells.
---@return number width
---@return number height
function physics.tile_size() end

---@class PathOptions
---@field width? number Of whoever follows the path, which then keeps clear of walls. Default 0.
---@field height? number
---@field diagonal? boolean False allows only steps along rows and columns. Default true.
---@field layers? string|string[] Those whose solid actors are in the way. Default all.
---@field max_cells? integer Gives up after looking at this many cells. Default 100,000.

---Finds a short way for flyers and top-down walkers, around solid and deadly tiles and the solid
---actors that stand still. One that holds the start or the goal is not in the way.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param options? PathOptions
---@return { x: number, y: number }[]? corners After the start, up to the goal. Nil without a way.
function physics.find_path(x1, y1, x2, y2, options) end

---@class Mover
local Mover = {}

---Falls through the one-way platform or ladder top that it stands on.
---@return boolean dropped False on any other ground.
function Mover:drop_through() end

---Tells whether it stands on ground that ends ahead, in a drop deeper than a slope or a step.
---@param direction? number Negative for left, positive for right. Default: the way it faces.
---@param distance? number How far past its leading edge to look. Default 1.
---@return boolean
function Mover:ledge_ahead(direction, distance) end

---Tells whether a wall would stop it. A slope that it can walk up is no wall.
---@param direction? number Negative for left, positive for right. Default: the way it faces.
---@param distance? number How far to look. Default 1.
---@return boolean
function Mover:wall_ahead(direction, distance) end

---Tells whether it would be clear of walls at another size, with its feet where they are.
---@param width number
---@param height number
---@return boolean
function Mover:fits(width, height) end

---@class Trigger
local Trigger = {}

---Lists the live actors that were inside at the last physics step.
---@param area? string Any area, unless given.
---@return ActorId[]
function Trigger:overlapping(area) end

---Switches a named area on or off. Those inside get `enter` or `exit` at the next physics step.
---@param area string
---@param enabled boolean
function Trigger:set_area_enabled(area, enabled) end

---Tells whether a named area is on.
---@param area string
---@return boolean
function Trigger:area_enabled(area) end

---@class Physics
local Physics = {}

---Changes the body's velocity at once, by the impulse divided by its mass.
---@param ix number
---@param iy number
---@param x? number Where in the world it strikes. Default: the centre.
---@param y? number
function Physics:apply_impulse(ix, iy, x, y) end

---Pushes the body throughout the next physics step.
---@param fx number
---@param fy number
---@param x? number Where in the world it pushes. Default: the centre.
---@param y? number
function Physics:apply_force(fx, fy, x, y) end

---Twists the body clockwise throughout the next physics step.
---@param torque number
function Physics:apply_torque(torque) end

---@class JointOptions
---@field type? "pivot"|"rod"|"rope"|"spring"|"weld" Default "pivot".
---@field x? number Where it holds this body, from its centre.
---@field y? number
---@field to_x? number The far end of a rod, rope or spring, from the other's centre, or else ours.
---@field to_y? number
---@field length? number Of a rod, rope or spring. Default: the present distance.
---@field stiffness? number Of a spring. Default 100.
---@field damping? number Of a spring. Default 1.

---Joins this body to another, or to the world. The joint ends with either body.
---@param other ActorId? Nil for the world.
---@param options? JointOptions
function Physics:join(other, options) end

---Removes every joint between this body and another, or with no argument all of its joints.
---@param other? ActorId
function Physics:unjoin(other) end
