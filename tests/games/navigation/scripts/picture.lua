-- Draws the map, a path, a flow field, and a crowd that follows it.
---@class Picture: Entity
local Picture = {}

local SHADES = { ["#"] = "#46516b", ["~"] = "#4a3a28" }

function Picture:start()
  self.goal = world.find("goal")
  for i = 0, 119 do
    local place = { x = 24 + i % 10 * 12, y = 24 + i // 10 * 10 }
    world.spawn({ transform = place, agent = { speed = 50 + i % 3 * 5, radius = 4, target = self.goal } })
  end
end

---@param x number
---@param y number
function Picture:draw_arrow(x, y)
  local dx, dy = nav.direction(x, y, self.goal.transform.x, self.goal.transform.y, { radius = 4 })
  if dx and dy then
    draw.line(x - dx * 4, y - dy * 4, x + dx * 4, y + dy * 4, { color = "#39445c" })
    draw.circle(x + dx * 4, y + dy * 4, 1.2, { color = "#5d6d91" })
  end
end

function Picture:draw()
  local map, goal = self.tilemap, self.goal.transform
  for cell = 0, map.width * map.height - 1 do
    local col, row = cell % map.width, cell // map.width
    local tile = map:get(col, row)
    if SHADES[tile] then draw.rect(col * 16, row * 16, 16, 16, { color = SHADES[tile] }) end
    if tile ~= "#" then self:draw_arrow(map:cell_center(col, row)) end
  end
  local points = assert(nav.path(32, 224, goal.x, goal.y, { radius = 6 }))
  for i, point in ipairs(points) do
    local last = points[i - 1] or point
    draw.line(last.x, last.y, point.x, point.y, { color = "#ffd166" })
    draw.circle(point.x, point.y, 2.5, { color = "#ffd166" })
  end
  for walker in world.each("agent") do
    draw.circle(walker.transform.x, walker.transform.y, 3.5, { color = "#4cd6c0" })
  end
  draw.circle(goal.x, goal.y, 5, { color = "#ff5d73" })
end

return Picture
