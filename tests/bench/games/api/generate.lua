local art = require "art"

return function()
  return art.assets("assets/sounds/coin.wav")
end
