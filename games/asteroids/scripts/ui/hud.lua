-- Shows the score, the ships, and news of waves and extra lives.
local neon = require("lib.neon")
local palette = require("lib.palette")

---@class Hud: Entity
---@field child fun(self: Hud, name: string): Label
---@field referee Lives|Score|Waves|false The scene gives it one.
local Hud = { referee = false }

function Hud:start()
  self:on("extra_life", function() self:announce("EXTRA LIFE", "gold") end)
  self:on("game_over", function() self:child("news").words = "" end)
  self:late_update()
end

---@param words string
---@param tint string
function Hud:announce(words, tint)
  local news = self:child("news")
  news.words, news.tint, news.glow = words, tint, 1
  if self.fade then self.fade:cancel() end
  self.fade = self:tween(news, { glow = 0 }, 0.6, { delay = 1.2 })
end

function Hud:late_update()
  self:child("score").words = tostring(self.referee.score)
  self:child("best").words = "HIGH " .. self.referee.best
  local label, words = self:child("wave"), "WAVE " .. self.referee.wave
  if label.words ~= words then self:announce(words, "ship") end
  label.words = words
end

function Hud:draw()
  for i = 1, self.referee.lives do
    local x, y = 14 + i * 19, 66
    neon.outline({ x, y - 8, x + 6, y + 7, x, y + 4, x - 6, y + 7 }, palette.ship, 0.65)
  end
end

return Hud
