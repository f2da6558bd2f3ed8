-- Brightens a light, or what is emissive, on the beat.
local music = require("lib.music")

---@class Throb: Entity
local Throb = { part = "light", low = 1, high = 2, beats = 1, accent = 0 }

function Throb:update()
  local source = self[self.part] --[[@as Component.light|Component.emissive]]
  source.intensity = self.low + (self.high - self.low) * music.kick(self.beats, self.accent)
end

return Throb
