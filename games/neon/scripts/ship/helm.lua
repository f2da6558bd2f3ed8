-- Moves and aims a ship, with the mouse or with a second stick.

---@class Helm: Entity
local Helm = { player = 1, top_speed = 210, grip = 14, by_mouse = false, mouse = { 0, 0 } }

function Helm:start()
  self.mouse = { input.mouse_in_view() }
end

---@return integer? player Nil, which is anyone, while there is one ship.
function Helm:pilot()
  return game.state.players == 2 and self.player or nil
end

function Helm:aim()
  local pilot, transform = self:pilot(), self.transform
  local x, y = input.axis("aim_left", "aim_right", pilot), input.axis("aim_up", "aim_down", pilot)
  local mouse_x, mouse_y = input.mouse_in_view()
  if x * x + y * y > 0.1 then
    self.by_mouse, transform.rotation = false, math.atan(y, x)
  elseif self.player == 1 and (self.by_mouse or mouse_x ~= self.mouse[1] or mouse_y ~= self.mouse[2]) then
    x, y = input.mouse()
    self.by_mouse, transform.rotation = true, math.atan(y - transform.y, x - transform.x)
  end
  self.mouse[1], self.mouse[2] = mouse_x, mouse_y
end

function Helm:update(dt)
  local pilot, body = self:pilot(), self.body
  local x, y = input.axis("left", "right", pilot), input.axis("up", "down", pilot)
  local speed, blend = self.top_speed / math.max(1, math.sqrt(x * x + y * y)), 1 - math.exp(-self.grip * dt)
  body.vx, body.vy = body.vx + (x * speed - body.vx) * blend, body.vy + (y * speed - body.vy) * blend
  self:aim()
end

return Helm
