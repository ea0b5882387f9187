-- Any fault that the game reports fails a test, so these only have to keep pressing things.
local LEVELS = { "cove.xml", "grotto.tmx", "vault.xml", "ship.xml", "flagship.xml", "title.xml" }

-- The chance, in each tick, that an action goes down and that it comes up.
local HABITS = {
  right = { 0.08, 0.02 },
  left = { 0.02, 0.06 },
  up = { 0.02, 0.1 },
  down = { 0.02, 0.1 },
  jump = { 0.08, 0.06 },
  attack = { 0.05, 0.3 },
  throw = { 0.02, 0.3 },
  menu_down = { 0.02, 0.3 },
  menu_right = { 0.02, 0.3 },
  confirm = { 0.03, 0.5 },
  cancel = { 0.03, 0.5 },
  pause = { 0.003, 0.5 },
  quick_save = { 0.002, 0.5 },
  quick_load = { 0.001, 0.5 },
}

-- The game's own generator goes back in time at each load, so the masher has one of its own.
local function generator(seed)
  return function()
    seed = seed * 6364136223846793005 + 1442695040888963407
    return (seed >> 40) / (1 << 24)
  end
end

for seed, level in ipairs(LEVELS) do
  test("mashing buttons in " .. level .. " finds no fault", function(t)
    local random = generator(seed)
    t:start("levels/" .. level)
    for tick = 1, 3000 do
      for action, habit in pairs(HABITS) do
        local roll = random()
        if roll < habit[1] then
          t:hold(action)
        elseif roll > 1 - habit[2] then
          t:release(action)
        end
      end
      t:step()
      if tick % 20 == 0 then t:draw() end
    end
    assert(world.first("player") or #world.with("Menu") > 1, "it ended in a level or on a screen")
  end)
end
