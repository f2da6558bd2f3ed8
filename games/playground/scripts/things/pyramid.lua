-- Stacks boxes on the entity's position: a pyramid, or with a base of 1 a column.
local palette = require("lib.palette")

---@class Pyramid: Entity
local Pyramid = { base = 10, rows = 10, size = 24 }

function Pyramid:start()
  for row = 0, self.rows - 1 do
    local count = math.max(1, self.base - row)
    for column = 1, count do
      world.spawn("prefabs/body.json", {
        tags = { self.name },
        transform = {
          x = self.transform.x + (column - (count + 1) / 2) * (self.size + 2),
          y = self.transform.y - (row + 0.5) * self.size,
        },
        collider = { width = self.size, height = self.size },
        properties = { color = palette.rainbow[5 - row * 5 // self.rows] },
      })
    end
  end
end

return Pyramid
