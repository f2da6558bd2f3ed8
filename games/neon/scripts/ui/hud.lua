-- Score, multiplier and lives, along the top and bottom walls; and the name of each wave.
local music = require("lib.music")

local LEVEL_COLORS = { "#a8a8d8", "#20d8ff", "#a0ff50", "#ffb020", "#ff2a9a" }

---@class Hud: Entity
local Hud = { banner = 0 }

function Hud:start()
  self:on("wave", function()
    self.banner = 1
    self:tween(self, { banner = 0 }, 1.8, { ease = "in_cubic" })
  end)
end

---@param groove Groove
local function draw_streak(groove)
  local color = LEVEL_COLORS[groove.multiplier]
  draw.text("x" .. groove.multiplier, 368, 5, { scale = 2, align = "right", color = color })
  for step = 0, #music.LAYERS * groove.per_level - 1 do
    local level, lit = step // groove.per_level, step < groove.streak
    local swell = lit and 3 * music.kick() or 0
    draw.rect(380 + step * 12 + level * 6, 10 - swell, 8, 8 + 2 * swell, lit and LEVEL_COLORS[level + 2] or "#303050")
  end
end

function Hud:draw()
  local match = world.find("match") --[[@as Match|Waves]]
  draw.text(("%07d"):format(match.score), 36, 5, { scale = 2 })
  draw_streak(world.find("groove") --[[@as Groove]])
  for _, ship in ipairs(world.tagged("ship")) do
    ---@cast ship Hull|Helm
    for life = 1, ship.lives do
      local x = ship.player == 1 and 22 + 26 * life or 938 - 26 * life
      draw.image(ship.sprite.image --[[@as string]], x, 527, { width = 28, height = 28, rotation = -math.pi / 2 })
    end
  end
  if match.wave == 0 then return end
  draw.text("WAVE " .. match.wave, 924, 5, { scale = 2, align = "right", color = "#a8a8d8" })
  if self.banner > 0 then
    draw.text("WAVE " .. match.wave, 480, 56, { scale = 5, align = "center", alpha = self.banner })
  end
end

return Hud
