-- The boss's fireball flies until it is shot or meets a wall.
return fsm.define({
  initial = "flying",
  states = {
    flying = { clip = "fly", transitions = { { to = "defeated", on = "wall" } } },
    defeated = require("lib.defeated"),
  },
})
