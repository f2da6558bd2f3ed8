-- Recorded actions, which answer the same questions as `input` so that the hero cannot tell them apart.
---@class Tape
---@field advance fun(): boolean Moves on by a tick, and says whether there was one.
---@field down fun(action: string): boolean
---@field pressed fun(action: string): boolean
---@field axis fun(negative: string, positive: string): number

local tape = {}

---@param stretches {ticks: integer, held: string}[] The names in `held` have spaces between them.
---@return Tape
function tape.play(stretches)
  local index, left = 0, 0
  local before, now = {}, {}
  local self = {}

  function self.advance()
    before = now
    if left == 0 then
      index, now = index + 1, {}
      if not stretches[index] then return false end
      left = stretches[index].ticks
      for action in stretches[index].held:gmatch("%S+") do now[action] = true end
    end
    left = left - 1
    return true
  end

  function self.down(action) return now[action] == true end
  function self.pressed(action) return self.down(action) and not before[action] end
  function self.axis(negative, positive) return (now[positive] and 1 or 0) - (now[negative] and 1 or 0) end

  return self
end

return tape
