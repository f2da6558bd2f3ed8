-- Piles balls up from the entity's position. They have sprites and no scripts, so no Lua runs for them in a tick.
local palette = require("lib.palette")

---@class Balls: Entity
local Balls = { count = 10000, columns = 200, spacing = 17 }

function Balls:start()
  local places, cell = {}, 0
  while #places < self.count do
    local row, column = cell // self.columns, cell % self.columns
    local x = self.transform.x + (column + row % 2 / 2) * self.spacing
    local y = self.transform.y - row * self.spacing * 0.9
    if #physics.overlap_circle(x, y, self.spacing / 2) == 0 then
      places[#places + 1] = { x = x, y = y, color = palette[palette.rainbow[5 - row // 11 % 5]] }
    end
    cell = cell + 1
  end
  for _, place in ipairs(places) do
    world.spawn("prefabs/grain.json", { transform = { x = place.x, y = place.y }, sprite = { color = place.color } })
  end
end

return Balls
