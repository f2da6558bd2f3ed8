local fx = require("lib.fx")

---@class Bow: Hero
local Bow = { reload_seconds = 0.28 }

function Bow:start()
  self.since_shot = math.huge
end

---@param dt number
function Bow:update(dt)
  self.since_shot = self.since_shot + dt
  local controls = self:controls()
  local wanted = controls.pressed("shoot") or (controls.down("shoot") and self.since_shot > 2 * self.reload_seconds)
  if wanted and self.fsm:is("walking") and self.since_shot >= self.reload_seconds then
    self.since_shot = 0
    fx.sound("shoot", 0.8)
    world.spawn("prefabs/arrow.json", {
      transform = { x = self.transform.x, y = self.transform.y + 1 },
      properties = { direction = self.facing },
    })
  end
end

return Bow
