return function() return world.find("ship"):get("Ship").hits end
