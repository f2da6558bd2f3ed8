local directions = {
  left = { x = -1, y = 0 },
  right = { x = 1, y = 0 },
  up = { x = 0, y = -1 },
  down = { x = 0, y = 1 },
}

---@class Steering: Snake
local Steering = { turns = {} }

function Steering:update()
  for action, direction in pairs(directions) do
    if input.pressed(action) then self:steer(direction) end
  end
end

---@param direction Cell
function Steering:steer(direction)
  if self.state == "waiting" then self.state = "moving" end
  local last = self.turns[#self.turns] or self.heading
  local sideways = direction.x * last.x + direction.y * last.y == 0
  if sideways and #self.turns < 2 then table.insert(self.turns, direction) end
end

return Steering
