-- Turns a collider into the corners of a polygon, so that what is drawn is what collides.
local ARC_STEPS = 8

---@param width number
---@param height number
---@return number[]
local function capsule(width, height)
  local radius = math.min(width, height) / 2
  local reach_x, reach_y = width / 2 - radius, height / 2 - radius
  local first = width > height and -math.pi / 2 or 0
  local points = {}
  for side = 1, -1, -2 do
    for step = 0, ARC_STEPS do
      local angle = first + math.pi * step / ARC_STEPS
      points[#points + 1] = side * (reach_x + radius * math.cos(angle))
      points[#points + 1] = side * (reach_y + radius * math.sin(angle))
    end
  end
  return points
end

---@param collider Component.collider
---@return number[]? points nil for a circle
return function(collider)
  if collider.shape == "circle" then return nil end
  if collider.shape == "polygon" then return collider.points end
  if collider.shape == "capsule" then return capsule(collider.width, collider.height) end
  local x, y = collider.width / 2, collider.height / 2
  return { -x, -y, x, -y, x, y, -x, y }
end
