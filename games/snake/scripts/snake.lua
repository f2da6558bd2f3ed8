local grid = require("lib.grid")

---@class Snake: Entity
---@field state "waiting"|"moving"|"stopped"
---@field cells Cell[] From head to tail.
---@field turns Cell[] Those that it has yet to make.
local Snake = {
  state = "moving",
  speed = 6, -- Cells a second.
}

function Snake:start()
  self.cells = { { x = 6, y = 6 }, { x = 5, y = 6 }, { x = 4, y = 6 } }
  self.vacated = { x = 3, y = 6 } -- The cell that the tail is leaving.
  self.heading = { x = 1, y = 0 }
  self.progress = 1 -- How far it has slid into its cells, from 0 to 1.
  self:on("ended", function(verdict)
    self.state, self.progress = "stopped", 1
    game.state.verdict = verdict
    self:after(0.5, function() scene.push("scenes/end.json") end)
  end)
end

---@param dt number
function Snake:update(dt)
  if self.state ~= "moving" then return end
  self.progress = self.progress + self.speed * dt
  if self.progress >= 1 then self:advance() end
end

function Snake:advance()
  self.heading = table.remove(self.turns, 1) or self.heading
  local head = { x = self.cells[1].x + self.heading.x, y = self.cells[1].y + self.heading.y }
  local bitten = self:index_of(head)
  if not grid.contains(head) or (bitten and bitten < #self.cells) then
    self.color, self.stripe = "#ff9f68", "#e0704f"
    world.find("camera").camera:shake()
    events.emit("ended", "Game over")
    return
  end
  table.insert(self.cells, 1, head)
  self.vacated = table.remove(self.cells)
  self.progress = self.progress % 1
  events.emit("moved", head)
end

function Snake:grow()
  table.insert(self.cells, self.vacated)
  self.speed = math.min(self.speed + 0.2, 14)
end

---@param cell Cell
---@return integer? index 1 for the head, and nil if the snake is not there.
function Snake:index_of(cell)
  for index, own in ipairs(self.cells) do
    if own.x == cell.x and own.y == cell.y then return index end
  end
end

return Snake
