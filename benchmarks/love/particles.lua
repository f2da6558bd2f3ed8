local work = {}

local system

function work.create()
  system = love.graphics.newParticleSystem(love.graphics.newCanvas(2, 2), 110000)
  system:setEmissionRate(50000)
  system:setParticleLifetime(1.5, 2.5)
  system:setSpeed(50, 150)
  system:setSpread(2 * math.pi)
  system:setLinearAcceleration(0, 100)
  system:setLinearDamping(0.5)
  system:setSizes(1, 2, 0)
  system:setColors(1, 1, 1, 1, 1, 0.5, 0, 1, 1, 0, 0, 0)
  for _ = 1, 180 do work.update() end
end

function work.update()
  system:update(1 / 60)
end

---@return integer
function work.count()
  return system:getCount()
end

return work
