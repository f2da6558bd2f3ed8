-- Turns a slider's motor round at each of its limits.
---@class Shuttle: Entity
local Shuttle = {}

function Shuttle:update()
  local joint = self.joint
  local limit = joint.motor_speed > 0 and joint.max or joint.min
  if math.abs(joint.position - limit) < 1 then joint.motor_speed = -joint.motor_speed end
end

return Shuttle
