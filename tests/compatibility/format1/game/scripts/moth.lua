return fsm.define({
  initial = "flying",
  states = {
    flying = { transitions = { { to = "resting", when = function(self) return self.agent.status == "arrived" end } } },
    resting = { transitions = { { to = "flying", after = 0.5 } } },
  },
})
