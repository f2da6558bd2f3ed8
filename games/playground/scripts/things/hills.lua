-- Shapes the entity's collider into one long concave polygon, level at first and then ever hillier.
---@class Hills: Entity
local Hills = { length = 7200, depth = 700 }

---@param x number
---@return number
local function surface(x)
  local swell = math.max(0, math.min(1, (x - 250) / 500)) + x / 20000
  return swell * (36 * math.sin(x / 170) + 9 * math.sin(x / 71 + 1) + 36 * math.sin(x / 430 + 2))
end

function Hills:start()
  local points = { self.length, self.depth, 0, self.depth }
  for x = 0, self.length, 24 do
    table.move({ x, surface(x) }, 1, 2, #points + 1, points)
  end
  self:add("collider", { shape = "polygon", points = points })

  for x = 600, self.length - 1, 600 do
    local y = self.transform.y + surface(x)
    world.spawn("prefabs/flag.json", {
      transform = { x = x, y = y },
      children = { { name = "distance", text = { text = x // 20 .. " m" } } },
    })
    world.spawn("prefabs/ball.json", {
      transform = { x = x + 60, y = y - 60 },
      collider = { radius = 18, density = 0.0002, restitution = 0.6 },
      properties = { color = "amber" },
    })
  end
end

return Hills
