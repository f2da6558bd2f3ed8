local grid = require("lib.grid")

---@class Board: Entity
local Board = {}

function Board.draw()
  local left, top, size = grid.left, grid.top, grid.size
  local width, height = grid.columns * size, grid.rows * size
  draw.rect(left - 3, top - 3, width + 6, height + 6, "#3d5a6c")
  draw.rect(left - 1, top - 1, width + 2, height + 2, "#10171f")
  for y = 0, grid.rows - 1 do
    for x = 0, grid.columns - 1 do
      draw.rect(left + x * size, top + y * size, size, size, (x + y) % 2 == 0 and "#1c2b36" or "#20313d")
    end
  end
end

return Board
