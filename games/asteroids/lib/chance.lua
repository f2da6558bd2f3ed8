local chance = {}

---@param low number
---@param high number
---@return number
function chance.between(low, high)
  return low + math.random() * (high - low)
end

---@return number radians
function chance.angle()
  return math.random() * 2 * math.pi
end

return chance
