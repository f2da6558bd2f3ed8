-- The particle benchmark in LÖVE. It prints the median CPU time of an update on this thread, in ms.
package.path = os.getenv("BENCHMARKS") .. "/love/?.lua"
local now_ms = require("clock")

function love.run()
  local system = love.graphics.newParticleSystem(love.graphics.newCanvas(2, 2), 110000)
  system:setEmissionRate(50000)
  system:setParticleLifetime(1.5, 2.5)
  system:setSpeed(50, 150)
  system:setSpread(2 * math.pi)
  system:setLinearAcceleration(0, 100)
  system:setLinearDamping(0.5)
  system:setSizes(1, 2, 0)
  system:setColors(1, 1, 1, 1, 1, 0.5, 0, 1, 1, 0, 0, 0)
  for _ = 1, 180 do system:update(1 / 60) end
  assert(math.abs(system:getCount() - 100000) < 2000, "it has the wrong number of particles")
  local samples = {}
  for i = 1, 101 do
    local start = now_ms()
    system:update(1 / 60)
    samples[i] = now_ms() - start
  end
  table.sort(samples)
  print(samples[51])
  return function() return 0 end
end
