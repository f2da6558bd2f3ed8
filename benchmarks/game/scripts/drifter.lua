---@class Drifter: Entity
local Drifter = {}

---@param dt number
function Drifter:update(dt)
  local transform, velocity = self.transform, self.velocity
  local vx, vy = velocity.x * 0.999, velocity.y * 0.999
  velocity.x, velocity.y = vx, vy
  transform.x = transform.x + vx * dt
  transform.y = transform.y + vy * dt
end

return Drifter
