-- What all enemies share: they can be shot, and most can be stomped on. The hero's life.lua deals
-- with touching one, and each has a machine in scripts/states with a state "defeated". Another
-- script on the entity may add `blocks(arrow)` and `on_defeat()`.
local fx = require("lib.fx")

---@class Enemy: Entity
---@field defeated boolean? Unlike its state, this can still be read once it is gone.
---@field blocks? fun(self: Enemy, arrow: Arrow): boolean
---@field on_defeat? fun(self: Enemy)
local Enemy = {
  stompable = true,
  rest_seconds = 0.25, -- After a hit, it takes no other for this long.
  die_clip = "die",
  hit_sound = "arrow_hit",
  die_sound = "enemy_die",
}

function Enemy:start()
  self.hit_at = -math.huge
end

---Whether it was just stomped on or shot, and so lets the hero get clear.
---@return boolean
function Enemy:is_reeling()
  return self.stompable and game.time < self.hit_at + self.rest_seconds
end

---@param arrow Arrow
function Enemy:take_arrow(arrow)
  fx.burst("spark", arrow.transform.x, arrow.transform.y)
  if self.blocks and self:blocks(arrow) then
    fx.sound("arrow_block")
  else
    self:take_hit()
  end
end

function Enemy:take_hit()
  if self.defeated or game.time < self.hit_at + self.rest_seconds then return end
  self.hit_at = game.time
  self.health.hp = self.health.hp - 1
  if self.health.hp == 0 then return self.fsm:go("defeated") end
  fx.sound(self.hit_sound)
  self.sprite.color = "#ff5a5a"
  self:tween(self.sprite, { color = "#ffffff" }, self.rest_seconds, { ease = "in_quad" })
end

---@param clip string
function Enemy:on_animation_end(clip)
  if clip == self.die_clip then self:destroy() end
end

return Enemy
