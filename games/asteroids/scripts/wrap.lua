-- Brings an entity in at one edge once it has gone out at the other. Both places are out of sight, and `teleport`
-- keeps a frame from showing it in between.

---@class Wrap: Entity
local Wrap = { radius = 0, waits_for_room = false }

local WIDTH, HEIGHT = view.size()
local GLOW = 10
local LEAST_SPEED = 30
local ROCKS = { layers = { "rock" } }

---@param place number
---@param speed number
---@param extent number Of the view.
---@param margin number
---@return number place
local function wrapped(place, speed, extent, margin)
  if place < -margin and speed < 0 then return extent + margin end
  if place > extent + margin and speed > 0 then return -margin end
  return place
end

---Nothing may linger past an edge, where it can be neither seen nor shot.
---@param place number
---@param speed number
---@param extent number
---@param dt number
---@return number speed
local function hurried(place, speed, extent, dt)
  if (place >= 0 and place <= extent) or math.abs(speed) >= LEAST_SPEED then return speed end
  return speed + (speed < 0 and -2 or 2) * LEAST_SPEED * dt
end

---@param dt number
function Wrap:late_update(dt)
  local body, x, y = self.body, self.transform.x, self.transform.y
  if x >= 0 and x <= WIDTH and y >= 0 and y <= HEIGHT then return end
  body.vx, body.vy = hurried(x, body.vx, WIDTH, dt), hurried(y, body.vy, HEIGHT, dt)
  local margin = self.radius + GLOW
  local to_x, to_y = wrapped(x, body.vx, WIDTH, margin), wrapped(y, body.vy, HEIGHT, margin)
  if to_x == x and to_y == y then return end
  -- A rock that arrived inside another would make it jump.
  if self.waits_for_room and physics.overlap_circle(to_x, to_y, self.radius, ROCKS)[1] then return end
  self:teleport(to_x, to_y)
end

return Wrap
