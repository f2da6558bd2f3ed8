-- Distant mountains, by which to judge speed.
local palette = require("lib.palette")

---@class Ridge: Entity
local Ridge = { strength = 0.2, height = 80, length = 3400 }

function Ridge:start()
  self.color = palette.shade("slate", self.strength)
  self.points = { self.length, 900, 0, 900 }
  for i = 0, self.length // 100 do
    local y = self.height * (i % 2 - math.random())
    table.move({ i * 100, y }, 1, 2, #self.points + 1, self.points)
  end
end

function Ridge:draw()
  draw.z(-5)
  draw.polygon(self.points, self.color)
end

return Ridge
