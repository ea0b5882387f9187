-- Draws the stand-ins for Claw's objects into assets/std/claw/. It needs ImageMagick.
-- Run it from the top of the checkout: lua5.4 art/claw.lua

local PLAYER = [[
  fill #2b3a67 roundrectangle 19,76 30,102 3,3 roundrectangle 34,76 45,102 3,3
  fill #3f7fd9 roundrectangle 14,44 50,84 8,8 fill #ffd75e rectangle 14,68 50,74
  fill #f2c89b circle 32,32 32,48 fill #d9453d path 'M 8,24 Q 32,-14 56,24 Z'
  stroke none fill #1a1c2c circle 40,33 40,36]]

-- Each is a size and ImageMagick drawing commands. Pale ones are tinted by their prototypes.
local PICTURES = {
  player = { 64, 104, PLAYER },
  player_attack = { 200, 104, [[
    translate 68,0 fill #e8eef8 polygon 48,53 116,53 130,59 116,65 48,65
    fill #ffd75e rectangle 54,46 60,72 ]] .. PLAYER },
  walker = { 28, 28, [[
    fill #3f7fd9 circle 14,14 14,26 stroke none fill white circle 12,12 12,15
    circle 20,12 20,15]] },
  enemy = { 64, 96, [[
    fill #999 roundrectangle 17,72 29,94 3,3 roundrectangle 35,72 47,94 3,3
    fill white roundrectangle 10,4 54,78 18,18 fill #999 rectangle 10,54 54,61
    stroke none fill #1a1c2c polygon 28,22 38,27 37,33 29,32 polygon 51,22 42,27 43,33 50,32]] },
  critter = { 60, 36, [[
    fill white circle 44,9 44,15 path 'M 3,33 Q 8,2 38,10 L 58,26 L 50,33 Z'
    stroke none fill #1a1c2c circle 44,21 44,24]] },
  flyer = { 64, 40, [[
    fill #ffd75e polygon 50,20 62,25 50,29 fill white ellipse 30,26 24,11 0,360
    fill #ccc polygon 20,24 14,3 38,22 stroke none fill #1a1c2c circle 45,23 45,25]] },
  cannon = { 64, 44, [[
    fill white path 'M 14,4 L 61,8 L 61,24 L 14,28 Q -6,16 14,4 Z' fill #bbb rectangle 55,5 62,27
    fill #999 circle 24,30 24,42 stroke none fill #1a1c2c circle 24,30 24,33]] },
  coin = { 28, 28, [[
    fill #ffd75e circle 14,14 14,26 stroke none fill #d99a2b roundrectangle 12,7 16,21 2,2]] },
  treasure = { 40, 36, [[
    fill #ddd polygon 10,3 30,3 38,14 20,34 2,14 stroke none fill white
    polygon 15,5 25,5 28,14 12,14
    fill #aaa polygon 28,15 35,15 21,31]] },
  health = { 36, 34, [[
    fill #f06a7d path 'M 18,32 C -10,12 8,-6 18,9 C 28,-6 46,12 18,32 Z']] },
  ammo = { 36, 30, [[
    fill #aab4c8 circle 10,20 10,28 circle 26,20 26,28 circle 18,10 18,18]] },
  power = { 40, 40, [[
    fill white polygon 20,2 25,14 38,15 28,24 31,37 20,30 9,37 12,24 2,15 15,14]] },
  crate = { 60, 52, [[
    fill #b9824a rectangle 2,2 57,50 fill #d9a05b rectangle 10,10 49,42 line 10,10 49,42
    line 10,42 49,10]] },
  keg = { 48, 56, [[
    fill #c4473d path 'M 9,2 Q -4,28 9,54 L 39,54 Q 52,28 39,2 Z' line 5,13 43,13 line 5,43 43,43
    stroke none fill #ffd75e polygon 27,16 16,30 23,30 21,40 32,26 25,26]] },
  blast = { 192, 192, [[
    stroke none fill #f06a3dcc circle 96,96 96,190 fill #ffd75e circle 96,96 96,160
    fill white circle 96,96 96,128]] },
  platform = { 64, 24, [[
    fill #bbb roundrectangle 1,1 62,22 4,4 stroke none fill white rectangle 3,3 60,8]] },
  elevator = { 112, 24, [[
    fill #3fa9c9 roundrectangle 1,1 110,22 4,4 stroke none fill #a8e8f5 rectangle 3,3 108,8
    circle 14,15 14,18 circle 56,15 56,18 circle 98,15 98,18]] },
  conveyor = { 64, 24, [[
    fill #59617a rectangle 0,1 64,22 fill #aab4c8 circle 16,12 16,18 circle 48,12 48,18]] },
  spring = { 64, 40, [[
    fill none stroke #aab4c8 stroke-width 4 polyline 16,10 48,17 16,24 48,31 16,38
    stroke #1a1c2c stroke-width 2 fill #7fe06a roundrectangle 2,2 61,12 4,4]] },
  spikes = { 64, 48, [[
    fill #f06a5d polygon 2,46 12,3 22,46 polygon 22,46 32,3 42,46 polygon 42,46 52,3 62,46]] },
  flag = { 64, 120, [[
    fill #aab4c8 rectangle 8,4 14,118 fill white polygon 14,6 60,26 14,48]] },
  warp = { 64, 80, [[
    fill #8a4fd9 ellipse 32,40 28,37 0,360 stroke none fill #c49bf5 ellipse 32,40 18,26 0,360
    fill white ellipse 32,40 8,13 0,360]] },
}

for name, picture in pairs(PICTURES) do
  local width, height, drawing = table.unpack(picture)
  assert(os.execute(([[convert -size %dx%d xc:none -draw "stroke #1a1c2c stroke-width 2 ]]
    .. [[stroke-linejoin round %s" -depth 8 -strip assets/std/claw/%s.png]])
    :format(width, height, drawing, name)))
end
