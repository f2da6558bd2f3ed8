-- Fills a scene with one of the benchmarks' crowds.
---@class Crowd: Entity
local Crowd = { kind = "", giant = false, sizes = false, origin = 0, columns = 200 }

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

-- The left, the right, the top and the bottom.
---@param corner number Its x and its y.
---@param width number
---@param height number
---@param friction number
---@param restitution number
local function build_walls(corner, width, height, friction, restitution)
  for _, wall in ipairs({ { -50, height / 2, 100, height + 200 }, { width + 50, height / 2, 100, height + 200 },
    { width / 2, -50, width + 200, 100 }, { width / 2, height + 50, width + 200, 100 } }) do
    world.spawn({
      transform = { x = corner + wall[1], y = corner + wall[2] },
      collider = { width = wall[3], height = wall[4], friction = friction, restitution = restitution },
    })
  end
end

---@param self Crowd
function crowds.swarm(self)
  build_walls(self.origin, 8000, 8000, 0, 1)
  for i = 0, 9999 do
    local speed, angle = 64 + i * 0.7548776662 % 1 * 96, i * 2.399963
    world.spawn({
      transform = { x = self.origin + 40 + i % 100 * 80, y = self.origin + 40 + i // 100 * 80 },
      collider = { width = 16, height = 16, friction = 0, restitution = 1 },
      body = { vx = speed * math.cos(angle), vy = speed * math.sin(angle), fixed_rotation = true, can_sleep = false },
    })
  end
end

-- 50 circles for each 16 pixels of width. They start loose and out of line, so that they tumble.
---@param self Crowd
function crowds.pile(self)
  local across = self.columns * 16 // 18
  build_walls(0, self.columns * 16, 2000, 0.3, 0)
  for i = 0, self.columns * 50 - 1 do
    world.spawn({
      transform = { x = 8 + i % across * 18 + i * 0.7548776662 % 1 * 2, y = 1991 - i // across * 18 },
      collider = { shape = "circle", radius = 8, friction = 0.3 },
      body = { can_sleep = false },
    })
  end
end

-- The same circles, packed as they would come to rest.
function crowds.sleepers()
  build_walls(0, 3208, 2000, 0.3, 0)
  for i = 0, 9999 do
    local row = i // 200
    world.spawn({
      transform = { x = 8 + i % 200 * 16 + row % 2 * 8, y = 1992 - row * math.sqrt(192) },
      collider = { shape = "circle", radius = 8, friction = 0.3 },
      body = {},
    })
  end
end

function crowds.pyramid()
  build_walls(0, 4000, 2000, 0.6, 0)
  for row = 0, 49 do
    for column = 0, 49 - row do
      world.spawn({
        transform = { x = 1200 + column * 32 + row * 16, y = 1984 - row * 32 },
        collider = { width = 32, height = 32, friction = 0.6 },
        body = { can_sleep = false },
      })
    end
  end
end

function Crowd:start()
  crowds[self.kind](self)
  if self.giant then
    world.spawn({ transform = { x = 4000, y = 4000 }, collider = { width = 1000000, height = 16, restitution = 1 } })
  end
  -- Each is as much rarer as it is longer.
  for i = 1, self.sizes and 2000 or 0 do
    world.spawn({
      transform = { x = i * 0.7548776662 % 1 * 8000, y = i * 0.5698402910 % 1 * 100 // 1 * 80 },
      collider = { width = 8000 / (4 * i - 3), height = 1, friction = 0, restitution = 1 },
    })
  end
end

return Crowd
