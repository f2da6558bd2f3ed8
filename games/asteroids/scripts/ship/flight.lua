-- Turning and thrust. The body keeps the speed, less a little drag.
local fx = require("lib.fx")

---@class Flight: Entity
local Flight = { turn_speed = 4.2, acceleration = 330, throttle = 0 }

function Flight:start()
  -- Overlapping puffs, unlike a loop, need no stopping when the game pauses or the ship is lost.
  self:every(0.1, function()
    if self.throttle > 0 then fx.sound("thrust", self, 0.9 + math.random() * 0.2, self.throttle) end
  end)
end

---@param dt number
function Flight:update(dt)
  local transform, body = self.transform, self.body
  transform.rotation = transform.rotation + input.axis("left", "right") * self.turn_speed * dt
  self.throttle = input.value("thrust")
  local force = self.throttle * self.acceleration * body.mass
  body:apply_force(math.cos(transform.rotation) * force, math.sin(transform.rotation) * force)
end

return Flight
