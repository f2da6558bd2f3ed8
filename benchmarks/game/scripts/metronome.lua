-- Prints a line in each tick, by which another program can time whole frames.
---@class Metronome: Entity
local Metronome = {}

function Metronome.update()
  print("frame")
end

return Metronome
