-- Drives the motors of the wheel joints, and keeps the camera ahead of the chassis.
---@class Car: Entity
local Car = { wheel_speed = 28, torque = 55000, rolling_torque = 3000 }

function Car:start()
  self.chassis = self:child("chassis")
  self.axles = { self:child("rear"):child("axle"), self:child("front"):child("axle") }
end

function Car:update()
  local throttle = input.axis("left", "right")
  local braking = input.down("act")
  for _, axle in ipairs(self.axles) do
    -- A motor that aims for a speed of 0 is a brake.
    axle.joint.motor_speed = braking and 0 or throttle * self.wheel_speed
    axle.joint.max_force = (braking or throttle ~= 0) and self.torque or self.rolling_torque
  end
end

function Car:late_update()
  local chassis, eye = self.chassis.transform, self:child("eye").transform
  eye.x, eye.y = chassis.x + 120, chassis.y - 50
end

return Car
