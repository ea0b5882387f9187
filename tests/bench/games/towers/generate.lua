local art = dofile "tests/bench/art.lua"

return function() return art.assets(art.GRADIENT, art.CRAB) end
