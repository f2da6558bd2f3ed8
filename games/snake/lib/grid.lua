---@alias Cell { x: integer, y: integer } Counts from 0 at the top left.

local grid = { columns = 24, rows = 12, size = 12, left = 16, top = 26 }

---@param cell Cell
---@return number x, number y In pixels.
function grid.center(cell)
  return grid.left + (cell.x + 0.5) * grid.size, grid.top + (cell.y + 0.5) * grid.size
end

---@param cell Cell
function grid.contains(cell)
  return cell.x >= 0 and cell.x < grid.columns and cell.y >= 0 and cell.y < grid.rows
end

return grid
