-- Fires along its own x axis, by itself and when the player asks.
---@class Cannon: Entity
local Cannon = { speed = 4000, interval = 1.5 }

function Cannon:start()
  self:every(self.interval, self.fire)
end

function Cannon:update()
  if input.pressed("act") then self:fire() end
end

function Cannon:fire()
  local x, y = self.transform:to_world(34, 0)
  local angle = self.transform.world_rotation
  world.spawn("prefabs/bullet.json", {
    transform = { x = x, y = y },
    body = { vx = self.speed * math.cos(angle), vy = self.speed * math.sin(angle) },
  })
end

return Cannon
