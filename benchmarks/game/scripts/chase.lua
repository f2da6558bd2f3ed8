-- Scatters walls and chasers over a large map, and runs from corner to corner of it.
---@class Chase: Entity
local Chase = { rough = false, edited = false, speed = 240 }

local SIDE, TILE = 256, 16
local CORNERS = { { 8, 8 }, { 247, 247 }, { 247, 8 }, { 8, 247 } }

---@param map Component.tilemap
---@param tile string
---@param count integer
local function scatter(map, tile, count)
  for _ = 1, count do
    local col, row, across = math.random(10, SIDE - 20), math.random(10, SIDE - 20), math.random(0, 1)
    for i = 0, math.random(2, 8) do map:set(col + i * across, row + i * (1 - across), tile) end
  end
end

function Chase:start()
  local rows, tiles = {}, { ["#"] = { collision = "solid" }, ["~"] = self.rough and { cost = 3 } or nil }
  for row = 1, SIDE do rows[row] = ("."):rep(SIDE) end
  local map = world.spawn({ tilemap = { tileset = { tile_size = TILE, tiles = tiles }, rows = rows } }).tilemap
  scatter(map, "~", self.rough and 2000 or 0)
  scatter(map, "#", 1600)
  self.points, self.next = {}, 1
  for i, from in ipairs(CORNERS) do
    local x, y = map:cell_center(table.unpack(from))
    local to_x, to_y = map:cell_center(table.unpack(CORNERS[i % #CORNERS + 1]))
    for _, point in ipairs(assert(nav.path(x, y, to_x, to_y))) do self.points[#self.points + 1] = point end
  end
  self:teleport(self.points[1].x, self.points[1].y)
  for _ = 1, 1000 do
    local x, y
    repeat
      x, y = map:cell_center(math.random(0, SIDE - 1), math.random(0, SIDE - 1))
    until map:get(map:cell_at(x, y)) ~= "#"
    world.spawn({ transform = { x = x, y = y }, agent = { speed = 80, radius = 6, target = self } })
  end
  if self.edited then self:every(0.1, function() scatter(map, "~", 1) end) end
end

---@param dt number
function Chase:update(dt)
  local at, to = self.transform, self.points[self.next]
  local dx, dy = to.x - at.x, to.y - at.y
  local share = math.min(self.speed * dt / math.sqrt(dx * dx + dy * dy), 1)
  at.x, at.y = at.x + dx * share, at.y + dy * share
  if share == 1 then self.next = self.next % #self.points + 1 end
end

return Chase
