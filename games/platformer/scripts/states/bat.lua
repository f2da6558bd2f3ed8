-- A bat hangs until the hero passes below, and goes back there if the hero has to start again.
return fsm.define({
  initial = "hanging",
  states = {
    hanging = {
      clip = "hang",
      enter = function(self) self:roost() end,
      transitions = { { to = "swooping", when = function(self) return self:sees_hero() end } },
    },
    swooping = {
      clip = "fly",
      update = function(self, dt) self:swoop(dt) end,
      transitions = { { to = "hanging", on = "hero_revived" } },
    },
    defeated = require("lib.defeated"),
  },
})
