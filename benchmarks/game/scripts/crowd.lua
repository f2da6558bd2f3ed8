-- Fills a scene with one of the benchmarks' crowds.
local layout = require("lib.layout")

---@class Crowd: Entity
local Crowd = { kind = "", count = 0, giant = false, sizes = false, origin = 0, columns = 200 }

local crowds = {}

---@param self Crowd
function crowds.scripts(self)
  for i = 1, self.count do
    world.spawn({ transform = { x = i + 0.5, y = 0.5 }, velocity = {}, scripts = { "scripts/drifter.lua" } })
  end
end

---@param self Crowd
function crowds.sprites(self)
  for i = 1, self.count do
    local s = layout.sprite(i, self.kind == "turned")
    world.spawn({
      transform = { x = s.x, y = s.y, rotation = s.angle },
      sprite = { image = "dot.png", color = s.tint and ("#%02x%02x%02x"):format(table.unpack(s.tint)) },
      body = { vx = s.vx, vy = s.vy, angular_velocity = s.spin, can_sleep = false },
    })
  end
end

crowds.turned = crowds.sprites

-- All but the first lie outside the view.
---@param self Crowd
function crowds.idle(self)
  world.spawn({ transform = { x = 640, y = 360 }, sprite = { image = "dot.png" } })
  for i = 0, self.count - 1 do
    world.spawn({ transform = { x = 2000 + i % 1000 * 32, y = i // 1000 * 32 }, sprite = { image = "dot.png" } })
  end
end

-- In each tick it spawns `count` sparks, which destroy themselves in the next.
---@param self Crowd
function crowds.sparks(self)
  game.state.spent = 0
  self:every(0, function()
    for i = 1, self.count do world.spawn("prefabs/spark.json", { transform = { x = i, y = 360 } }) end
  end)
end

---@param self Crowd
function crowds.particles(self)
  world.spawn({
    transform = { x = 640, y = 300 },
    particles = {
      rate = self.count / 2, life = 2, life_spread = 0.5, speed = 100, speed_spread = 50, gravity_y = 100, drag = 0.5,
      sizes = { 1, 2, 0 }, colors = { "#fff", "#ff8000", "#ff000000" },
    },
  })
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

---@param self Crowd
function crowds.spinners(self)
  local width, height = layout.ARENA_WIDTH, layout.ARENA_HEIGHT
  build_walls(0, width, height, 0, 1)
  world.spawn({ transform = { x = width / 2, y = height / 2 }, camera = { zoom = 1280 / width } })
  game.state.hits = 0
  for i = 1, self.count do
    local s = layout.spinner(i)
    world.spawn("prefabs/spinner.json", {
      transform = { x = s.x, y = s.y },
      body = { vx = s.vx, vy = s.vy },
      animation = { time = s.time },
      scripts = s.scripted and { "scripts/homing.lua" } or nil,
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
