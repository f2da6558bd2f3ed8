-- Steers towards where it began, and counts what it hits.
---@class Homing: Entity
local Homing = { pull = 0.5 }

function Homing:start()
  self.home_x, self.home_y = self.transform.x, self.transform.y
end

---@param dt number
function Homing:update(dt)
  local transform, body = self.transform, self.body
  body.vx = body.vx + (self.home_x - transform.x) * self.pull * dt
  body.vy = body.vy + (self.home_y - transform.y) * self.pull * dt
end

function Homing.on_collision_enter()
  game.state.hits = game.state.hits + 1
end

return Homing
