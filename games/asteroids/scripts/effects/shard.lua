-- A line that fades away: debris, a spark or an ember. Its body carries it.
local neon = require("lib.neon")

---@class Shard: Entity
local Shard = { color = "#ffffff", length = 4, weight = 1, seconds = 0.5, glow = 1 }

function Shard:start()
  self:tween(self, { glow = 0, length = self.length * 0.4 }, self.seconds, { on_complete = self.destroy })
end

function Shard:draw()
  neon.line(-self.length / 2, 0, self.length / 2, 0, self.color, self.glow, self.weight)
end

return Shard
