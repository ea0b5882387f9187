---@meta

---Draws shapes, images and text from a `draw` hook (in the world, at the actor's z) or a `draw_ui`
---hook (on the screen, in the game's pixels). Each hook starts with opaque white, and with no
---clip, transform, blend mode or shader. `measure` and `image_size` work anywhere.
---@class draw
draw = {}

---@class ImageOptions
---@field frame? integer From 1. Past the last frame it wraps round.
---@field region? integer[] Draws only this part of the frame: x, y, width and height.
---@field scale? number
---@field scale_x? number Negative mirrors it. Multiplies `scale`.
---@field scale_y? number Negative mirrors it. Multiplies `scale`.
---@field angle? number Degrees, clockwise about the anchor.
---@field anchor_x? number The point of the image at x: 0 its left, 0.5 (default), 1 its right.
---@field anchor_y? number The point of the image at y: 0 its top, 0.5 (default), 1 its bottom.

---@class TextOptions
---@field align? "left"|"center"|"right" Which part of each line is at x. The default is left.
---@field valign? "top"|"middle"|"bottom" Which part of the text is at y. The default is top.
---@field wrap? number Breaks lines between words, to keep within this many pixels.
---@field scale? number Whole numbers keep the built-in font crisp.
---@field shadow? boolean|Color A drop shadow: true for black, or a colour.
---@field outline? boolean|Color An outline: true for black, or a colour.
---@field font? string Fonts under `assets/`, to try in turn before the game's.
---@field size? integer Of TrueType and OpenType fonts, in pixels. The default is the game's.
---@field line_height? number Times the usual. Without it, each line takes what it needs.
---@field reveal? number Shows only this many letters, each where it stands in the whole text.

---Sets the colour of the shapes and text that follow, and the tint of images.
---@param color Color `"#rrggbb"`, `"#rrggbbaa"`, `0xRRGGBBAA` or a colour property.
---@param alpha? number From 0 to 1; multiplies the colour's own.
function draw.color(color, alpha) end

---@alias BlendMode "alpha"|"add"|"multiply"|"screen"|"overlay"|"darken"|"lighten"
---|"color-dodge"|"color-burn"|"hard-light"|"soft-light"|"difference"|"exclusion"

---Sets how what follows is mixed with what is under it.
---@param mode? BlendMode The default is `"alpha"`, which paints over it.
function draw.blend(mode) end

---Draws what follows through a shader, or with no name ends that. A uniform that is not given has
---the value of its property on this actor, or else its default.
---@param name? string A shader file under `assets/`; the extension is optional.
---@param uniforms? table<string, any> Numbers, booleans, colours and images; a vector is a list.
function draw.shader(name, uniforms) end

---Keeps the colour, blend mode, shader, transform and clip, for `draw.pop` to put back.
function draw.push() end

---Puts back what the last `draw.push` kept.
function draw.pop() end

---Moves 0,0 to this point, for what follows.
---@param x number
---@param y number
function draw.translate(x, y) end

---Turns what follows about 0,0.
---@param degrees number Clockwise.
function draw.rotate(degrees) end

---Stretches what follows from 0,0. A negative factor mirrors it.
---@param x number
---@param y? number The default is the same as `x`.
function draw.scale(x, y) end

---Draws a rectangle from its top left corner.
---@param x number
---@param y number
---@param width number
---@param height number
---@param thickness? number Draws only a border this thick, on the inside.
function draw.rect(x, y, width, height, thickness) end

---Draws a circle round its centre.
---@param x number
---@param y number
---@param radius number
---@param thickness? number Draws only a ring this thick, on the inside.
function draw.circle(x, y, radius, thickness) end

---Draws a straight line.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param thickness? number The default is 1.
function draw.line(x1, y1, x2, y2, thickness) end

---Draws a polygon, which may be concave.
---@param points number[] x, y, x, y and so on: from 3 to 1,024 points.
---@param thickness? number Draws only an outline this thick.
function draw.polygon(points, thickness) end

---Draws an image, centred on x, y unless the options give another anchor.
---@param image ImageName Named as for `Render`.
---@param x number
---@param y number
---@param options? ImageOptions
function draw.image(image, x, y, options) end

---@class NineSliceOptions
---@field border? number|number[] Pixels, or left, top, right and bottom. The default is a third.
---@field frame? integer From 1.
---@field scale? number Of the border.
---@field tiled? boolean Repeats the sides and the middle, a whole number of times.

---Fills a rectangle with an image whose corners keep their shape, as for a panel or a button.
---@param image ImageName
---@param x number
---@param y number
---@param width number
---@param height number
---@param options? NineSliceOptions
function draw.nine_slice(image, x, y, width, height, options) end

---@class Cloud
---@field x? number Where the particles start. The default is the actor's place.
---@field y? number
---@field facing? integer The default is the actor's.
---@field born? number The `world.time()` at which it began.
---@field seed? integer Clouds with the same seed look the same.
---@field stopped? number The age at which a `rate` ends.
---@field trail? number[] For a source that moves: an age, x, y and facing for each of its places.

---Draws a burst of particles as it is now.
---@param burst table<string, any> Fields of a `<Burst>` that say how particles look and move.
---@param cloud Cloud
function draw.particles(burst, cloud) end

---@class CanvasOptions
---@field keep? boolean Draws over what it shows, instead of clearing it first.
---@field version? any Plain data. `paint` is not called if the canvas shows this version already.

---Calls `paint` with a fresh pen on a canvas, whose top left corner is 0,0. From then on, `name` is
---an image for the other functions of `draw`.
---@param name string
---@param width integer Up to 4,096.
---@param height integer Up to 4,096.
---@param paint fun()
---@param options? CanvasOptions
function draw.canvas(name, width, height, paint, options) end

---The size of an image's frames, and how many it has.
---@param image ImageName
---@return integer width
---@return integer height
---@return integer frames
function draw.image_size(image) end

---Draws UTF-8 text; `\n` starts a new line. It shows the colours and icons that `tr` has put in,
---and takes all else as plain text.
---@param text string|number
---@param x number
---@param y number
---@param options? TextOptions
function draw.text(text, x, y, options) end

---The size that `draw.text` would give this text.
---@param text string|number
---@param options? TextOptions
---@return number width
---@return number height
function draw.measure(text, options) end

---Where a caret stands in the text, from the top left of what `draw.measure` gives.
---@param text string
---@param before integer How many bytes come before it.
---@param options? TextOptions
---@return number x
---@return number y
---@return number height
function draw.caret(text, before, options) end

---The place for a caret that is nearest to a point, which counts from the same corner.
---@param text string
---@param x number
---@param y number
---@param options? TextOptions
---@return integer before How many bytes come before it.
function draw.caret_at(text, x, y, options) end

---Keeps what follows inside a rectangle. With no arguments, lifts the clip. After a `draw.push`,
---it also stays inside the clip of that time. If it is turned, the upright box round it counts.
---@param x? number
---@param y? number
---@param width? number
---@param height? number
function draw.clip(x, y, width, height) end
