local grid = require("lib.grid")

---@class Apple: Entity
local Apple = {}

function Apple:start()
  self.snake = world.find("snake") --[[@as Snake]]
  self:place({ x = 16, y = 6 })
  self:on("moved", function(head)
    if head.x == self.cell.x and head.y == self.cell.y then self:feed() end
  end)
end

---@param cell Cell
function Apple:place(cell)
  self.cell = cell
  self:teleport(grid.center(cell))
  self.transform.scale_x, self.transform.scale_y = 0.2, 0.2
  self:tween(self.transform, { scale_x = 1, scale_y = 1 }, 0.25, { ease = "out_back" })
end

function Apple:feed()
  self.snake:grow()
  events.emit("ate")
  local free = {}
  for y = 0, grid.rows - 1 do
    for x = 0, grid.columns - 1 do
      local cell = { x = x, y = y }
      if not self.snake:index_of(cell) then table.insert(free, cell) end
    end
  end
  if #free > 0 then
    self:place(free[math.random(#free)])
  else
    events.emit("ended", "You win!")
    self:destroy()
  end
end

function Apple.draw()
  draw.circle(0, 1, 5, "#c93c4b")
  draw.circle(0, 0, 4, "#ff5d5d")
  draw.rect(-2, -2, 2, 2, "#ffd0c4")
  draw.polygon({ 0, -3, 1, -7, 5, -7, 3, -4 }, "#7ddf64")
end

return Apple
