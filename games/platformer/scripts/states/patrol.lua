-- Beetles and knights. Only one with a shield is ever sent "block".
return fsm.define({
  initial = "walking",
  states = {
    walking = {
      clip = "walk",
      update = function(self) self:walk() end,
      transitions = { { to = "blocking", on = "block" } },
    },
    blocking = {
      clip = "block",
      enter = function(self) self.character.vx = 0 end,
      transitions = { { to = "walking", after = function(self) return self.brace_seconds end } },
    },
    defeated = require("lib.defeated"),
  },
})
