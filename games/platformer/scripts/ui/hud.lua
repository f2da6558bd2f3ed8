-- Hearts, lives, coins and time; the words on a sign; announcements; and the boss's health.
local journey = require("lib.journey")
local palette = require("lib.palette")

---@class Hud: Entity
local Hud = {}

local ICONS = { heart = 0, lost_heart = 1, coin = 2, clock = 3 }
local PLAIN = { color = palette.paper, outline = palette.ink }
local HINT = { color = palette.paper, align = "center", wrap = 280 }

---@param name string
---@param x number
local function draw_icon(name, x)
  draw.image("assets/images/hud.png", x, 10, { source = { ICONS[name] * 10, 0, 10, 10 } })
end

function Hud:start()
  self.hero = world.find("hero")
  self.banner = { color = palette.gold, outline = palette.ink, align = "center", scale = 2, alpha = 0 }
  self:on("hint", function(words) self.hint = words end)
  self:on("boss_fight", function(boss) self.boss = boss end)
  self:on("announce", function(words) self:announce(words) end)
end

---@param words string
function Hud:announce(words)
  if self.fading then self.fading:cancel() end
  self.announcement = words
  self.banner.alpha = 1
  self.fading = self:tween(self.banner, { alpha = 0 }, 0.4, { delay = 1.8 })
end

function Hud:draw()
  local score = journey.score()
  for heart = 1, self.hero.health.max do
    draw_icon(heart <= self.hero.health.hp and "heart" or "lost_heart", heart * 11)
  end
  draw.image("assets/images/hero.png", 56, 9, { source = { 4, 4, 16, 12 } })
  draw.text("x" .. score.lives, 65, 5, PLAIN)
  draw_icon("coin", 238)
  draw.text(score.coins, 246, 5, PLAIN)
  draw_icon("clock", 280)
  draw.text(journey.clock(), 288, 5, PLAIN)
  if self.banner.alpha > 0 then draw.text(self.announcement, 160, 52, self.banner) end
  if self.hint then self:draw_hint() end
  if self.boss then self:draw_boss_health() end
end

function Hud:draw_hint()
  local width, height = draw.measure(self.hint, HINT)
  draw.rect(160 - width // 2 - 6, 21, width + 12, height + 6, palette.shade)
  draw.text(self.hint, 160, 24, HINT)
end

function Hud:draw_boss_health()
  local health = self.boss.health
  draw.text(self.boss.title, 160, 3, { color = palette.paper, outline = palette.ink, align = "center" })
  draw.rect(111, 15, 98, 6, palette.ink)
  draw.rect(112, 16, 96 * health.hp / health.max, 4, palette.blood)
end

return Hud
