-- 10,000 animated circles in love.physics. A tenth of them steer towards home, and count what they hit.
local files = require("files")

local layout = files.script("game/lib/layout.lua")()
local WIDTH, HEIGHT, PULL = layout.ARENA_WIDTH, layout.ARENA_HEIGHT, 0.5
local work, spinners, homing, quads = {}, {}, {}, {}
local world, image, batch
local hits = 0

---@param body love.Body
---@param shape love.Shape
---@return love.Fixture
local function attach(body, shape)
  local fixture = love.physics.newFixture(body, shape)
  fixture:setFriction(0)
  fixture:setRestitution(1)
  return fixture
end

local function create_world()
  -- Box2D takes the bounce out of any impact slower than a metre a second, so the metre is kept short.
  love.physics.setMeter(16)
  world = love.physics.newWorld(0, 0, false)
  world:setCallbacks(function(a, b)
    hits = hits + (a:getUserData() and 1 or 0) + (b:getUserData() and 1 or 0)
  end)
  local walls = love.physics.newBody(world)
  attach(walls, love.physics.newRectangleShape(-50, HEIGHT / 2, 100, HEIGHT + 200))
  attach(walls, love.physics.newRectangleShape(WIDTH + 50, HEIGHT / 2, 100, HEIGHT + 200))
  attach(walls, love.physics.newRectangleShape(WIDTH / 2, -50, WIDTH + 200, 100))
  attach(walls, love.physics.newRectangleShape(WIDTH / 2, HEIGHT + 50, WIDTH + 200, 100))
end

function work.create()
  create_world()
  image = files.image("game/spinner.png")
  batch = love.graphics.newSpriteBatch(image, 10000, "stream")
  for frame = 1, 4 do quads[frame] = love.graphics.newQuad(frame * 16 - 16, 0, 16, 16, image) end
  local circle = love.physics.newCircleShape(8)
  for i = 1, 10000 do
    local s = layout.spinner(i)
    local body = love.physics.newBody(world, s.x, s.y, "dynamic")
    local fixture = attach(body, circle)
    body:setFixedRotation(true)
    body:setLinearVelocity(s.vx, s.vy)
    spinners[i] = { body = body, fixture = fixture, time = s.time, frame = 1, home_x = s.x, home_y = s.y }
    if s.scripted then
      homing[#homing + 1] = spinners[i]
      fixture:setUserData(spinners[i])
    end
  end
end

function work.update()
  local dt = 1 / 60
  for i = 1, #homing do
    local s = homing[i]
    local x, y = s.body:getPosition()
    local vx, vy = s.body:getLinearVelocity()
    s.body:setLinearVelocity(vx + (s.home_x - x) * PULL * dt, vy + (s.home_y - y) * PULL * dt)
  end
  world:update(dt)
  for i = 1, #spinners do
    local s = spinners[i]
    s.time = s.time + dt
    s.frame = math.floor(s.time * 10) % 4 + 1
  end
end

function work.draw_singly()
  love.graphics.push()
  love.graphics.scale(1280 / WIDTH)
  for i = 1, #spinners do
    local s = spinners[i]
    local x, y = s.body:getPosition()
    love.graphics.draw(image, quads[s.frame], x - 8, y - 8)
  end
  love.graphics.pop()
end

function work.draw_batched()
  batch:clear()
  for i = 1, #spinners do
    local s = spinners[i]
    local x, y = s.body:getPosition()
    batch:add(quads[s.frame], x - 8, y - 8)
  end
  love.graphics.draw(batch, 0, 0, 0, 1280 / WIDTH)
end

---@return integer
function work.hits()
  return hits
end

---@return number
function work.energy()
  local sum = 0
  for _, s in ipairs(spinners) do
    local vx, vy = s.body:getLinearVelocity()
    sum = sum + vx * vx + vy * vy
  end
  return sum
end

return work
