-- Seeded randomness that does not depend on math.random.

local random = {}

---A repeatable number in [0, 1) for a pair of integers.
---@param x integer
---@param y integer
---@return number
function random.hash(x, y)
  local h = (x * 374761393 + y * 668265263 + 1442695041) & 0xFFFFFFFF
  h = ((h ~ h >> 13) * 1274126177) & 0xFFFFFFFF
  h = ((h ~ h >> 16) * 2246822519) & 0xFFFFFFFF
  return (h ~ h >> 15) / 0x100000000
end

---@alias Roll fun(low: integer, high: integer): integer

---A stream of integers, each between the bounds it is asked for, inclusive.
---@param seed integer
---@return Roll
function random.new(seed)
  local step = 0
  return function(low, high)
    step = step + 1
    return low + math.floor(random.hash(seed, step) * (high - low + 1))
  end
end

---Smooth noise in [0, 1) that repeats every `cells` units of `t`.
---@param seed integer
---@param t number
---@param cells integer
---@return number
function random.wave(seed, t, cells)
  local cell = math.floor(t)
  local a, b = random.hash(seed, cell % cells), random.hash(seed, (cell + 1) % cells)
  local f = t - cell
  return a + (b - a) * f * f * (3 - 2 * f)
end

return random
