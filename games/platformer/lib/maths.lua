local maths = {}

---@param x number
---@param low number
---@param high number
---@return number
function maths.clamp(x, low, high)
  return math.max(low, math.min(x, high))
end

---Moves `from` towards `to` by at most `step`.
---@param from number
---@param to number
---@param step number
---@return number
function maths.approach(from, to, step)
  return maths.clamp(to, from - step, from + step)
end

---@param x number
---@return integer side -1 or 1
function maths.side(x)
  return x < 0 and -1 or 1
end

return maths
