-- The same floors, walkers and spikes.
return dofile("tests/bench/games/horde_std/generate.lua")
