-- Shows what the hero's other scripts have decided.
local fx = require("lib.fx")

---@class Look: Life, Bow
local Look = {}

---For the state "walking". Each of the others has one clip.
---@return string
function Look:choose_clip()
  local character = self.character
  if self.since_shot < 0.25 then return character.on_floor and "shoot" or "shoot_air" end
  if not character.on_floor then return character.vy < 0 and "jump" or "fall" end
  if self:is_pushing() then return "push" end
  return math.abs(character.vx) > 5 and "run" or "idle"
end

function Look:late_update()
  local blinking = game.time < self.safe_until and self:is_playing() and game.tick % 8 < 4
  self.animation.speed = self.fsm:is("climbing") and self.character.vy == 0 and 0 or 1
  self.sprite.flip_x = self.facing < 0
  self.sprite.alpha = blinking and 0.35 or 1
end

---@param _ Entity
---@param contact Contact
function Look:on_collision_enter(_, contact)
  -- Landing across two tiles is two collisions.
  if contact.normal_y < -0.5 and contact.vy > 200 and self.landed_at ~= game.tick then
    self.landed_at = game.tick
    fx.burst("dust", self.transform.x, self.transform.y)
    fx.sound("land", 0.6)
  end
end

return Look
