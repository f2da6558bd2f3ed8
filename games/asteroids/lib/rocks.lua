-- Makes rocks, no two alike.
local chance = require("lib.chance")

local rocks = {}

---By size, from small to large.
rocks.SIZES = {
  { radius = 14, corners = 8, speed = 105, points = 100 },
  { radius = 28, corners = 11, speed = 72, points = 50 },
  { radius = 52, corners = 14, speed = 44, points = 20 },
}

---The corners go round in order, so the outline never crosses itself.
---@param radius number
---@param corners integer
---@return number[] points
local function outline(radius, corners)
  local points, second_dent = {}, math.random(4, corners - 2)
  for i = 1, corners do
    local angle = (i + chance.between(-0.25, 0.25)) / corners * 2 * math.pi
    -- The first dent is deep enough to make every rock concave.
    local reach = i == 1 and 0.15 + corners * 0.03 or i == second_dent and 0.66 or chance.between(0.8, 1)
    table.insert(points, math.cos(angle) * reach * radius)
    table.insert(points, math.sin(angle) * reach * radius)
  end
  return points
end

---@param size integer From 1 to 3.
---@param x number
---@param y number
---@param heading number
---@param pace? number Multiplies its speed, and that of its pieces.
---@return Rock
function rocks.spawn(size, x, y, heading, pace)
  local kind = rocks.SIZES[size]
  local speed = kind.speed * (pace or 1) * chance.between(0.8, 1.25)
  local spin = chance.between(0.8, 2.4) / size * (math.random(2) * 2 - 3)
  return world.spawn("prefabs/rock.json", {
    transform = { x = x, y = y, rotation = chance.angle() },
    collider = { points = outline(kind.radius, kind.corners) },
    body = { vx = math.cos(heading) * speed, vy = math.sin(heading) * speed, angular_velocity = spin },
    properties = { size = size, pace = pace, radius = kind.radius },
  }) --[[@as Rock]]
end

return rocks
