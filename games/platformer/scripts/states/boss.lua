-- The Warden's fight, in the order that it happens: he throws, stalks, leaps and starts over. At half
-- health his pauses are shorter, and he leaps twice.

---A state in which he stands and watches the hero.
---@param seconds number
---@param ... table The transitions, to be taken once that time has passed.
---@return table
local function pause(seconds, ...)
  local transitions = { ... }
  for _, transition in ipairs(transitions) do
    transition.after = function(self) return self:is_angry() and seconds * 0.7 or seconds end
  end
  return {
    clip = "idle",
    enter = function(self)
      self.character.vx = 0
      self:face_hero()
    end,
    transitions = transitions,
  }
end

return fsm.define({
  initial = "waiting",
  states = {
    waiting = {
      clip = "idle",
      transitions = { { to = "challenging", when = function(self) return self:is_hero_inside() end } },
      exit = function(self) self:begin_fight() end,
    },
    challenging = pause(1.2, { to = "winding_up" }),

    winding_up = {
      clip = "throw",
      enter = function(self) self:face_hero() end,
      transitions = { { to = "throwing", after = 0.34 } }, -- The frame in which he lets go.
    },
    throwing = {
      enter = function(self) self:throw() end,
      transitions = { { to = "recovering", after = 0.3 } },
    },
    recovering = pause(0.7, { to = "stalking" }),

    stalking = {
      clip = "walk",
      enter = function(self)
        self:face_hero()
        self.character.vx = self.direction * self.walk_speed
        self.leaps = 0
      end,
      transitions = { { to = "halting", after = 1.1 } },
    },
    halting = pause(0.3, { to = "crouching" }),

    crouching = { clip = "land", transitions = { { to = "leaping", after = 0.45 } } }, -- As a warning.
    leaping = {
      clip = "leap",
      enter = function(self) self:leap() end,
      update = function(self) self.character:drop_through() end, -- He is too heavy for the planks.
      transitions = { { to = "landing", when = function(self) return self:is_on_ground() end } },
    },
    landing = {
      clip = "land",
      enter = function(self) self:land() end,
      transitions = { { to = "resting", after = 0.4 } },
    },
    resting = pause(0.6,
      { to = "crouching", when = function(self) return self:is_angry() and self.leaps == 1 end },
      { to = "winding_up" }),

    defeated = require("lib.defeated"),
  },
})
