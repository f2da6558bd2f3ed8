---@class Score: Entity
local Score = {}

function Score:start()
  self.coins, self.total = 0, #world.tagged("coin")
  self:show()
  self:on("collected", function()
    self.coins = self.coins + 1
    self:show()
  end)
end

function Score:show()
  self.text.text = ("Coins %d/%d"):format(self.coins, self.total)
end

return Score
