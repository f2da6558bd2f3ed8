---@class Spark: Entity
local Spark = { worth = 1 }

function Spark:start()
  self.born = game.tick
end

function Spark:update()
  game.state.spent = game.state.spent + self.worth
  self:destroy()
end

return Spark
