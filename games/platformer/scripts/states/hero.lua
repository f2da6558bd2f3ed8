-- What the hero may be doing. The methods are those of the scripts in scripts/hero.
local fx = require("lib.fx")

---@param self Hero
---@param dt number
local function come_to_rest(self, dt)
  self:run(0, dt)
end

return fsm.define({
  initial = "walking",
  states = {
    walking = {
      clip = function(self) return self:choose_clip() end,
      update = function(self, dt)
        self:run(self:controls().axis("left", "right"), dt)
        self:steer_jump()
        self:reach_for_ladder()
      end,
      transitions = { { to = "climbing", on = "grab" } },
    },

    climbing = {
      clip = "climb",
      enter = function(self, direction)
        self.transform.x = self.map:cell_center(self.map:cell_at(self.transform.x, self.transform.y))
        self.character.vx, self.character.vy = 0, (direction or 0) * self.climb_speed
        self.character.gravity_scale = 0
      end,
      update = function(self) self:climb() end,
      exit = function(self)
        self.character.vy, self.character.gravity_scale = 0, 1
      end,
      transitions = { { to = "walking", on = "let_go" } },
    },

    stunned = {
      clip = "hurt",
      enter = function(self, from_x)
        self:launch(150)
        self.character.vx = from_x and from_x > self.transform.x and -70 or 70
        fx.sound("hurt")
        fx.shake(2)
      end,
      transitions = { { to = "walking", after = 0.25 } },
    },

    dead = {
      clip = "die",
      enter = function(self)
        self.health.hp = 0
        self.character.vx = 0
        fx.sound("die")
        fx.shake(4)
        events.emit("hero_died")
      end,
      update = come_to_rest,
    },

    cheering = { clip = "win", update = come_to_rest },
  },
})
