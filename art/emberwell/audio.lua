local play_score = require "art.lib.score"
local sounds = require "art.lib.sounds"

local jingle, slide = sounds.jingle, sounds.slide

sounds.write {
  swing = { slide("noise", 1800, 11000, 0.07, 0.22), slide("noise", 9000, 1500, 0.09, 0.24, 0.06) },
  hit = { slide("noise", 4200, 700, 0.07, 0.26), slide("square", 260, 90, 0.08, 0.2) },
  slain = { slide("reed", 380, 70, 0.16, 0.2), slide("noise", 3000, 400, 0.18, 0.2, 0.02) },
  hurt = { slide("square", 480, 120, 0.22, 0.3), slide("noise", 2200, 500, 0.14, 0.3) },
  fire = { slide("noise", 700, 5200, 0.2, 0.26), slide("triangle", 180, 520, 0.16, 0.26) },
  burst = { slide("noise", 2200, 200, 0.34, 0.34), slide("sine", 140, 40, 0.24, 0.34) },
  hex = { slide("sine", 1100, 380, 0.22, 0.2), slide("sine", 1160, 400, 0.22, 0.14) },
  shatter = { slide("noise", 9000, 3000, 0.12, 0.26), slide("bell", 1900, 1500, 0.08, 0.14, 0.03) },
  roar = { slide("reed", 58, 104, 0.4, 0.3), slide("reed", 108, 44, 0.7, 0.3, 0.3),
    slide("noise", 900, 200, 0.9, 0.2) },
  steps = { slide("noise", 900, 300, 0.06, 0.3), slide("noise", 800, 260, 0.06, 0.24, 0.14),
    slide("noise", 700, 220, 0.06, 0.16, 0.28) },
  voice = { slide("triangle", 420, 380, 0.03, 0.16) },
  move = { slide("triangle", 740, 740, 0.03, 0.22) },
  choose = jingle("triangle", 0.045, "d5 a5"),
  back = jingle("triangle", 0.045, "a4 d4"),
  coin = jingle("bell", 0.04, "a5 e6", 0.14),
  drink = jingle("sine", 0.06, "d4 f4 a4 d5 f#5"),
  treasure = jingle("bell", 0.08, "d5 f5 a5 c6 d6"),
  stronger = jingle("reed", 0.07, "d4 a4 d5 f#5 a5 f#5 a5 d6", 0.22),
  fallen = jingle("reed", 0.18, "f4 e4 d4 c#4 d4"),
}

for _, name in ipairs { "title", "town", "depths", "king" } do
  play_score("art/emberwell/scores", name)
end
