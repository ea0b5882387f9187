return "idle coins"
