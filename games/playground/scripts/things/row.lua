-- Spawns copies of a prefab at even steps from the entity's position.
---@class Row: Entity
local Row = { item = "", count = 1, dx = 0, dy = 0 }

function Row:start()
  for i = 0, self.count - 1 do
    world.spawn(self.item, { transform = { x = self.transform.x + i * self.dx, y = self.transform.y + i * self.dy } })
  end
end

return Row
