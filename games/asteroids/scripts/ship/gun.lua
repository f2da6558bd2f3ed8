-- Fires steadily while the button is held, and at once on a fresh press, so that tapping is faster.
local fx = require("lib.fx")

---@class Gun: Entity
local Gun = { shot_speed = 600, held_interval = 0.24, tap_interval = 0.1, since_shot = 1 }

---@param dt number
function Gun:update(dt)
  self.since_shot = self.since_shot + dt
  if input.pressed("fire") and self.since_shot >= self.tap_interval
    or input.down("fire") and self.since_shot >= self.held_interval then
    self:fire()
  end
end

function Gun:fire()
  self.since_shot = 0
  local x, y = self.transform:to_world(14, 0)
  local aim, body = self.transform.rotation, self.body
  world.spawn("prefabs/shot.json", {
    transform = { x = x, y = y },
    body = { vx = body.vx + math.cos(aim) * self.shot_speed, vy = body.vy + math.sin(aim) * self.shot_speed },
  })
  fx.sound("shot", self, 0.95 + math.random() * 0.1)
end

return Gun
