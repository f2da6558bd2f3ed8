-- Fills a scene with one of the benchmarks' crowds.
---@class Crowd: Entity
local Crowd = { kind = "", giant = false }

local crowds = {}

function crowds.scripts()
  for i = 1, 20000 do
    world.spawn({ transform = { x = i + 0.5, y = 0.5 }, velocity = {}, scripts = { "scripts/drifter.lua" } })
  end
end

function crowds.sprites()
  for i = 1, 50000 do
    world.spawn({
      transform = { x = i * 0.7548776662 % 1 * 1280, y = i * 0.5698402910 % 1 * 720 },
      sprite = { image = "dot.png" },
    })
  end
end

-- swarm_box2d.cpp builds the same.
function crowds.swarm()
  for _, wall in ipairs({ { -50, 4000, 100, 8200 }, { 8050, 4000, 100, 8200 }, { 4000, -50, 8200, 100 },
    { 4000, 8050, 8200, 100 } }) do
    world.spawn({
      transform = { x = wall[1], y = wall[2] },
      collider = { width = wall[3], height = wall[4], friction = 0, restitution = 1 },
    })
  end
  for i = 0, 9999 do
    local speed, angle = 64 + i * 0.7548776662 % 1 * 96, i * 2.399963
    world.spawn({
      transform = { x = 40 + i % 100 * 80, y = 40 + i // 100 * 80 },
      collider = { width = 16, height = 16, friction = 0, restitution = 1 },
      body = { vx = speed * math.cos(angle), vy = speed * math.sin(angle), fixed_rotation = true, can_sleep = false },
    })
  end
end

function Crowd:start()
  crowds[self.kind]()
  if self.giant then
    world.spawn({ transform = { x = 4000, y = 4000 }, collider = { width = 1000000, height = 16, restitution = 1 } })
  end
end

return Crowd
