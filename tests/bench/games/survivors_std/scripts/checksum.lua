return function() return world.data.score end
