-- The count of coins, and a box for whatever is said.
---@class Hud: Entity
---@field words string?
local Hud = {}

local SCORE = { color = "#fff8e8", outline = "#2b2447" }
local WORDS = { color = "#fff8e8", align = "center", wrap = 280 }

function Hud:start()
  self.coins, self.total = 0, #world.tagged("coin")
  self:on("collected", function() self.coins = self.coins + 1 end)
  self:on("say", function(words) self.words = words end)
end

function Hud:draw()
  draw.image("assets/props.png", 12, 11, { source = { 0, 0, 16, 16 } })
  draw.text(("%d/%d"):format(self.coins, self.total), 21, 5, SCORE)
  if not self.words then return end
  local view_width, view_height = view.size()
  local width, height = draw.measure(self.words, WORDS)
  local top = view_height - height - 12
  draw.rect((view_width - width) // 2 - 8, top - 5, width + 16, height + 10, "#2b2447e8")
  draw.text(self.words, view_width // 2, top, WORDS)
end

return Hud
